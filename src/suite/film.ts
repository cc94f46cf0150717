/** What the HTML report shows beyond a result: a picture after each step, the requests and the mail. */
import { join } from 'node:path';
import { containsText } from '../base/text/matching.js';
import type { Secrets } from '../base/text/secrets.js';
import { clip } from '../base/text/wording.js';
import type { SentRequest } from '../browser/network.js';
import type { Person } from '../browser/person.js';
import { tryArtifact } from '../capture/artifacts.js';
import { readTargetBox } from '../capture/outline.js';
import type { Mail } from '../mail/mail.js';
import type { Box } from '../protocol/messages.js';
import type { Target } from '../protocol/target.js';
import type { RunListener } from '../runner/events.js';
import type { Step } from '../steps/index.js';
import { type Exchange, type MailExcerpt, wentWell } from './report-types.js';

export interface Frame {
  index: number;
  person: string;
  url: string;
  picture?: string;
  /** Of a failed step's target, in the picture's pixels. */
  outline?: Box;
}

export interface Film {
  frames: Frame[];
  requests: Exchange[];
  /** How many more there were. */
  requestsLeftOut: number;
  mails: MailExcerpt[];
}

const PICTURE_MS = 3000;
const MOST_REQUESTS = 200;
const MOST_MAILS = 10;

function queryOf(step: Step): { to: string; subject?: unknown } | undefined {
  if ('expect' in step) return 'email' in step.expect ? step.expect.email : undefined;
  return 'email' in step ? step.email : 'fill' in step ? step.fill.fromEmail : undefined;
}

export class FilmRecorder {
  private readonly frames: Frame[] = [];
  private readonly requests: Exchange[] = [];
  private requestsLeftOut = 0;
  /** With the steps of each. */
  private readonly mails = new Map<Mail, Set<number>>();
  private index = -1;
  private last?: { picture: Buffer; path: string };

  constructor(
    private readonly directory: string,
    private readonly unsaved: string[],
  ) {}

  readonly listener: RunListener = async (event) => {
    if (event.type === 'person-added')
      event.person.watchNetwork({ onRequest: (request) => this.addRequest(request) });
    else if (event.type === 'first-page-opened') await this.addFrame(event.person);
    else if (event.type === 'step-started') this.index = event.index;
    else if (event.type === 'step-ended') {
      this.addMails(event.mails, event.result.step);
      await this.addFrame(event.person, event.failedTarget);
    } else if (event.type === 'closing') this.addMails(event.mails);
  };

  /** Ask for it after the run, since a URL may show a password before any step has typed it. */
  film(secrets: Secrets): Film {
    return {
      frames: this.frames.map((frame) => ({
        ...frame,
        person: secrets.hide(frame.person),
        url: secrets.hide(frame.url),
      })),
      requests: this.requests.map((request) => ({ ...request, url: secrets.hide(request.url) })),
      requestsLeftOut: this.requestsLeftOut,
      mails: [...this.mails].slice(-MOST_MAILS).map(([{ to, subject, text }, steps]) => ({
        ...secrets.hideIn({ to, subject }),
        text: clip(secrets.hide(text), 4000),
        steps: [...steps],
      })),
    };
  }

  private addMails(all: readonly Mail[], step?: Step): void {
    const { index, mails } = this;
    // At the close, the mails are masked copies of those that are known, and then any that came late.
    for (const mail of step ? all : all.slice(mails.size))
      if (!mails.has(mail)) mails.set(mail, new Set([index]));
    const query = step && queryOf(step);
    const read =
      query &&
      all.findLast(
        ({ to, subject }) =>
          to.includes(query.to.trim().toLowerCase()) && containsText(subject, String(query.subject ?? '')),
      );
    if (read) mails.get(read)?.add(index);
  }

  private async addRequest(request: SentRequest): Promise<void> {
    if (!['fetch', 'xhr', 'document'].includes(request.type)) return;
    const exchange: Exchange = {
      index: this.index,
      method: request.method,
      url: clip(request.url, 300),
      status: 'unanswered',
    };
    if (this.requests.push(exchange) > MOST_REQUESTS) {
      // One that failed is kept for as long as there is another to drop.
      this.requests.splice(Math.max(this.requests.findIndex(wentWell), 0), 1);
      this.requestsLeftOut += 1;
    }
    const start = performance.now();
    const status = await request.status();
    if (status === undefined) return;
    exchange.status = status;
    exchange.durationMs = Math.round(performance.now() - start);
  }

  private async addFrame(person: Person, failedTarget?: Target): Promise<void> {
    const { index } = this;
    const frame: Frame = { index, person: person.name, url: clip(person.url, 300) };
    this.frames.push(frame);
    if (person.isNavigating) return;
    if (failedTarget)
      frame.outline = await readTargetBox(person, failedTarget, PICTURE_MS).catch(() => undefined);
    const picture = await person.thumbnail(PICTURE_MS);
    if (!this.last?.picture.equals(picture)) {
      const path = join(this.directory, `frame-${index + 1}.jpg`);
      if (!(await tryArtifact(path, picture, this.unsaved))) return;
      this.last = { picture, path };
    }
    frame.picture = this.last.path;
  }
}
