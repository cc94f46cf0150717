/** Runs a draft again, and keeps of its checks what holds in both runs. */

import type { Change } from '../changes/change.js';
import { type Draft, LEAVE_FIELD, type PinnedStep } from './draft.js';
import { isSame, loosen } from './loosen.js';
import type { ReviewedRun, StepReview } from './reviewed-run.js';

export interface Replayed {
  /** With the steps that could be taken. */
  draft: Draft;
  /** Why the next could not. */
  failure?: string;
  /** How many of the given steps those are. */
  reached: number;
}

export interface ReplayOptions {
  /** How long a check gets that this run's own changes do not vouch for. By default, as long as any step. */
  doubtfulMs?: number;
  /** Why a step that was taken must end the draft all the same. */
  objectTo?(review: StepReview): string | undefined;
}

export async function replay(
  run: ReviewedRun,
  draft: Draft,
  { doubtfulMs, objectTo }: ReplayOptions = {},
): Promise<Replayed> {
  /** The checks that are kept, and those that were tried in vain. */
  async function tryPins(pins: Change[], { changes }: StepReview): Promise<[Change[], Change[]]> {
    const [kept, failed]: [Change[], Change[]] = [[], []];
    for (const pin of pins) {
      const check = loosen(pin, changes);
      const isVouchedFor = check !== pin || changes.some((change) => isSame(pin, change));
      if (check && !kept.some((other) => isSame(check, other)))
        ((await run.holds(check, isVouchedFor ? undefined : doubtfulMs)) ? kept : failed).push(check);
    }
    return [kept, failed];
  }

  async function takeStep(pinned: PinnedStep): Promise<PinnedStep[] | string> {
    const [step, review] = await run.takeEither(pinned, pinned.pins);
    const failure = review.failure ?? objectTo?.(review);
    if (failure !== undefined) return failure;
    const [pins, failed] = await tryPins(pinned.pins, review);
    const taken = { step, pins, label: pinned.label };
    if (!pinned.pinsOnceLeft || failed.length === 0) return [taken];
    // Some fields save, or complain, only when they lose the focus.
    const [late] = await tryPins(failed, await run.take(LEAVE_FIELD, failed));
    return late.length > 0 ? [taken, { step: LEAVE_FIELD, pins: late }] : [taken];
  }

  const opened = await run.opening();
  if (opened.failure !== undefined)
    return { draft: { ...draft, steps: [] }, failure: opened.failure, reached: 0 };
  const [opening] = await tryPins(draft.opening, opened);
  const steps: PinnedStep[] = [];
  for (const [reached, pinned] of draft.steps.entries()) {
    const taken = await takeStep(pinned);
    if (typeof taken === 'string') return { draft: { ...draft, opening, steps }, failure: taken, reached };
    steps.push(...taken);
  }
  return { draft: { ...draft, opening, steps }, reached: draft.steps.length };
}
