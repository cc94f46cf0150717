/** Negative checks on what may have shown, and gone again, since the last action began. */

import { framework } from '../page/framework.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { hasLongTimerBy } from '../page/timers.js';
import { describeTarget, type Target } from '../protocol/target.js';
import { confirmHidden } from './absence.js';
import { noSuchBlock } from './blocks.js';
import { learnOfBlock } from './frame-absence.js';
import { mayShowOnHover } from './reveal.js';
import { sightings, wasSighted } from './sightings.js';

/** What a timer sets off needs some of the step's time too. */
const TIME_TO_SHOW_MS = 1000;

const asSubject = (target: Target): string => `The ${describeTarget(target).replace(/^(the|an?) /, '')}`;

async function confirmAbsent(target: Target, operation: Operation): Promise<true | Miss> {
  const hidden = await confirmHidden(target, operation);
  if (hidden === true && mayShowOnHover(target)) {
    const message = `${asSubject(target)} is in a row, and may show when the pointer is there.`;
    operation.notice({ kind: 'doubtful', message });
  }
  return hidden;
}

export async function confirmGone(target: Target, key: string, operation: Operation): Promise<true | Miss> {
  const hidden = await confirmAbsent(target, operation);
  if (hidden === true && (await wasSighted(key))) {
    const message = `${asSubject(target)} showed after the last action, and left by itself. To fail on that, use expect.never.`;
    operation.notice({ kind: 'doubtful', message });
  }
  return hidden;
}

export async function confirmNever(target: Target, key: string, operation: Operation): Promise<true | Miss> {
  const { blockId } = target;
  if (blockId !== undefined && !(await learnOfBlock(blockId)) && !framework.isPresent()) {
    const hints = [
      'For a notice that the page only makes when it is needed, give its words with "containing".',
    ];
    return new Miss(() => ({ seen: noSuchBlock(blockId), hints }));
  }
  const hidden = await confirmAbsent(target, operation);
  // Thrown, since no waiting can undo it.
  if (await wasSighted(key))
    throw hidden === true
      ? new Miss(() => 'it showed after the last action began, and has gone again')
      : hidden;
  if (hidden !== true) await sightings.look({ isLastChance: true });
  // On Lowdefy a long timer is a widget's own, and the app's pauses are events, which settling waits for.
  const mayYetShow =
    !framework.isPresent() && hasLongTimerBy(performance.now() + operation.terms.timeoutMs - TIME_TO_SHOW_MS);
  return hidden === true && mayYetShow
    ? new Miss(() => 'a timer of the last action is still to come')
    : hidden;
}
