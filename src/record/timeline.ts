/** All that a person did, with the page as it was between their gestures. */

import type { NetworkListener, SentRequest } from '../browser/network.js';
import { callChanges } from '../changes/call-changes.js';
import type { Change } from '../changes/change.js';
import { changesBetween, NO_PAGE } from '../changes/changes-between.js';
import { CallLog } from '../lowdefy/call-log.js';
import type { Mail } from '../mail/mail.js';
import type { Intent } from '../protocol/recording.js';
import type { Scene, SceneText } from '../protocol/scene.js';
import type { Step } from '../steps/index.js';

/** The page, and how much had happened, at one time. */
export interface Moment {
  scene: Scene;
  calls: number;
  mails: number;
  downloads: number;
  /** Counts the scenes. */
  sequence: number;
}

export interface Entry {
  id?: string;
  from: Moment;
  intents: Intent[];
  /** One that the person asked for. */
  check?: Change;
  isUndone?: boolean;
}

/** A notice that shows for less than this, or says that something is under way, may not show at all in a run. */
const SHORTEST_NOTICE_MS = 1000;
const UNDER_WAY = /(…|\.\.\.)$|^(loading|saving|sending|please wait)/i;

export class Timeline implements NetworkListener {
  readonly entries: Entry[] = [];
  readonly downloads: string[] = [];
  /** The address that was last asked for, before any redirect. */
  lastAddress = '';
  private scene = NO_PAGE;
  private sequence = 0;
  private readonly log = new CallLog(() => ({ step: 0, shownUrl: this.scene.url }));
  private readonly callTimes: number[] = [];
  private readonly shownNotices = new Map<string, { notice: SceneText; sequence: number; since: number }>();
  private readonly pastNotices: { notice: SceneText; sequence: number }[] = [];

  constructor(readonly mails: readonly Mail[]) {}

  readonly onRequest = (request: SentRequest): void => {
    if (request.type === 'document' && !request.redirectedFrom) this.lastAddress = request.url;
    this.log.onRequest(request);
    for (let { length } = this.log.calls; this.callTimes.length < length; ) this.callTimes.push(Date.now());
  };

  readonly onEnd = (request: SentRequest): Promise<void> => this.log.onEnd(request);

  /** A call that a gesture made can reach us before the word of that gesture does, so `at` says when it began. */
  now(at = Number.POSITIVE_INFINITY): Moment {
    const { scene, sequence, mails, downloads, callTimes } = this;
    const calls = Math.max(
      callTimes.findLastIndex((time) => time < at) + 1,
      this.entries.at(-1)?.from.calls ?? 0,
    );
    return { scene, sequence, calls, mails: mails.length, downloads: downloads.length };
  }

  see(scene: Scene): void {
    this.scene = scene;
    this.sequence += 1;
    const notices = new Map(
      scene.texts.filter(({ kind }) => kind === 'notice').map((each) => [each.text, each]),
    );
    for (const [text, shown] of this.shownNotices) {
      if (notices.has(text)) continue;
      this.shownNotices.delete(text);
      if (Date.now() - shown.since >= SHORTEST_NOTICE_MS) this.pastNotices.push(shown);
    }
    for (const [text, notice] of notices)
      if (!this.shownNotices.has(text))
        this.shownNotices.set(text, { notice, sequence: this.sequence, since: Date.now() });
  }

  /** A notice that came and went in between counts as shown. */
  async changes(from: Moment, to: Moment, taken: readonly Step[]): Promise<Change[]> {
    const passed = this.pastNotices.filter(
      ({ sequence }) => sequence > from.sequence && sequence <= to.sequence,
    );
    const texts = [...to.scene.texts, ...passed.map(({ notice }) => notice)].filter(
      ({ text }) => !UNDER_WAY.test(text),
    );
    const traffic = {
      calls: await callChanges(this.log, { from: from.calls, to: to.calls }, from.scene),
      mails: this.mails.slice(from.mails, to.mails),
      downloads: this.downloads.slice(from.downloads, to.downloads),
    };
    return changesBetween(from.scene, { ...to.scene, texts }, traffic, taken);
  }
}
