/** Settling a document together with its frames, which may hand work to each other. */

import { LEAVING } from '../protocol/messages.js';
import { latestAction } from './causes.js';
import { allFrames, askFrame, FRAME_WORK_MS, GLANCE, shownFrames } from './frames.js';
import { lookout } from './lookout.js';
import { isQuiet, type Patience, settle } from './settle.js';
import { nextFrame } from './turns.js';
import { activity } from './work.js';

export interface FrameSettled {
  busy: string[];
  /** It has done something since it was last asked, and may have told another document. */
  hasWorked: boolean;
}

// What a frame does as the page opens is mostly somebody else's business.
const OPENING_MS = 500;
const MOST_ROUNDS = 4;

/** The last action whose input went into each frame. */
const actedIn = new WeakMap<Element, number>();
/** These have outlasted a settling with no input of ours, and are not waited for again. */
const restless = new WeakSet<Element>();
let toldActivity = 0;

export const noteInputIn = (frame: Element): unknown => actedIn.set(frame, latestAction());
export const hadInput = (frame: Element): boolean => actedIn.get(frame) === latestAction();

/** Hidden frames too, since the action may show them. */
export function beginActionInFrames(): void {
  for (const frame of allFrames()) void askFrame(frame, 'beginAction');
}

async function settleFrame(frame: HTMLIFrameElement, patience: Patience): Promise<FrameSettled> {
  const isOurs = hadInput(frame);
  const allowedMs = restless.has(frame) ? 0 : latestAction() === 0 ? OPENING_MS : FRAME_WORK_MS;
  const limits = isOurs
    ? patience
    : { busyMs: Math.min(patience.busyMs, allowedMs), requestMs: Math.min(patience.requestMs, allowedMs) };
  const settled = await askFrame<FrameSettled>(
    frame,
    'settle',
    [limits, isOurs],
    { ...GLANCE, limits },
    { isPatient: isOurs },
  );
  // The runner follows a frame's navigation, and settles again after it.
  const busy = settled?.busy.filter((label) => label !== LEAVING) ?? [];
  if (!isOurs && busy.length > 0 && limits.requestMs === FRAME_WORK_MS) restless.add(frame);
  return {
    busy: isOurs ? busy.map((label) => label.replace(/( in a frame)?$/, ' in a frame')) : [],
    hasWorked: settled?.hasWorked === true && busy.length === 0,
  };
}

async function lookingMeanwhile<T>(work: Promise<T>): Promise<T> {
  let isOver = false;
  const over = work.then(() => (isOver = true));
  while (!isOver && lookout.isWatching()) {
    await lookout.look();
    await Promise.race([over, nextFrame()]);
  }
  return work;
}

/** Waits until what the latest action set off is over, here and in frames. Returns what was still busy at the limit. */
export async function settleWithFrames(patience: Patience): Promise<string[]> {
  const start = performance.now();
  const left = (): Patience => {
    const spentMs = performance.now() - start;
    return { ...patience, busyMs: patience.busyMs - spentMs, requestMs: patience.requestMs - spentMs };
  };
  for (let round = 1; ; round += 1) {
    const busy = await settle(left());
    const frames = busy.length > 0 ? [] : shownFrames();
    if (frames.length === 0) return busy;
    const before = activity();
    await lookout.look({ isLastChance: true });
    const all = await lookingMeanwhile(Promise.all(frames.map((frame) => settleFrame(frame, left()))));
    const stillBusy = all.flatMap((each) => each.busy);
    const isOver = activity() === before && isQuiet(left()) && !all.some((each) => each.hasWorked);
    if (isOver || stillBusy.length > 0 || round === MOST_ROUNDS) return stillBusy;
  }
}

/** In a frame. One that has had no input and has done nothing answers at once. */
export async function settleForParent(patience: Patience, hasHadInput: boolean): Promise<FrameSettled> {
  const isIdle = !hasHadInput && activity() === toldActivity && isQuiet(patience) && allFrames().length === 0;
  const busy = isIdle ? [] : await settleWithFrames(patience);
  const hasWorked = activity() !== toldActivity;
  toldActivity = activity();
  return { busy, hasWorked };
}
