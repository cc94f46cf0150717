import type { CDPSession, Page } from 'playwright-core';
import type { Changes } from '../base/changes.js';
import { firstLine } from '../base/text/wording.js';
import { BRIDGE, type Reply } from '../protocol/messages.js';
import { hasCode, type SilenceReason, TabSilent } from './errors.js';
import { watchRefreshes } from './refreshes.js';

// A page that is late with a call is asked this often whether it still runs. Each answer wins it time, up to a limit.
const PULSE_MS = 750;
const MOST_LATE_MS = 10_000;

/** One tab, and the connection to our code in its page. */
export class Tab {
  /** Where a navigation that has not arrived yet is going. */
  navigatingTo?: string;
  /** Where a meta refresh or `Refresh` header is about to go. */
  refreshingTo?: string;
  hasRefreshDue = (): boolean => false;
  /** Goes up with every new document and every move within one. */
  navigations = 0;
  /** Why the tab will never answer again. */
  lost?: SilenceReason;
  /** Added to every time limit, for a page that has shown itself to be slow. */
  slackMs = 0;
  private readonly waiting = new Set<(error: Error) => void>();

  private constructor(
    readonly page: Page,
    readonly cdp: CDPSession,
    private readonly script: string,
    private readonly changes: Changes,
  ) {}

  static async attach(page: Page, script: string, changes: Changes): Promise<Tab> {
    const cdp = await page.context().newCDPSession(page);
    const tab = new Tab(page, cdp, script, changes);
    page.on('crash', () => tab.lose('crashed'));
    page.on('close', () => tab.lose('closed'));
    const [{ frameTree }] = await Promise.all([cdp.send('Page.getFrameTree'), cdp.send('Page.enable')]);
    tab.watchNavigation(frameTree.frame.id);
    tab.hasRefreshDue = watchRefreshes(cdp, frameTree.frame.id, (url) => {
      tab.refreshingTo = url;
      changes.notify();
    });
    return tab;
  }

  private watchNavigation(mainFrameId: string): void {
    const end = (frameId: string, arrived: boolean): void => {
      if (frameId !== mainFrameId) return;
      this.navigatingTo = undefined;
      if (arrived) this.navigations += 1;
      this.changes.notify();
    };
    this.cdp.on('Page.frameRequestedNavigation', ({ frameId, disposition, url }) => {
      if (frameId === mainFrameId && disposition === 'currentTab' && /^https?:/.test(url))
        this.navigatingTo = url;
    });
    this.cdp.on('Page.frameNavigated', ({ frame }) => end(frame.id, true));
    this.cdp.on('Page.navigatedWithinDocument', ({ frameId }) => end(frameId, true));
    this.cdp.on('Page.frameStoppedLoading', ({ frameId }) => end(frameId, false));
  }

  lose(reason: SilenceReason): void {
    this.lost ??= reason;
    for (const reject of this.waiting) reject(new TabSilent(this.lost));
    this.changes.notify();
  }

  /** Nothing sent to a page has a time limit of its own, and a script in an endless loop never answers. */
  within<T>(limitMs: number, send: () => Promise<T>, extraMs = (): number => 0): Promise<T> {
    let timer: NodeJS.Timeout | undefined;
    return this.untilLost(
      () =>
        new Promise<T>((resolve, reject) => {
          const start = performance.now();
          // The slack may grow meanwhile.
          const expire = (): void => {
            const leftMs = start + limitMs + this.slackMs + extraMs() - performance.now();
            if (leftMs > 0) timer = setTimeout(expire, leftMs);
            else
              reject(
                this.navigatingTo ? new TabSilent('navigating', this.navigatingTo) : new TabSilent('hung'),
              );
          };
          timer = setTimeout(expire, limitMs + this.slackMs);
          send().then(resolve, (error) => {
            reject(hasCode(error, 'target-gone') ? new TabSilent(this.lost ?? 'closed') : error);
          });
        }),
    ).finally(() => clearTimeout(timer));
  }

  /** Ends as soon as the tab is given up, whether or not the browser still answers. */
  untilLost<T>(send: () => Promise<T>): Promise<T> {
    if (this.lost) return Promise.reject(new TabSilent(this.lost));
    let giveUp: (error: Error) => void;
    return new Promise<T>((resolve, reject) => {
      giveUp = reject;
      this.waiting.add(giveUp);
      send().then(resolve, reject);
    }).finally(() => this.waiting.delete(giveUp));
  }

  answers(): Promise<boolean> {
    return this.within(1000, () => this.evaluate('"yes"')).then(Boolean, () => false);
  }

  /**
   * Calls a method of the bridge. Undefined means that the document went away before it answered.
   * A look that has begun is finished, which on a busy machine can take long: a page that still runs is not hung.
   */
  ask(call: string, limitMs: number): Promise<Reply | undefined> {
    const dueAt = performance.now() + limitMs;
    let extraMs = 0;
    const takePulse = async (): Promise<void> => {
      if (performance.now() < dueAt - 2 * PULSE_MS) return;
      await this.evaluate('"yes"');
      extraMs = Math.max(0, Math.min(performance.now() + 2 * PULSE_MS - dueAt, MOST_LATE_MS));
    };
    const pulse = setInterval(() => takePulse().catch(() => {}), PULSE_MS);
    return this.within(
      limitMs,
      () => this.callBridge(call),
      () => extraMs,
    ).finally(() => clearInterval(pulse));
  }

  private async callBridge(call: string): Promise<Reply | undefined> {
    try {
      const expression = `window.${BRIDGE}?.${call}`;
      // The browser's own pages, such as that for a network error, may not have had the script.
      return JSON.parse(
        (await this.evaluate(expression)) ?? (await this.evaluate(`${this.script}${expression}`)),
      );
    } catch (error) {
      if (hasCode(error, 'document-gone')) return undefined;
      throw error;
    }
  }

  private async evaluate(expression: string): Promise<string> {
    const { result, exceptionDetails } = await this.cdp.send('Runtime.evaluate', {
      expression,
      awaitPromise: true,
      returnByValue: true,
    });
    if (!exceptionDetails) return result.value;
    const cause = firstLine(exceptionDetails.exception?.description ?? exceptionDetails.text);
    throw new TabSilent('unreadable', cause);
  }
}
