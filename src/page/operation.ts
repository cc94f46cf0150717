import { SHORTEST_STILLNESS_MS } from '../base/limits.js';
import { listOf } from '../base/text/wording.js';
import { firstDifference } from '../base/values/difference.js';
import type { Move, Notice, SettleLimits } from '../protocol/messages.js';
import { finishAnimations } from './animations.js';
import { beginCause } from './causes.js';
import { refreshShadowRoots } from './dom.js';
import { beginActionInFrames, settleWithFrames } from './frame-settling.js';
import { readFrames, type Terms, workInFrames } from './frames.js';
import { framework } from './framework.js';
import { forgetGeneratedText } from './generated-text.js';
import { lookout } from './lookout.js';
import { CutShort, Miss } from './miss.js';
import { bringTimersForward, nextLongTimerAt } from './news.js';
import { advance, hasPromptTimer, unfinishedWork } from './settle.js';
import { markChange, stillForMs } from './stillness.js';
import { nextFrame } from './turns.js';
import { nextActivity } from './work.js';

/** An action as a series of moves. Each `yield` is real input, and resumes once the page has had it. */
export type Plan<Result = void> = AsyncGenerator<Move, Result, void>;

const MOST_RENDER_ROUNDS = 40;
// Half a second of frames, within which most steps that fail early do so.
const EAGER_LOOKS = 30;
const IDLE_GAP_MS = 35;
const LONGEST_TIMER_MS = 1100;
const LONGEST_KEY_GAP_MS = 40;

/** Drops what is only known for one look at the page. */
export function forgetLastLook(): void {
  refreshShadowRoots();
  forgetGeneratedText();
}

export type Probe<T> = () => T | Miss | Promise<T | Miss>;

/** One step's work in the page: its deadline, its waiting, and the notices that it has for the runner. */
export class Operation {
  readonly notices: Notice[] = [];
  /** What the last settling left busy; undefined while input has not been settled. */
  busy: string[] | undefined;
  mayScroll = true;
  /** How far grids and virtual lists are scrolled in search of a target: not at all, while there is time, or to their end. */
  sweeps: Terms['sweeps'] = 'some';
  /** Hears of each miss before it is tried again. It may throw, or give a miss that says more. */
  onMiss?: (miss: Miss) => Promise<Miss>;
  /** Asks the runner whether it too knows of nothing that could bring news. Without it, a miss waits for the deadline. */
  isQuietOutside?: () => Promise<boolean>;
  /** The deadline was brought forward, since nothing could change any more. */
  hasEndedEarly = false;
  private deadline: number;
  private lastMissAt?: number;
  private wasQuietOutside = false;
  private readonly halfway: number;
  private acting = false;
  private idleLooks = 0;
  private calledAt = performance.now();

  constructor(
    timeoutMs: number,
    public limits: SettleLimits,
  ) {
    this.deadline = performance.now() + timeoutMs;
    this.halfway = this.deadline - timeoutMs / 2;
  }

  /** In a frame: its part of the operation of the document around it. */
  static under({ timeoutMs, limits, mayScroll, sweeps }: Terms): Operation {
    return Object.assign(new Operation(timeoutMs, limits), { mayScroll, sweeps });
  }

  get terms(): Terms {
    const { limits, mayScroll, sweeps } = this;
    return { timeoutMs: this.deadline - performance.now(), limits, mayScroll, sweeps };
  }

  get isPastHalfway(): boolean {
    return performance.now() >= this.halfway;
  }

  async withSweeps<T>(sweeps: Terms['sweeps'], work: () => T | Promise<T>): Promise<T> {
    const before = this.sweeps;
    this.sweeps = sweeps;
    try {
      return await work();
    } finally {
      this.sweeps = before;
    }
  }

  get expired(): boolean {
    return performance.now() >= this.deadline;
  }

  /** Looks again after every change and frame. At the deadline it throws the last miss. */
  async until<T>(probe: Probe<T>): Promise<T> {
    for (let last: Miss | undefined; ; ) {
      forgetLastLook();
      try {
        const result = await probe();
        if (!(result instanceof Miss)) return result;
        last = result;
      } catch (error) {
        throw error instanceof CutShort ? (last ?? error) : error;
      }
      await this.retry(last);
    }
  }

  /** Throws the miss at the deadline. Before that, it gives the page time to change. */
  async retry(miss: Miss): Promise<void> {
    if (!this.expired && (await this.isWaitingInVain()))
      [this.deadline, this.hasEndedEarly] = [performance.now(), true];
    const isLast = this.expired;
    const told = (await this.onMiss?.(miss)) ?? miss;
    if (isLast) throw told;
    await this.pause();
  }

  /** The look that has just missed began after both sides had found nothing left to wait for. */
  private async isWaitingInVain(): Promise<boolean> {
    const { lastMissAt = Number.NEGATIVE_INFINITY, isQuietOutside } = this;
    this.lastMissAt = performance.now();
    const isStill =
      isQuietOutside !== undefined &&
      stillForMs(this.deadline, this.limits) >=
        Math.max(SHORTEST_STILLNESS_MS, performance.now() - lastMissAt);
    if (isStill && this.wasQuietOutside) return (await this.skipTime()) === undefined;
    this.wasQuietOutside = isStill && (await isQuietOutside());
    return false;
  }

  /** For a page that was still but for its long timers. Jumps to the next, and says by how much. Undefined when nothing is left to wait for. */
  async skipTime(): Promise<number | undefined> {
    if (!this.limits.skipsTimers) return undefined;
    const dueAt = nextLongTimerAt();
    // The last timer may just have fired by itself.
    if (dueAt > this.deadline) return stillForMs(this.deadline, this.limits) > 0 ? undefined : 0;
    const byMs = Math.max(0, Math.ceil(dueAt - performance.now()));
    this.notice({ kind: 'time-skipped', byMs });
    // The question takes the notice along, so the runner has it before any request that the timer makes.
    await this.isQuietOutside?.();
    bringTimersForward(byMs);
    this.deadline -= byMs;
    markChange();
    return byMs;
  }

  /** Gives the page its chance to change. */
  async pause(): Promise<void> {
    if (await advance()) return;
    await lookout.look();
    if (await finishAnimations()) this.idleLooks = 0;
    // A page that has been still for a while is looked at less often, which leaves the processor to other journeys.
    if (++this.idleLooks > EAGER_LOOKS && !this.expired)
      await Promise.race([nextActivity(), new Promise((resolve) => setTimeout(resolve, IDLE_GAP_MS))]);
    await nextFrame();
  }

  /** Waits out rendering that is under way, and nothing else. */
  async rendered(): Promise<void> {
    for (let round = 0; round < MOST_RENDER_ROUNDS && (await advance()); round += 1);
  }

  /** Leaves the page the moment that it would have between a person's keys. */
  async betweenKeys(): Promise<void> {
    const until = performance.now() + LONGEST_KEY_GAP_MS;
    while (((await advance()) || hasPromptTimer()) && performance.now() < until);
  }

  /** The runner has made a move, and calls again. */
  resume(): void {
    this.calledAt = performance.now();
    markChange();
  }

  /** For a check that needs input. What that sets off still belongs to the last action. */
  joinLastAction(): void {
    this.acting = true;
  }

  /** From here on, what the page does is put down to this step. */
  beginAction(): void {
    if (this.acting) return;
    this.acting = true;
    framework.markEarlierActivity();
    beginCause();
    beginActionInFrames();
  }

  async settle({ includeTimers = false } = {}): Promise<string[]> {
    // All settling within one call shares its time, since the runner takes a late answer for a hung page.
    const leftMs = this.calledAt + this.limits.requestMs - performance.now();
    this.busy = await settleWithFrames({
      busyMs: Math.min(this.limits.busyMs, leftMs),
      requestMs: leftMs,
      includeTimers,
    });
    return this.busy;
  }

  /** For a check that a page which is still at work could pass by accident. */
  async onceSettled<T>(probe: Probe<T>): Promise<T | Miss> {
    // However short the timeout, the timers that count get their time.
    const limitMs = Math.max(this.deadline, this.calledAt + LONGEST_TIMER_MS) - performance.now();
    const earlier = await settleWithFrames({
      busyMs: limitMs,
      requestMs: limitMs,
      includeTimers: true,
      forNegative: true,
    });
    forgetLastLook();
    await readFrames();
    const busy = [...new Set([...earlier, ...unfinishedWork(), ...workInFrames()])];
    const result = await probe();
    return result instanceof Miss || busy.length === 0
      ? result
      : new Miss(() => `the page did not settle, so that cannot be judged. It is busy with: ${listOf(busy)}`);
  }

  notice(notice: Notice): void {
    if (this.notices.every((told) => firstDifference(told, notice))) this.notices.push(notice);
  }
}
