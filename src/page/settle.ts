import { LEAVING, type SettleLimits } from '../protocol/messages.js';
import { hurryFrames } from './animation-frames.js';
import { finishAnimations, skipTransitions } from './animations.js';
import { latestAction } from './causes.js';
import { FRAME_WORK_MS } from './frames.js';
import { framework } from './framework.js';
import { lookout } from './lookout.js';
import { MotionWatch } from './motion.js';
import { nextFrame, nextTurn } from './turns.js';
import { listenToWindow } from './window-listeners.js';
import { activity, nextActivity, pendingWork, type Work } from './work.js';

// Widgets hand work to their next task with timers this short: AG Grid sends all its events that way.
const PROMPT_TIMER_MS = 20;
// A long poll looks like any slow request, so these names, and only after a wait, set one aside.
const LONG_POLL = /(?<![a-z])(long[-_]?poll(ing)?|comet|socket\.io|sockjs|signalr)(?![a-z])/i;
// These also name ordinary things, so they only count for what the page began by itself.
const MAYBE_LONG_POLL = /(?<![a-z])(poll(ing)?|subscribe)(?![a-z])/i;
const LONG_POLL_GRACE_MS = 1000;
// Scripts that start on `load` are waited for; an image that never comes is not.
const LOAD_EVENT_GRACE_MS = 2000;
// Rounds of bare rendering, with no request, event or timer between them, before it counts as endless.
const MOST_RENDER_ROUNDS = 400;
const MOST_FRAME_ROUNDS = 12;

// What shows for less than this, nobody has read.
const GLIMPSE_MS = 50;

export interface Patience extends SettleLimits {
  /** Also wait for what may never come, since a check that something is not so is about to be judged. */
  forNegative?: boolean;
}

interface Hold {
  label: string;
  isRequest?: boolean;
}

const isNetworkWork = ({ kind }: Work): boolean => kind === 'request' || kind === 'body';

/** The last action whose work outlasted its settling. That work is not waited for again. */
let abandonedThrough = -1;
let parsedAt: number | undefined;
let leaving = false;

export function watchDocument(): void {
  document.addEventListener('DOMContentLoaded', () => {
    parsedAt = performance.now();
  });
  listenToWindow('beforeunload', () => {
    leaving = true;
  });
}

function isAwaitedRead(address: string, isStartUp: boolean, { includeTimers }: Patience): boolean {
  // A framework says itself when it has started, so a stray read during the load need not be sat out.
  if (isStartUp && !includeTimers && framework.isPresent() && !framework.isServerCall(address)) return false;
  if (framework.isPageLoad(address)) return true;
  return !LONG_POLL.test(address) && !(isStartUp && MAYBE_LONG_POLL.test(address));
}

/** What keeps the page from being settled now. */
function holds(limits: Patience, remainingMs: number): Hold[] {
  const now = performance.now();
  const countsAllTimers = limits.includeTimers || !framework.isPresent();
  // The page's own `Date.now`, which a journey's `now` shifts.
  const outlasts = (waitingUntil?: number): boolean =>
    waitingUntil !== undefined && waitingUntil - Reflect.get(Date, 'now')() > remainingMs;

  const counts = ({
    kind,
    cause: { action },
    delayMs = 0,
    since,
    request,
    waits,
    onlyForNegative,
  }: Work): boolean => {
    if (onlyForNegative && !limits.forNegative) return false;
    if (limits.includeTimers ? action <= abandonedThrough : action !== latestAction()) return false;
    if (kind === 'timer') return countsAllTimers || delayMs <= PROMPT_TIMER_MS;
    if (kind !== 'request' || request?.method !== 'GET' || now - since < LONG_POLL_GRACE_MS)
      return !outlasts(waits?.());
    return isAwaitedRead(request.path + request.query, action === 0, limits);
  };

  const found: Hold[] = [...pendingWork]
    .filter(counts)
    .map((work) => ({ label: work.label, isRequest: isNetworkWork(work) }));
  found.push(...framework.signals().filter((signal) => !outlasts(signal.waitingUntil)));
  const loading = document.readyState !== 'complete' && now - (parsedAt ?? now) < LOAD_EVENT_GRACE_MS;
  if (loading && latestAction() === 0) found.push({ label: 'the page load', isRequest: true });
  return found;
}

export const isQuiet = (limits: Patience): boolean => !leaving && holds(limits, limits.busyMs).length === 0;

/** What the latest action is still busy with, and what earlier ones sent, though settling has given up on it. */
export function unfinishedWork(): string[] {
  const isUnansweredWrite = (work: Work): boolean =>
    isNetworkWork(work) &&
    work.limitMs === undefined &&
    work.cause.action > 0 &&
    work.request?.method !== 'GET' &&
    !LONG_POLL.test(work.request?.path ?? '');
  return [...holds({ busyMs: 0, requestMs: 0 }, 0), ...[...pendingWork].filter(isUnansweredWrite)].map(
    ({ label }) => label,
  );
}

/** In a frame: what it is busy with. */
export function recentWork(): string[] {
  const isRecent = ({ since, onlyForNegative }: Work): boolean =>
    !onlyForNegative && performance.now() - since < FRAME_WORK_MS;
  const labels = [...pendingWork].filter(isRecent).map(({ label }) => `${label} in a frame`);
  return document.readyState === 'loading' ? [...labels, 'a frame that is loading'] : labels;
}

/** Whether the action has left a timer that a person's next key would come after. */
export function hasPromptTimer(): boolean {
  return [...pendingWork].some(
    ({ kind, cause, delayMs = 0 }) =>
      kind === 'timer' && cause.action === latestAction() && delayMs <= PROMPT_TIMER_MS,
  );
}

/** Moves the action's frames and animations along, and says whether there was any activity meanwhile. */
export async function advance(): Promise<boolean> {
  const before = activity();
  hurryFrames();
  await nextTurn();
  await nextTurn();
  return activity() !== before;
}

/** Waits until what the latest action set off is over. Returns what was still busy at the limit. */
export function settle(limits: Patience): Promise<string[]> {
  const motion = new MotionWatch();
  return awaitQuiet(limits, motion).finally(() => motion.stop());
}

async function awaitQuiet(limits: Patience, motion: MotionWatch): Promise<string[]> {
  const start = performance.now();
  let renderRounds = 0;
  let frameRounds = 0;
  let drawnAt: number | undefined;
  let busySince = start;
  // The runner follows a navigation itself, and needs this document's errors before they are gone.
  while (!leaving) {
    const elapsed = performance.now() - start;
    const wasActive = await advance();
    const busy = holds(limits, limits.busyMs - elapsed);
    if (elapsed >= (busy.some((hold) => hold.isRequest) ? limits.requestMs : limits.busyMs)) {
      if (busy.length > 0) abandonedThrough = latestAction();
      return [...new Set(busy.map((hold) => hold.label))];
    }
    if (wasActive && framework.isPresent()) busySince = performance.now();
    if (busy.length > 0) {
      [renderRounds, frameRounds, drawnAt] = [0, 0, undefined];
      if (!wasActive && !(await skipTransitions())) {
        const next = Promise.race([nextActivity(), nextFrame()]);
        if (performance.now() - busySince > GLIMPSE_MS) await lookout.look();
        await next;
      }
    } else if (!wasActive || ++renderRounds > MOST_RENDER_ROUNDS) {
      // Observers and end-of-animation events only run in a real frame, so the page must stay quiet through one.
      const quiet = !(await finishAnimations()) && drawnAt === activity();
      if (motion.isMoving) await lookout.look();
      else if (quiet || ++frameRounds > MOST_FRAME_ROUNDS) return [];
      drawnAt = activity();
      motion.beginFrame();
      await nextFrame();
    }
  }
  // Told only once, because a download or a 204 leaves the document where it is.
  leaving = false;
  return [LEAVING];
}
