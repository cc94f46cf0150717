/** Knowing that the page will stay as it is, so that a step need not wait for its timeout to fail. */

import type { SettleLimits } from '../protocol/messages.js';
import { hasFramesWaiting } from './animation-frames.js';
import { callbacksRun } from './causes.js';
import { observePage } from './dom.js';
import { mayGetNewsBy } from './news.js';
import { listenToWindow } from './window-listeners.js';
import { activity, hasOpenWork, pendingWork } from './work.js';

let changes = 0;
let still: { mark: number; since: number } | undefined;

/** Something has happened, or has been put off, that may make the next look differ from the last. */
export function markChange(): void {
  changes += 1;
}

// This catches what has no hook, such as one observer's callback setting off the next.
const observer = new MutationObserver(() => {
  markChange();
  observer.disconnect();
});

export function watchStillness(): void {
  for (const type of ['scroll', 'message'] as const) listenToWindow(type, markChange, true);
  // An element's `load` does not reach the window.
  document.addEventListener('load', markChange, true);
}

/** For how long nothing has happened, with nothing that could happen by the deadline. It counts from the first time it is asked. */
export function stillForMs(deadline: number, { skipsTimers = false }: SettleLimits): number {
  const mark = changes + callbacksRun() + activity();
  if (hasOpenWork() || pendingWork.size > 0 || hasFramesWaiting() || mayGetNewsBy(deadline, skipsTimers))
    still = undefined;
  else if (still?.mark === mark) return performance.now() - still.since;
  else {
    still = { mark, since: performance.now() };
    observePage(observer, { childList: true, attributes: true, characterData: true });
  }
  return 0;
}
