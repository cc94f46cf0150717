/** Replays a recording, to learn which of its checks hold twice. */

import { type Draft, journeyOf } from '../authoring/draft.js';
import { isSame } from '../authoring/loosen.js';
import { replay } from '../authoring/replay.js';
import { ReviewedRun, type StepReview } from '../authoring/reviewed-run.js';
import { CannotRunError, InvalidInputError, StepFailure } from '../base/errors.js';
import type { Secrets } from '../base/text/secrets.js';
import type { Project } from '../project/project.js';
import type { Step } from '../steps/index.js';

export interface SecondRun {
  /** The steps that were not reached are as they were recorded. */
  draft: Draft;
  failure?: string;
  /** Steps and checks as they were recorded. Each was dropped or loosened. */
  changed: Step[];
  appErrors: string[];
}

const DOUBTFUL_PIN_MS = 2000;

const stepsOf = (draft: Draft): Step[] => journeyOf(draft, '').steps;

export async function replayRecording(
  project: Project,
  recorded: Draft,
  secrets: Secrets,
): Promise<SecondRun> {
  const appErrors: string[] = [];
  const objectTo = ({ remarks }: StepReview): undefined => {
    appErrors.push(...remarks.filter(({ kind }) => kind === 'app-error').map(({ message }) => message));
  };
  let run: ReviewedRun | undefined;
  try {
    run = await ReviewedRun.open(project, recorded.setup, { secrets }, stepsOf(recorded));
    const { draft, failure, reached } = await replay(run, recorded, {
      doubtfulMs: DOUBTFUL_PIN_MS,
      objectTo,
    });
    const whole = { ...draft, steps: [...draft.steps, ...recorded.steps.slice(reached)] };
    const changed = stepsOf(recorded).filter((step) => !stepsOf(whole).some((kept) => isSame(step, kept)));
    return { draft: whole, failure, changed, appErrors };
  } catch (error) {
    if (![CannotRunError, InvalidInputError, StepFailure].some((kind) => error instanceof kind)) throw error;
    return { draft: recorded, failure: (error as Error).message, changed: [], appErrors };
  } finally {
    await run?.close();
  }
}
