/**
 * Which action set off the code that is running now. Browsers have no async context, so each hooked
 * callback declares its cause, and code of unknown origin is put down to the latest action: a wrong
 * guess then costs time, never a verdict.
 */
import { listenToWindow } from './window-listeners.js';

export interface Cause {
  /** The action's number; 0 is the page load and -1 is background activity. */
  readonly action: number;
  /** The timers that led here, to tell a loop from a sequence. */
  readonly timers: readonly unknown[];
  /** How long timers that repeat have taken so far. */
  readonly repeatedMs: number;
  /** It comes of a timer that was run before its time. What that sets is waited for in full. */
  readonly isEarly?: boolean;
  /** How many animation frames in a row led here. */
  readonly frames: number;
  /** How many of the browser's slow calls led here, and when the first began. */
  readonly calls?: { count: number; since: number };
  /** The last request on the way here that was answered well. */
  readonly request?: string;
}

const origin = (action: number): Cause => ({ action, timers: [], repeatedMs: 0, frames: 0 });

export const BACKGROUND = origin(-1);

let latest = origin(0);
/** Declared by the hooked callback that is running. */
let entered: Cause | undefined;
let entries = 0;
let lastEntered = latest;
/** The cause of the next message task. */
let relayed = latest;
const carriers = new WeakMap<object, Cause>();

export const callbacksRun = (): number => entries;

export function latestAction(): number {
  return latest.action;
}

/** Background work is no action's, so it is not an earlier one's either. */
export const isOfEarlierAction = (action: number): boolean => action >= 0 && action < latest.action;

export function beginCause(): void {
  latest = origin(latest.action + 1);
  relayed = latest;
  lastEntered = latest;
}

/** A rejection is reported in a later task than the one that caused it, when its cause has been left. */
export const lastEnteredAction = (): number => lastEntered.action;

export function currentCause(): Cause {
  if (entered) return entered;
  const source = window.event?.target;
  if (source instanceof WebSocket || source instanceof EventSource) return BACKGROUND;
  if (source instanceof MessagePort) return relayed;
  return (source && carriers.get(source)) ?? latest;
}

/** Events of this object, such as an XMLHttpRequest, run under `cause`. */
export function carry(source: object, cause: Cause): void {
  carriers.set(source, cause);
}

/** React renders in a message task. That task continues the cause that posted the message. */
export function relay(cause: Cause): void {
  relayed = cause;
}

// Enough promise hops for an answer to reach the code that awaits it.
const MICROTASKS = 60;
const resolved = Promise.resolve();

let watcher: ((cause: Cause) => void) | undefined;

export function watchCauses(onEnter: typeof watcher): void {
  watcher = onEnter;
}

/** Holds `cause` for the rest of this task and the promise reactions that follow from it. */
export function enter(cause: Cause): void {
  watcher?.(cause);
  entered = cause;
  lastEntered = cause;
  if (cause.action === latest.action) relayed = cause;
  const entry = ++entries;
  let hops = 0;
  const hop = (): void => {
    if (entry !== entries) return;
    if (++hops < MICROTASKS) resolved.then(hop);
    else entered = undefined;
  };
  resolved.then(hop);
}

// React posts no second message while one is waiting, so the waiting one also renders what this input changes.
for (const type of ['pointerdown', 'click', 'keydown', 'input'] as const) {
  listenToWindow(
    type,
    (event) => {
      if (!event.isTrusted) return;
      relay(latest);
      lastEntered = latest;
    },
    true,
  );
}
