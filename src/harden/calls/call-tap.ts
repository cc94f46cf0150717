/** Listens to the calls of one run. */

import { setTimeout as sleep } from 'node:timers/promises';
import type { NetworkListener, RawBody, SentRequest } from '../../browser/network.js';
import { parseBody, queryOf, relayedStatusIn, within } from '../../lowdefy/call-body.js';
import { isCall } from '../../lowdefy/call-log.js';
import { emptied, type RecordedAnswer } from './answers.js';
import { type CallSite, siteOf } from './call-site.js';

export interface MadeCall {
  site: CallSite;
  person: string;
  point: number;
  request: SentRequest;
  payload: unknown;
}

/** How one journey uses a call when nothing is broken. The answers are in the order of the calls. */
export interface CallUse {
  site: CallSite;
  /** The first at which it is made. */
  point: number;
  answers: RecordedAnswer[];
  emptyAnswers: RecordedAnswer[];
}

const LARGEST_ANSWER = 2 ** 20;
const UNREAD: RawBody = { bytes: Buffer.alloc(0), contentType: '' };

/** Too slow, or too busy: the server's trouble, and no refusal of what was sent. */
const PASSING_REFUSALS = [408, 429];
const READING_MS = 3000;

/** A page that has hung never hands it over. */
const answerOf = (request: SentRequest): Promise<RawBody | undefined> =>
  Promise.race([request.answerBody(), sleep(READING_MS, undefined, { ref: false })]);

export class CallTap {
  point = 0;
  private isOver = false;
  private readonly troubles = new Set<string>();
  /** In the order in which they came. */
  private readonly answers = new Map<MadeCall, RecordedAnswer | undefined>();
  private readonly made = new Map<SentRequest, Promise<MadeCall | undefined>>();
  private readonly redirects = new WeakMap<SentRequest, string>();
  /** Chromium reports no end of a call whose answer the page never reads. */
  private readonly answered = new Set<SentRequest>();
  private readonly ended = new WeakSet<SentRequest>();
  private readonly endings: Promise<unknown>[] = [];

  constructor(
    private readonly app: Parameters<typeof siteOf>[2],
    /** With a token, it keeps the answers. That costs time. */
    private readonly token?: string,
  ) {}

  listenerFor(person: string): NetworkListener {
    return {
      onRequest: (request) => {
        if (request.redirectedFrom) this.redirects.set(request.redirectedFrom, request.url);
        else this.made.set(request, this.read(request, person, this.point));
        if (isCall(request))
          void request.status().then(() => this.ended.has(request) || this.answered.add(request));
      },
      onEnd: (request) => this.end(request, !request.isCutOff()),
    };
  }

  async callsOf(person: string): Promise<MadeCall[]> {
    return (await Promise.all(this.made.values())).filter(
      (call): call is MadeCall => call?.person === person,
    );
  }

  /** The answers are gone once their page has been left. */
  async catchUp(): Promise<void> {
    for (const request of this.answered) this.end(request, false);
    await Promise.all(this.endings);
  }

  /** Of the calls that have been answered by now. `troubles` are the server's errors and the network's, each with its call. */
  async conclude(): Promise<{ troubles: string[]; calls: Map<string, CallUse> }> {
    await this.catchUp();
    this.isOver = true;
    return { troubles: [...this.troubles], calls: usesOf(this.answers) };
  }

  private end(request: SentRequest, isRead: boolean): void {
    if (this.isOver) return;
    this.answered.delete(request);
    this.ended.add(request);
    this.endings.push(this.noteEnd(request, isRead).catch(() => {}));
  }

  private async read(request: SentRequest, person: string, point: number): Promise<MadeCall | undefined> {
    if (!siteOf(request, undefined, this.app)) return undefined;
    const raw = await request.sentBody();
    const site = siteOf(request, raw?.bytes.toString(), this.app) as CallSite;
    const body = raw && (raw.bytes.length === 0 ? queryOf(request.url) : await parseBody(raw));
    const sent = body && site.ref ? within(body, 'payload') : body;
    return { site, person, point, request, payload: sent && 'value' in sent ? sent.value : undefined };
  }

  private async noteEnd(request: SentRequest, isRead: boolean): Promise<void> {
    const call = await this.made.get(request);
    if (!call && request.type !== 'document') return;
    const status = await request.status();
    if (status === undefined || status === 'net::ERR_ABORTED' || (await request.isMocked())) return;
    const mayRelay = status === 500 && isRead && call?.site.ref !== undefined;
    const cause = (mayRelay && relayedStatusIn(await answerOf(request))) || status;
    if (typeof cause === 'string' || cause >= 500 || PASSING_REFUSALS.includes(cause))
      this.troubles.add(`${call?.site.key ?? 'page'}\n${cause}`);
    if (!call || this.token === undefined || typeof status === 'string') return;
    if (!this.answers.has(call)) this.answers.set(call, undefined);
    const raw = isRead ? await answerOf(request) : UNREAD;
    const location = this.redirects.get(request);
    // The page may have been left before we could read its answer. One that was taken for unread may have been on its way.
    if ((!raw && !location) || (!isRead && this.answers.get(call))) return;
    const headers: Record<string, string> = location
      ? { location }
      : { 'content-type': raw?.contentType ?? '' };
    this.answers.set(call, { status, headers, body: raw?.bytes ?? Buffer.alloc(0), token: this.token });
  }
}

function usesOf(answers: Map<MadeCall, RecordedAnswer | undefined>): Map<string, CallUse> {
  const uses = new Map<string, CallUse>();
  for (const [{ site, point, request }, answer] of answers) {
    const use = uses.get(site.key) ?? { site, point, answers: [], emptyAnswers: [] };
    uses.set(site.key, use);
    if (!answer) continue;
    const empty = request.type === 'document' ? undefined : emptied(answer, site.ref !== undefined);
    if (empty) use.emptyAnswers.push(empty);
    if (site.mayWrite && answer.status < 400 && answer.body.length <= LARGEST_ANSWER)
      use.answers.push(answer);
  }
  return uses;
}
