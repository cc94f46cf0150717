import { type Need, StepFailure } from '../base/errors.js';
import { LONGEST_SETTLING_MS } from '../base/limits.js';
import { listOf } from '../base/text/wording.js';
import type { Miss, Plan } from '../injected/toolkit.js';
import type { Notice, SettleLimits, Watching } from '../protocol/messages.js';
import { carryOut } from './action.js';
import { Bridge, type InPage } from './bridge.js';
import { revealClosedRoots } from './closed-roots.js';
import { TabSilent } from './errors.js';
import { letGo } from './input.js';
import type { PooledContext } from './pooled-context.js';

export interface CallConfig extends Pick<SettleLimits, 'skipsTimers'> {
  /** How long a step may wait. It is read anew for each. */
  readonly timeoutMs: number;
  onNotice(notice: Notice): void;
  /** What the page is to watch for now. */
  watching?(): Watching;
}

/** The part of a person that acts on, checks and reads the page in front. */
export class PageCalls {
  protected readonly bridge: Bridge;

  protected constructor(
    protected readonly pooled: PooledContext,
    private readonly callConfig: CallConfig,
  ) {
    const { onNotice } = callConfig;
    pooled.onNotice = onNotice;
    const hear = (notice: Notice): void =>
      notice.kind === 'download-asked' ? pooled.downloads.noteAsked(notice.url) : onNotice(notice);
    this.bridge = new Bridge(pooled, hear, () => callConfig.watching?.());
  }

  protected get timeoutMs(): number {
    return this.callConfig.timeoutMs;
  }

  protected get limits(): SettleLimits {
    const { timeoutMs, skipsTimers } = this.callConfig;
    return { busyMs: Math.min(LONGEST_SETTLING_MS, timeoutMs), requestMs: timeoutMs, skipsTimers };
  }

  /** Of the tab in front. */
  get url(): string {
    return this.pooled.tab.page.url();
  }

  /** Calls to a page wait for as long as it navigates. */
  get isNavigating(): boolean {
    return this.pooled.tab.navigatingTo !== undefined;
  }

  /** The tab has closed, crashed or hung, and will never answer again. */
  get hasLostTab(): boolean {
    return this.pooled.tab.lost !== undefined;
  }

  /** Carries out a plan's moves with real input, then waits for what they set off. */
  act<A>(need: Need | string, plan: InPage<A, Plan>, argument: A): Promise<void> {
    const { pooled, bridge, timeoutMs, limits } = this;
    return this.asStepFailure(need, async () =>
      this.warnIfBusy(
        await carryOut(pooled, bridge, { need, plan: String(plan), argument, timeoutMs, limits }).finally(
          () => letGo(pooled.tab),
        ),
      ),
    );
  }

  /** Keeps running `probe` in the page until it gives something other than a miss. */
  async check<A>(need: Need | string, probe: InPage<A, unknown> | string, argument: A): Promise<void> {
    await this.find(
      need,
      `async (page, argument) => { const result = await (${probe})(page, argument); return page.missed(result) ? result : true }`,
      argument,
    );
  }

  /** As `check`, and returns the probe's answer. */
  find<A, T>(
    need: Need | string,
    probe: InPage<A, T> | string,
    argument: A,
  ): Promise<Exclude<Awaited<T>, Miss>> {
    return this.asStepFailure(need, async () => {
      const source = `(page, argument) => page.until(() => (${probe})(page, argument))`;
      const reply = await this.bridge.call(source, argument, this.timeoutMs, this.limits);
      if (reply.status === 'failed') throw new StepFailure(need, reply.finding);
      return (reply as { value: Exclude<Awaited<T>, Miss> }).value;
    });
  }

  /** As `check`, but nothing counts until the page has settled, short timers included. */
  checkSettled<A>(need: Need | string, probe: InPage<A, unknown> | string, argument: A): Promise<void> {
    const settled = `(page, argument) => page.onceSettled(() => (${probe})(page, argument))`;
    return this.check(need, settled, argument);
  }

  /** Lets checks read closed shadow roots that no script made. */
  revealClosedRoots(): Promise<void> {
    return revealClosedRoots(this.pooled.tab, this.timeoutMs);
  }

  /** Runs `code` in the page once. */
  async read<A, T>(
    code: InPage<A, T> | string,
    argument: A,
    timeoutMs = this.timeoutMs,
  ): Promise<Awaited<T>> {
    const reply = await this.bridge.call(String(code), argument, timeoutMs, this.limits);
    if (reply.status === 'failed') throw new StepFailure('the page to be read', reply.finding);
    return (reply as { value: Awaited<T> }).value;
  }

  /** For how long the page has been still, with nothing that could change it within `leftMs`. */
  async stillForMs(leftMs: number): Promise<number> {
    if (!this.pooled.isQuiet) return 0;
    const stillMs = await this.read((page, left) => page.stillForMs(left), leftMs);
    return this.pooled.isQuiet ? stillMs : 0;
  }

  /** With `skipsTimers`, jumps to the next long timer within `leftMs`, and says by how much. Undefined when nothing is left to wait for. */
  async skipTime(leftMs: number): Promise<number | undefined> {
    return this.limits.skipsTimers ? this.read((page) => page.skipTime(), null, leftMs) : undefined;
  }

  /** Collects the errors that the page has kept since it was last asked, before it is left. */
  async flushNotices(): Promise<void> {
    if (this.hasLostTab || this.isNavigating) return;
    await this.read(() => {}, null, 0).catch((error) => {
      if (!(error instanceof TabSilent)) throw error;
    });
  }

  warnIfBusy(busy: string[]): void {
    if (busy.length > 0)
      this.callConfig.onNotice({
        kind: 'unsettled',
        message: `The page did not settle. It was busy with: ${listOf(busy)}.`,
      });
  }

  /** Turns a tab's silence into the failure of the step that met it. */
  protected async asStepFailure<T>(need: Need | string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof TabSilent)) throw error;
      if (error.reason === 'hung') this.pooled.tab.lose(error.reason);
      throw new StepFailure(need, error.message);
    }
  }
}
