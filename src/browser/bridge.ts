import type { ConsoleMessage } from 'playwright-core';
import type { Toolkit } from '../injected/toolkit.js';
import {
  type BridgeRequest,
  LEAVING,
  type Notice,
  type Reply,
  type SettleLimits,
  SIGHTING_MARK,
  type Watching,
} from '../protocol/messages.js';
import { TabSilent } from './errors.js';
import type { PooledContext } from './pooled-context.js';
import { shiftClock, shiftUptime } from './shifted-clock.js';

/** A function that is sent to the page as source. It may use only its two parameters. */
export type InPage<Argument, Result> = (page: Toolkit, argument: Argument) => Result;

/** How long past its own deadline a page has to answer, before it counts as hung. */
export const GRACE_MS = 1500;
// A script that arrived this recently may not have run yet.
const SCRIPT_START_MS = 30;
const VISIT_EVERY_MS = 25;

const clockMover = (byMs: number): string => `() => { (${shiftClock})(${byMs}); (${shiftUptime})(${byMs}); }`;

/** Calls into whichever document the context shows, across navigations and new tabs. */
export class Bridge {
  private isListening = false;

  constructor(
    private readonly pooled: PooledContext,
    private readonly onNotice: (notice: Notice) => void,
    private readonly watching: () => Watching | undefined,
  ) {}

  /** The arguments of a call into the page, as source. They go as JSON text, since in an object literal `__proto__` is not a key. */
  encodeCall(argument: unknown, timeoutMs: number, limits: SettleLimits): string {
    if (this.watching()?.watches.length && !this.isListening) {
      this.isListening = true;
      this.pooled.context.on('console', this.onConsole);
    }
    const request: BridgeRequest = { argument, timeoutMs, limits, watching: this.watching() };
    return JSON.stringify(JSON.stringify(request));
  }

  close(): void {
    if (this.isListening) this.pooled.context.off('console', this.onConsole);
  }

  private get watchesEveryMoment(): boolean {
    return this.watching()?.watches.some(({ watch }) => watch.kind === 'ever') ?? false;
  }

  private readonly onConsole = (line: ConsoleMessage): void => {
    const text = line.text();
    if (text.startsWith(SIGHTING_MARK))
      this.onNotice({ kind: 'sighting', key: text.slice(SIGHTING_MARK.length) });
  };

  async ask(call: string, timeoutMs: number): Promise<Reply | undefined> {
    const { tab } = this.pooled;
    const deadline = performance.now() + timeoutMs;
    try {
      for (let next = call; ; ) {
        const reply = await tab.ask(next, Math.max(deadline - performance.now(), 0) + GRACE_MS);
        for (const notice of reply?.notices ?? []) this.onNotice(notice);
        if (reply?.status !== 'still') return reply;
        const skip = reply.notices.find((notice) => notice.kind === 'time-skipped');
        next = `goOn(${this.pooled.isQuiet}, ${skip && clockMover(skip.byMs)})`;
      }
    } catch (error) {
      if (await this.closedItself(error)) return undefined;
      throw error;
    }
  }

  /** Whether the error is from a popup tab that has closed, so that the tab behind it is in front again. */
  async closedItself(error: unknown): Promise<boolean> {
    return (
      error instanceof TabSilent &&
      error.reason === 'closed' &&
      this.pooled.tabs.length > 1 &&
      (await this.pooled.changes.until(() => this.pooled.tabs.some((tab) => tab.lost), GRACE_MS)) &&
      !this.pooled.tab.lost
    );
  }

  /** Runs `source` to its end, in the next document if this one goes. */
  async call(source: string, argument: unknown, timeoutMs: number, limits: SettleLimits): Promise<Reply> {
    const deadline = performance.now() + timeoutMs;
    for (;;) {
      const remainingMs = deadline - performance.now();
      const reply = await this.ask(
        `call(${source}, ${this.encodeCall(argument, remainingMs, { ...limits, requestMs: Math.min(limits.requestMs, remainingMs) })})`,
        Math.max(remainingMs, 0),
      );
      if (reply && reply.status !== 'lost') return reply;
      if (remainingMs < -GRACE_MS) throw new TabSilent('reloading');
    }
  }

  /**
   * Waits until what began at `since` is over, and returns what was still busy at the limit. The page waits
   * for its own work, and this adds what it cannot see: navigations, new tabs and scripts on their way.
   * `busy` is the page's answer, when it has already given one.
   */
  async settle(limits: SettleLimits, since: number, busy?: string[]): Promise<string[]> {
    const { pooled } = this;
    const left = (limitMs: number): number => since + limitMs - performance.now();
    for (;;) {
      const outside = this.outsideWork();
      if (outside.length > 0) {
        const limitMs = pooled.tab.navigatingTo || pooled.tab.refreshingTo ? limits.requestMs : limits.busyMs;
        if (!(await this.awaitOutsideWork(since + limitMs))) return this.giveUp();
      } else if (busy && !busy.includes(LEAVING) && performance.now() - pooled.lastLoadAt > SCRIPT_START_MS)
        return busy;
      if (busy && left(limits.requestMs) < -GRACE_MS)
        return busy.length > 0 ? busy : ['scripts that keep loading'];

      const remaining = { ...limits, busyMs: left(limits.busyMs), requestMs: left(limits.requestMs) };
      const { tab } = pooled;
      const call = `call((page) => page.settle(), ${this.encodeCall(null, 0, remaining)})`;
      const settlingFrom = performance.now();
      try {
        const reply = await this.ask(call, Math.max(remaining.requestMs, 0));
        busy = reply?.status === 'done' && tab === pooled.tab ? reply.busy : [LEAVING];
      } catch (error) {
        if (error instanceof TabSilent && tab.navigatingTo && !tab.lost) return this.giveUp();
        throw error;
      }
      if (pooled.lastLoadAt < settlingFrom) pooled.lastLoadAt = 0;
    }
  }

  /** A new document only watches once it has been called, so it is called meanwhile. */
  private async awaitOutsideWork(deadline: number): Promise<boolean> {
    const { pooled } = this;
    const isOver = (): boolean => this.outsideWork().length === 0;
    const leftMs = (): number => deadline - performance.now();

    while (this.watchesEveryMoment && leftMs() > 0 && !(await pooled.changes.until(isOver, VISIT_EVERY_MS))) {
      if (!pooled.tab.navigatingTo)
        await this.ask(`call(() => {}, ${this.encodeCall(null, 0, { busyMs: 0, requestMs: 0 })})`, leftMs());
    }
    return pooled.changes.until(isOver, leftMs());
  }

  private outsideWork(): string[] {
    const { tab, tabsOpening, loading } = this.pooled;
    if (tab.lost) return [];
    return [
      ...(tab.navigatingTo ? [`the navigation to ${tab.navigatingTo}`] : []),
      ...(tab.refreshingTo ? [`the refresh to ${tab.refreshingTo}`] : []),
      ...(tabsOpening > 0 ? ['a new tab'] : []),
      ...Array.from(loading, (script) => `the ${script.resourceType()} ${script.url()}`),
    ];
  }

  private giveUp(): string[] {
    const busy = this.outsideWork();
    this.pooled.tabsOpening = 0;
    this.pooled.tab.refreshingTo = undefined;
    this.pooled.loading.clear();
    return busy;
  }
}
