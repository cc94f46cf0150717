import { BACKGROUND, type Cause, currentCause, enter, latestAction, relay } from './causes.js';
import { LONGEST_STEP_MS } from './motion.js';
import { noteTimer, timersDue } from './news.js';
import { awaitAnswer, workerPorts } from './slow-calls.js';
import { markChange } from './stillness.js';
import { beginWork, markActivity, pendingWork } from './work.js';

const LONGEST_COUNTED_MS = 1000;
// A timer may re-arm for this long, as a short retry or a staged render does, before it is a loop.
const REPEAT_ALLOWANCE_MS = 250;
const LONGEST_CHAIN = 50;
// Going back gives no signal when there is nowhere to go.
const TRAVERSAL_MS = 1000;

type Callback = (...args: unknown[]) => void;

interface Timer {
  cause: Cause;
  delayMs: number;
  dueAt: number;
  fire(cause: Cause): void;
}

const waiting = new Map<unknown, Timer>();

function fireEarly(fire: Timer['fire'], cause: Cause): void {
  try {
    fire(cause);
  } catch (error) {
    reportError(error);
  }
}

/** Runs the action's next timer now, if `isSkippable` says so of its delay. Timers keep their order. */
export function fireNextTimer(isSkippable: (delayMs: number) => boolean): boolean {
  const [next] = [...waiting.values()]
    .filter(({ cause }) => cause.action === latestAction())
    .sort((a, b) => a.dueAt - b.dueAt);
  if (!next || next.cause.isEarly || !isSkippable(next.delayMs)) return false;
  // A debounce that reads the clock sets its timer again, and that is no loop.
  fireEarly(next.fire, { ...next.cause, timers: [], isEarly: true });
  return true;
}

/** The causes of actions' timers that are too long for settling to wait for. */
const longTimers = new Map<unknown, Cause>();

export const hasLongTimerBy = (deadline: number): boolean =>
  [...timersDue].some(
    ([id, { dueAt }]) => longTimers.get(id)?.action === latestAction() && dueAt <= deadline,
  );

/** What the opening of a list left behind no longer matters once a choice is made. Only a negative check still waits for it. */
export function passOverTimers(): void {
  for (const work of pendingWork)
    if (work.kind === 'timer' && work.cause.action === latestAction()) work.onlyForNegative = true;
  waiting.clear();
}

/** Several frames deep, since every `await sleep()` shares the first few. */
function callSite(): string {
  return (new Error().stack ?? '').split('\n').slice(4).join();
}

function causeOfTimer(callback: Callback, delayMs: number): Cause {
  const parent = currentCause();
  if (parent === BACKGROUND || parent.timers.length > 2 * LONGEST_CHAIN) return BACKGROUND;
  const marks = parent.timers.length === 0 ? [callback] : [callback, callSite()];
  const repeats = marks.some((mark) => parent.timers.includes(mark));
  const repeatedMs = parent.repeatedMs + (repeats ? Math.max(delayMs, 10) : 0);
  if (repeatedMs > REPEAT_ALLOWANCE_MS) return BACKGROUND;
  return { ...parent, timers: [...parent.timers, ...marks], repeatedMs };
}

/** Reading `window.setTimeout` gives the browser's own, also after this: see natives.ts. */
export function watchTimers(): void {
  const endings = new Map<unknown, () => void>();
  const end = (id: unknown): void => {
    endings.get(id)?.();
    endings.delete(id);
    waiting.delete(id);
    longTimers.delete(id);
    timersDue.delete(id);
  };
  /** Code that is given as text has no hook, so it counts as due until it is cleared. */
  const dueForGood = (id: number): number => {
    noteTimer(id, 0);
    return id;
  };

  function setTimeout(callback: Callback | string, delay?: number, ...args: unknown[]): number {
    if (typeof callback !== 'function') return dueForGood(window.setTimeout(callback, delay));
    const delayMs = Number(delay) || 0;
    const cause = causeOfTimer(callback, delayMs);
    const fire = (firedCause: Cause): void => {
      window.clearTimeout(id);
      end(id);
      enter(firedCause);
      callback.apply(window, args);
    };
    const id = window.setTimeout(() => fire(cause), delay);
    noteTimer(id, delay, delayMs > LONGEST_COUNTED_MS ? () => fireEarly(fire, cause) : undefined);
    if (delayMs <= LONGEST_COUNTED_MS) {
      if (cause !== BACKGROUND) waiting.set(id, { cause, delayMs, dueAt: performance.now() + delayMs, fire });
      endings.set(id, beginWork({ kind: 'timer', label: `a timer of ${delayMs} ms`, cause, delayMs }));
    } else if (cause.action > 0) longTimers.set(id, cause);
    return id;
  }

  function setInterval(callback: Callback | string, delay?: number, ...args: unknown[]): number {
    if (typeof callback !== 'function') return dueForGood(window.setInterval(callback, delay));
    // An interval that an action starts may be its countdown or its poll, for a while.
    const cause = currentCause();
    const counts = cause.action > 0 && (Number(delay) || 0) <= LONGEST_COUNTED_MS;
    // One this quick may drive an animation, which only shows after its first step.
    const isQuick = counts && (Number(delay) || 0) <= LONGEST_STEP_MS;
    const firstStep = {
      kind: 'interval',
      label: 'an interval',
      cause,
      limitMs: 2 * LONGEST_STEP_MS,
    } as const;
    const endFirstStep = isQuick ? beginWork(firstStep) : undefined;
    const id = window.setInterval(() => {
      enter(BACKGROUND);
      endFirstStep?.();
      noteTimer(id, delay);
      callback.apply(window, args);
    }, delay);
    noteTimer(id, delay);
    if (counts)
      endings.set(
        id,
        beginWork({
          kind: 'interval',
          label: 'an interval',
          cause,
          limitMs: LONGEST_COUNTED_MS,
          onlyForNegative: true,
        }),
      );
    return id;
  }

  function clearTimeout(id?: number): void {
    end(id);
    window.clearTimeout(id);
  }

  Object.assign(window, { setTimeout, setInterval, clearTimeout, clearInterval: clearTimeout });
}

/** Schedulers, React's among them, queue their next piece of work as a message. */
export function watchMessages(): void {
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function postMessage(this: MessagePort, ...args: unknown[]): void {
    const cause = currentCause();
    relay(cause);
    markActivity(cause);
    markChange();
    Reflect.apply(post, this, args);
    if (workerPorts.has(this)) awaitAnswer(this, "a worker's answer", { isExpected: true });
  };
}

/** The app's own `history.back()` takes effect some time after the call. */
export function watchHistory(): void {
  for (const method of ['back', 'forward', 'go'] as const) {
    const traverse = History.prototype[method];
    History.prototype[method] = function (this: History, ...args: unknown[]): void {
      const end = beginWork({ kind: 'navigation', label: `history.${method}()`, cause: currentCause() });
      window.addEventListener('popstate', end, { once: true });
      window.setTimeout(end, TRAVERSAL_MS);
      Reflect.apply(traverse, this, args);
    };
  }
}
