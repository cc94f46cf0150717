/** Requests and endpoint calls that a journey sends itself, with no page. */
import { CannotRunError, StepFailure } from '../base/errors.js';
import { clip, quote } from '../base/text/wording.js';
import { toPlain } from '../base/values/plain.js';
import type { SentRequest } from '../browser/network.js';
import type { Person } from '../browser/person.js';
import { markDate } from '../protocol/lowdefy/dates.js';
import { describeBuildErrors } from './build-status.js';
import { errorIn, parseJson } from './call-body.js';
import { type CallLog, type CallName, describeCallName } from './call-log.js';
import { pageUrl, plainPageId, requestUrl } from './routes.js';

/** A person's name, a user, or `none`. */
export type Caller = string | Record<string, unknown>;

export interface DirectAnswer {
  /** The request or endpoint, in words. */
  what: string;
  status: number;
  /** Why it was refused or failed. */
  error?: string;
  /** The routine said no on purpose. */
  isRejection: boolean;
}

export function describeAnswer({ status, error }: DirectAnswer): string {
  if (error === undefined) return `it succeeded, with status ${status}`;
  return `it ${status < 300 ? 'failed, under' : 'was answered with'} status ${status}: ${clip(error, 300)}`;
}

export class DirectCalls {
  /** By the index of their steps. */
  private readonly answers = new Map<number, DirectAnswer>();
  private readonly checks = new Map<number, Set<'status' | 'error'>>();
  private readonly builtPages = new Set<string>();

  constructor(private readonly appUrl: string) {}

  /** A later check will read the answer that the step at `index` gets. */
  planCheck(index: number, kind: 'status' | 'error'): void {
    this.checks.set(index, this.checksOf(index).add(kind));
  }

  checksOf(index: number): Set<'status' | 'error'> {
    return this.checks.get(index) ?? new Set();
  }

  answerOf(index: number): DirectAnswer | undefined {
    return this.answers.get(index);
  }

  async send(
    index: number,
    name: CallName,
    payload: unknown,
    caller: Person,
    log: CallLog,
  ): Promise<DirectAnswer> {
    const what = describeCallName(name);
    const url = await this.prepareUrl(name, caller);
    const json = JSON.stringify({ payload: toPlain(payload, markDate) });
    const raw = await caller.sendDirectly(url, json);
    if (typeof raw === 'string') throw new StepFailure(`${what} to be answered`, raw);
    const { status } = raw;
    const sent: SentRequest = {
      method: 'POST',
      url,
      type: 'fetch',
      status: async () => status,
      isCutOff: () => false,
      isMocked: async () => false,
      headers: async () => ({}),
      sentBody: async () => ({ bytes: Buffer.from(json), contentType: 'application/json' }),
      answerBody: async () => raw,
    };
    log.onRequest(sent);
    await log.onEnd(sent);
    const envelope = parseJson(raw.bytes.toString());
    const answer = {
      what,
      status,
      error: errorIn(status, envelope),
      isRejection: Object(envelope).status === 'reject',
    };
    this.answers.set(index, answer);
    return answer;
  }

  private async prepareUrl({ request, pageId = '', endpoint }: CallName, caller: Person): Promise<string> {
    if (request === undefined) return pageUrl(this.appUrl, `api/endpoints/${endpoint}`);
    const page = plainPageId(pageId);
    if (!this.builtPages.has(page)) await this.build(page, caller);
    return requestUrl(this.appUrl, page, request);
  }

  /** A later dev server only builds a page, and so its requests, when that page's config is asked for. */
  private async build(page: string, caller: Person): Promise<void> {
    const raw = await caller.sendDirectly(pageUrl(this.appUrl, `api/page/${page}`));
    const {
      buildError,
      installing,
      errors = [],
    } = Object(typeof raw === 'object' && parseJson(raw.bytes.toString()));
    if (installing === true)
      throw new CannotRunError(
        `The dev server is installing the plugins of page ${quote(page)}. Run the journey again when it has.`,
      );
    // Its requests would be answered as those of somebody who is not allowed.
    if (buildError)
      throw new StepFailure(`page ${quote(page)} to be built`, {
        seen: 'its build failed',
        hints: describeBuildErrors(errors),
      });
    this.builtPages.add(page);
  }
}
