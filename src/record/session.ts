/** Listens to the tab, and keeps a draft that is up to date. */

import type { Draft } from '../authoring/draft.js';
import type { TabListener } from '../browser/recording-tab.js';
import { toLine } from '../journey/to-yaml.js';
import type { BarLine, RecorderMessage } from '../protocol/recording.js';
import type { Passwords } from './passwords.js';
import type { Timeline } from './timeline.js';
import type { Drafter } from './to-draft.js';
import { toCheck } from './to-steps.js';

export class Session implements TabListener {
  draft: Omit<Draft, 'setup'> = { opening: [], steps: [] };
  /** Who the page said was signed in, before the first gesture. */
  user: unknown;
  readonly finished: Promise<void>;
  private finish!: () => void;
  /** The first document needs no step either. */
  private isNextPageExplained = true;
  private work: Promise<unknown> = Promise.resolve();
  private isStale = false;

  constructor(
    private readonly timeline: Timeline,
    private readonly drafter: Drafter,
    private readonly passwords: Passwords,
    private readonly onDraft: () => void,
  ) {
    this.finished = new Promise((resolve) => {
      this.finish = resolve;
    });
  }

  readonly onRequest: TabListener['onRequest'] = (request) => this.timeline.onRequest(request);
  readonly onEnd: TabListener['onEnd'] = (request) => this.timeline.onEnd(request);
  readonly onDownload = (name: string): void => {
    this.timeline.downloads.push(name);
    // The page said that it was leaving, and it has stayed.
    this.isNextPageExplained = false;
  };
  readonly onNewTab = (): void => {
    this.isNextPageExplained = true;
  };

  readonly onMessage = async (json: string): Promise<BarLine[]> => {
    this.take(JSON.parse(json));
    await this.catchUp();
    const { opening, steps } = this.draft;
    const all = [...opening, ...steps.flatMap(({ step, pins }) => [step, ...pins])];
    return this.passwords
      .asVariables(all)
      .steps.map((step) => ({ text: toLine(step), isCheck: 'expect' in step }));
  };

  /** Messages that come while a draft is being made share the next one. */
  async catchUp(): Promise<void> {
    this.isStale = true;
    await this.inTurn(async () => {
      if (!this.isStale) return;
      this.isStale = false;
      this.draft = await this.drafter.draft();
      this.onDraft();
    });
  }

  private inTurn(task: () => Promise<void>): Promise<void> {
    const result = this.work.then(task);
    this.work = result.catch(() => {});
    return result;
  }

  private take(message: RecorderMessage): void {
    const { timeline } = this;
    const { entries } = timeline;
    switch (message.type) {
      case 'scene':
        if (entries.length === 0) this.user = message.user;
        timeline.see(message.scene);
        break;
      case 'began':
        entries.push({ id: message.gesture, from: timeline.now(message.at), intents: [] });
        break;
      case 'did':
        for (const entry of entries) if (entry.id === message.gesture) entry.intents = message.intents;
        break;
      case 'passwords':
        for (const value of message.values) this.passwords.found.add(value);
        break;
      case 'pointed':
        entries.push({ from: timeline.now(), intents: [], check: toCheck(message.at) });
        break;
      case 'leaving':
        this.isNextPageExplained = true;
        break;
      case 'arrived':
        if (!this.isNextPageExplained)
          entries.push({
            from: timeline.now(),
            intents: [message.intent ?? { kind: 'goto', url: timeline.lastAddress }],
          });
        this.isNextPageExplained = false;
        break;
      case 'undo':
        void this.inTurn(async () => {
          const last = (await this.drafter.meantEntries()).at(-1);
          if (last) last.isUndone = true;
        });
        break;
      case 'finish':
        this.finish();
    }
  }
}
