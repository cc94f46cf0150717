import { BACKGROUND, type Cause, latestAction } from './causes.js';
import { native } from './natives.js';

/** Something that has begun and not yet ended. */
export interface Work {
  kind: 'request' | 'event' | 'timer' | 'navigation';
  label: string;
  cause: Cause;
  since: number;
  delayMs?: number;
  /** The request's address, when it only reads. */
  reads?: string;
  /** When the Wait action that holds an event up will end, in epoch milliseconds. */
  waits?: () => number | undefined;
}

export const pendingWork = new Set<Work>();

let stirrings = 0;
let wake: (() => void) | undefined;

/** Goes up whenever the latest action's work moves, so that equal readings mean a quiet spell. */
export function activity(): number {
  return stirrings;
}

export function stir(cause?: Cause): void {
  if (cause && cause.action !== latestAction()) return;
  stirrings += 1;
  wake?.();
  wake = undefined;
}

export function nextStir(): Promise<void> {
  return new Promise((resolve) => {
    wake = resolve;
  });
}

/** Returns the function that ends the work. */
export function beginWork(details: Omit<Work, 'since'>): () => void {
  if (details.cause === BACKGROUND) return () => {};
  const work = { ...details, since: native.now() };
  pendingWork.add(work);
  return () => {
    if (pendingWork.delete(work)) stir(work.cause);
  };
}
