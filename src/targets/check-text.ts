/** Whether a target shows, and what it reads, in one document. */

import { containsInAnyCase, containsText, sameText } from '../base/text/matching.js';
import { shownFrames, wakeFrames } from '../page/frames.js';
import { foundInstead, Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import type { Target } from '../protocol/target.js';
import { readEverywhere } from './absence.js';
import { checkInFrame } from './anywhere.js';
import { findVisible } from './find.js';
import { readText } from './read-text.js';
import { doubtIfOldNotice } from './sightings.js';

/** `isEvidence`: the step takes it for the last action's doing. */
export async function confirmVisible(
  target: Target,
  isEvidence: boolean,
  operation: Operation,
): Promise<true | Miss> {
  const roots = await findVisible(target, operation);
  if (roots instanceof Miss) return roots;
  if (isEvidence) doubtIfOldNotice(roots, operation);
  return true;
}

export async function confirmText(
  target: Target,
  wanted: string,
  whole: boolean,
  operation: Operation,
): Promise<true | Miss> {
  const holds = whole ? sameText : containsText;
  const reading = await readText(target, (shown) => holds(shown, wanted), operation, whole, wanted);
  if (reading instanceof Miss) return reading;
  if (reading.passes) {
    doubtIfOldNotice(reading.roots, operation);
    return true;
  }
  return foundInstead(reading.text, () =>
    holds(reading.text.toLowerCase(), wanted.toLowerCase())
      ? ['Only the letter case differs.']
      : reading.whereElse(),
  );
}

/** With no `unwanted`, any text at all is. */
export async function confirmTextAbsent(
  target: Target,
  unwanted: string | undefined,
  operation: Operation,
): Promise<true | Miss> {
  const test = (shown: string): boolean =>
    unwanted === undefined ? shown !== '' : containsText(shown, unwanted);
  const reading = await readEverywhere(target, test, unwanted, operation);
  if (reading instanceof Miss) return reading;
  if (reading.passes) return foundInstead(reading.text);
  if (unwanted === undefined || shownFrames().length === 0 || containsInAnyCase(reading.text, unwanted))
    return true;
  // The reading has what its frames show now, and not the far rows of their grids.
  const roots = await findVisible(target, operation);
  const frames = roots instanceof Miss ? [] : shownFrames(roots);
  if (wakeFrames(frames)) return new Miss(() => 'a frame is still loading');
  for (const frame of frames) {
    const hidden = await checkInFrame(
      { frame, target: { containing: unwanted } },
      'confirmHidden',
      [],
      operation,
    );
    if (hidden instanceof Miss) return hidden;
  }
  return true;
}
