import { BACKGROUND, type Cause, latestAction } from './causes.js';

/** Something that has begun and not yet ended. */
export interface Work {
  /** `request` lasts until the headers have come, and `body` while the app reads what follows. */
  kind: 'request' | 'body' | 'call' | 'event' | 'timer' | 'interval' | 'navigation';
  label: string;
  cause: Cause;
  since: number;
  delayMs?: number;
  /** It may never end, so it stops counting after this long. */
  limitMs?: number;
  /** Nothing need come of it, so only a check that something is not so waits for it. */
  onlyForNegative?: boolean;
  /** It is an answer that a socket or worker may give. news.ts knows for how long those can. */
  isOfChannel?: boolean;
  request?: { method: string; path: string; query: string };
  /** When a deliberate pause in an event will end, in epoch milliseconds. */
  waits?: () => number | undefined;
}

export type NewWork = Omit<Work, 'since'>;

export const pendingWork = new Set<Work>();

let activityCount = 0;
let wake: (() => void) | undefined;

/** Goes up whenever the latest action's work moves, so that equal readings mean a quiet spell. */
export function activity(): number {
  return activityCount;
}

export function markActivity(cause?: Cause): void {
  if (cause && cause.action !== latestAction()) return;
  activityCount += 1;
  wake?.();
  wake = undefined;
}

export function nextActivity(): Promise<void> {
  return new Promise((resolve) => {
    wake = resolve;
  });
}

let openWork = 0;

/** Whether any request or call has yet to end, also one of the background or past its limit. Timers are in news.ts. */
export const hasOpenWork = (): boolean => openWork > 0;

function countForSettling(details: NewWork): () => void {
  const work = { ...details, since: performance.now() };
  pendingWork.add(work);
  const end = (): void => {
    clearTimeout(timer);
    if (pendingWork.delete(work)) markActivity(work.cause);
  };
  const timer = work.limitMs === undefined ? undefined : setTimeout(end, work.limitMs);
  return end;
}

/** Returns the function that ends the work. */
export function beginWork(details: NewWork): () => void {
  const stopCounting = details.cause === BACKGROUND ? undefined : countForSettling(details);
  let isOpen = details.kind !== 'timer' && details.kind !== 'interval' && !details.isOfChannel;
  if (isOpen) openWork += 1;
  return () => {
    if (isOpen) openWork -= 1;
    isOpen = false;
    stopCounting?.();
  };
}
