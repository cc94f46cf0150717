/** A journey's points are where a check can go. Point 0 is before its first move, and point n after its nth. */

import type { Step } from '../steps/index.js';

const STANDING = ['expect', 'wait', 'screenshot', 'remember', 'mock'];

/** Whether the step may leave another page in view. */
export const isMove = (step: Step): boolean => !STANDING.some((key) => key in step);

export const movesOf = (steps: readonly Step[]): Step[] => steps.filter(isMove);

/** Of the step that follows the point, after the checks that are there. */
export function indexOfPoint(steps: readonly Step[], point: number): number {
  return steps.flatMap((step, index) => (isMove(step) ? index : []))[point] ?? steps.length;
}

/** The point that the step is at, or leads to. */
export const pointOfIndex = (steps: readonly Step[], index: number): number =>
  movesOf(steps.slice(0, index + 1)).length;
