import type { Person } from '../browser/person.js';
import type { Review } from '../changes/change.js';
import type { RunData } from '../data/run-data.js';
import type { Journey } from '../journey/schema.js';
import type { Outline } from '../protocol/outline.js';
import type { Step } from '../steps/index.js';
import type { RunListener } from './events.js';
import type { JourneyResult, StepResult } from './result.js';

/** What differs from one call on a live run to the next. */
export interface NextSteps extends Pick<Journey, 'timeout' | 'state'> {
  planned: readonly Step[];
  artifactDirectory: string;
}

/**
 * People at their browsers, who take steps for as long as the run stays open. The first page loads on the
 * first call that needs it. Calls run one at a time, in order. They reject only when there can be no verdict.
 */
export interface Run {
  /**
   * Takes a valid step, also after one has failed. `following` are those known to come next, since
   * `expect.error` and `expect.effect` have to watch the action before them. The step is `skipped`
   * when the run fails before its first step.
   */
  step(step: Step, following?: readonly Step[]): Promise<StepResult>;
  /** What is on the acting person's page. */
  look(): Promise<Outline>;
  /** Any other look at that page. When it rejects with a `StepFailure`, the run has failed, and is still open. */
  read<T>(reader: (person: Person) => Promise<T>): Promise<T>;
  /** What has changed for the acting person since the last review. Only for a trial that `isReviewed`. */
  review(): Promise<Review>;
  /** Whether all has passed so far. A mock that has not been hit by now fails the run. */
  hasPassed(): Promise<boolean>;
  /** Returns the function that removes the listener. */
  on(listener: RunListener): () => void;
  /** Gives the result, with its first failure, and closes the run. `skipped` are listed as not taken. */
  finish(skipped?: readonly Step[]): Promise<JourneyResult>;
  /** As `finish`, but the run stays open. The next result tells only of what follows, with steps numbered from 0. */
  pause(skipped?: readonly Step[]): Promise<JourneyResult>;
  /** Call it after `pause`, before anything else. */
  resume(next: NextSteps): Promise<void>;
  /** The database of its data set. */
  readonly data?: RunData;
  /** False once the acting person has no page to go on with. */
  readonly canGoOn: boolean;
  /** Ends the run with no result. It may be called again, and after `finish`. */
  close(): Promise<void>;
}
