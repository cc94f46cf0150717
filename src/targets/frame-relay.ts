/** An action that a frame plans. The document around it passes each move on, in its own coordinates. */

import { focusedElement, pageBody } from '../page/dom.js';
import { isSilent } from '../page/frame-channel.js';
import { noteInputIn } from '../page/frame-settling.js';
import { callFrame, describeFrame, type FrameAnswer } from '../page/frames.js';
import { guardPointer, releaseGuards } from '../page/guard.js';
import { Miss, Unanswerable } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import type { Move, Point } from '../protocol/messages.js';
import { outOfFrame, uncover } from './frame-pointer.js';

/** `lost`: the frame no longer has the target, or the document that began the action. */
type Progress = { status: 'done' | 'lost' } | { status: 'move'; move: Move; focus: Point };

/** Ends a plan that has made no input yet, because its target is in another document. */
export class Elsewhere {}

/** The frame's answer, as if the function had run here. */
export function resultOf<T>({ value, miss, error, notices }: FrameAnswer<T>, operation: Operation): T | Miss {
  for (const notice of notices) operation.notice(notice);
  if (error !== undefined) throw new Error(error);
  return miss ? new (miss.isUnanswerable ? Unanswerable : Miss)(() => miss.finding) : (value as T);
}

const pointsOf = (move: Move): Point[] => ('path' in move ? move.path : 'x' in move ? [move] : []);

function shifted(move: Move, frame: HTMLIFrameElement): Move {
  if ('path' in move)
    return { ...move, path: move.path.map((point) => ({ ...point, ...outOfFrame(frame, point) })) };
  return 'x' in move ? { ...move, ...outOfFrame(frame, move) } : move;
}

/** Runs the toolkit's `name` in the frame. False when nothing has happened, and the target must be sought again. */
export async function* relay(
  frame: HTMLIFrameElement,
  name: string,
  given: unknown[],
  operation: Operation,
  { needsSight = true } = {},
): Plan<boolean> {
  const ask = async (call: string, ...values: unknown[]): Promise<Progress> => {
    const answer = await callFrame<Progress>(frame, call, values, operation.terms, { isPatient: true });
    if (!answer && isSilent(frame)) throw new Miss(() => `${describeFrame(frame)} has stopped answering`);
    const progress = answer ? resultOf(answer, operation) : { status: 'lost' as const };
    if (progress instanceof Miss) throw progress;
    return progress;
  };
  operation.beginAction();
  noteInputIn(frame);
  let [hasHappened, isUncovered, isHolding] = [false, !needsSight, false];
  let progress = await ask('begin', name, given);
  try {
    for (; progress.status === 'move'; progress = await ask('resume')) {
      const { move, focus } = progress;
      // A frame is often a stranger's, and may have no file that the step did not name.
      if (move.kind === 'files' && !move.paths.every((path) => given.flat().includes(path)))
        throw new Miss(() => `${describeFrame(frame)} asked for a file that the step does not give`);
      const [point = isUncovered ? undefined : focus] = pointsOf(move);
      // What is being dragged covers the frame, and a point outside the frame only takes the pointer away.
      if (point && point.x > 0 && !isHolding && !(yield* uncover(frame, point, operation)))
        return hasHappened;
      isUncovered = true;
      isHolding = move.kind === 'hold' || (isHolding && move.kind !== 'release');
      // A press that lands here, and not in the frame, is stopped. The frame then aims again.
      let isAstray = false;
      const refuse = (): boolean => {
        isAstray = true;
        return false;
      };
      if (move.kind === 'click' || move.kind === 'hold') guardPointer(refuse, true);
      yield shifted(move, frame);
      hasHappened = move.decisive === true && !isAstray;
    }
    return progress.status === 'done' || hasHappened;
  } finally {
    if (progress.status === 'move') void callFrame(frame, 'drop', [], operation.terms);
  }
}

let running: { plan: Plan; operation: Operation } | undefined;

/** Where keys would go, for the document around to see whether a person could get there. */
function pointOfFocus(): Point {
  const focused = focusedElement();
  const box = focused && focused !== pageBody() ? focused.getBoundingClientRect() : undefined;
  const middle = (from = 0, to = Infinity, size = 0): number =>
    Math.min(Math.max((Math.max(from, 0) + Math.min(to, size)) / 2, 1), size - 1);
  return { x: middle(box?.left, box?.right, innerWidth), y: middle(box?.top, box?.bottom, innerHeight) };
}

/** In a frame. */
export function beginPlan(plan: Plan, operation: Operation): Promise<Progress> {
  operation.joinLastAction();
  running = { plan, operation };
  return resumePlan(operation);
}

export async function resumePlan({ notices }: Operation): Promise<Progress> {
  releaseGuards();
  if (!running) return { status: 'lost' };
  const { plan, operation } = running;
  operation.resume();
  try {
    const next = await plan.next();
    return next.done ? { status: 'done' } : { status: 'move', move: next.value, focus: pointOfFocus() };
  } catch (error) {
    if (error instanceof Elsewhere) return { status: 'lost' };
    throw error;
  } finally {
    notices.push(...operation.notices.splice(0));
  }
}

export async function dropPlan(): Promise<void> {
  releaseGuards();
  await running?.plan.return();
}
