import { BACKGROUND, type Cause, currentCause, enter, latestAction } from './causes.js';
import { native } from './natives.js';
import { stir } from './work.js';

// antd's popups take about ten frames to measure, align and start moving. A longer chain is a loop.
const LONGEST_CHAIN = 16;

const waiting = new Map<number, { callback: FrameRequestCallback; cause: Cause }>();

function run(id: number, time: number): void {
  const request = waiting.get(id);
  if (!request) return;
  waiting.delete(id);
  enter(request.cause);
  stir(request.cause);
  request.callback.call(window, time);
}

export function watchFrames(): void {
  window.requestAnimationFrame = function requestAnimationFrame(callback: FrameRequestCallback): number {
    const parent = currentCause();
    const loops = parent === BACKGROUND || parent.frames >= LONGEST_CHAIN;
    const cause = loops ? BACKGROUND : { ...parent, frames: parent.frames + 1 };
    const id = native.requestAnimationFrame((time) => run(id, time));
    waiting.set(id, { callback, cause });
    stir(cause);
    return id;
  };
  window.cancelAnimationFrame = function cancelAnimationFrame(id: number): void {
    waiting.delete(id);
    native.cancelAnimationFrame(id);
  };
}

/** Runs the action's frame callbacks now, as a much faster display would. */
export function hurryFrames(): void {
  const due = [...waiting].filter(([, { cause }]) => cause.action === latestAction());
  if (due.length === 0) return;
  // A transition only starts from a style that the browser has computed.
  document.documentElement?.getBoundingClientRect();
  const time = native.now();
  for (const [id] of due) {
    native.cancelAnimationFrame(id);
    try {
      run(id, time);
    } catch (error) {
      reportError(error);
    }
  }
}
