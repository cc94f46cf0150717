import { latestAction } from './causes.js';
import { allAnimations } from './dom.js';
import { framework } from './framework.js';
import { lookout } from './lookout.js';
import { fireNextTimer } from './timers.js';
import { pendingWork, type Work } from './work.js';

// A longer animation is content, such as a toast that fades after three seconds, and is left alone.
const LONGEST_CUT_MS = 1000;

const lengthOf = (animation: Animation): unknown => animation.effect?.getComputedTiming().endTime;

// Libraries give such a timer a few milliseconds more than its animation.
const TIMER_SLACK_MS = 20;

let finished = { action: -1, lengths: new Set<number>() };

function shortAnimations(): Animation[] {
  return allAnimations().filter((animation) => {
    const end = lengthOf(animation);
    return (
      animation.playState === 'running' &&
      animation.playbackRate !== 0 &&
      typeof end === 'number' &&
      end <= LONGEST_CUT_MS
    );
  });
}

/** Where a notice that fades in and out again is at its clearest. */
function skipToMiddle(animation: Animation): void {
  animation.currentTime = Math.max(Number(animation.currentTime), Number(lengthOf(animation)) / 2);
}

/**
 * Finishing keeps the end state and the end events, on which widgets unmount and move focus.
 * Shortening durations in CSS does not: antd then leaves popups off screen.
 */
export async function finishAnimations(): Promise<boolean> {
  const animations = shortAnimations();
  // A framework's notices stay for seconds, and its many small animations are not worth a look.
  const keyframed =
    lookout.isWatching() && !framework.isPresent()
      ? animations.filter((each) => !(each instanceof CSSTransition))
      : [];
  const looked = keyframed.length > 0;
  for (const animation of keyframed) skipToMiddle(animation);
  if (looked) await lookout.look({ isLastChance: true });
  if (finished.action !== latestAction()) finished = { action: latestAction(), lengths: new Set() };
  for (const animation of animations) finished.lengths.add(Number(lengthOf(animation)));
  for (const animation of looked ? shortAnimations() : animations) animation.finish();
  return animations.length > 0;
}

/**
 * Many libraries end a transition by a timer of the same length, and not by its event. When the action waits for
 * nothing else, such a timer is cut short along with its animation. Returns whether anything was.
 */
export async function skipTransitions(): Promise<boolean> {
  const isOther = ({ kind, cause, onlyForNegative }: Work): boolean =>
    kind !== 'timer' && !(kind === 'interval' && onlyForNegative) && cause.action === latestAction();
  if (framework.isPresent() || [...pendingWork].some(isOther)) return false;
  if (await finishAnimations()) return true;
  const lengths = finished.action === latestAction() ? [...finished.lengths] : [];
  if (lengths.length === 0) return false;
  await lookout.look({ isLastChance: true });
  return fireNextTimer((delayMs) =>
    lengths.some((length) => delayMs > length - 1 && delayMs <= length + TIMER_SLACK_MS),
  );
}
