import { BACKGROUND, type Cause, currentCause, enter, latestAction } from './causes.js';
import { pageRoot } from './dom.js';
import { markActivity } from './work.js';

// antd's popups take about ten frames to measure, align and start moving. A longer chain is a loop.
const LONGEST_CHAIN = 16;

const waiting = new Map<number, { callback: FrameRequestCallback; cause: Cause }>();

export const hasFramesWaiting = (): boolean => waiting.size > 0;

function run(id: number, time: number): void {
  const request = waiting.get(id);
  if (!request) return;
  waiting.delete(id);
  enter(request.cause);
  markActivity(request.cause);
  request.callback.call(window, time);
}

/** Reading `window.requestAnimationFrame` gives the browser's own, also after this: see natives.ts. */
export function watchAnimationFrames(): void {
  window.requestAnimationFrame = function requestAnimationFrame(callback: FrameRequestCallback): number {
    const parent = currentCause();
    const loops = parent === BACKGROUND || parent.frames >= LONGEST_CHAIN;
    const cause = loops ? BACKGROUND : { ...parent, frames: parent.frames + 1 };
    const id = window.requestAnimationFrame((time) => run(id, time));
    waiting.set(id, { callback, cause });
    markActivity(cause);
    return id;
  };
  window.cancelAnimationFrame = function cancelAnimationFrame(id: number): void {
    waiting.delete(id);
    window.cancelAnimationFrame(id);
  };
}

/** Runs the action's frame callbacks now, as a much faster display would. */
export function hurryFrames(): void {
  const due = [...waiting].filter(([, { cause }]) => cause.action === latestAction());
  if (due.length === 0) return;
  // A transition only starts from a style that the browser has computed.
  pageRoot()?.getBoundingClientRect();
  const time = performance.now();
  for (const [id] of due) {
    window.cancelAnimationFrame(id);
    try {
      run(id, time);
    } catch (error) {
      reportError(error);
    }
  }
}
