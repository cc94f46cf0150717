import type { Review } from '../changes/change.js';
import type { MaskedRun } from '../project/masked-run.js';
import type { Project, RunRequest } from '../project/project.js';
import type { Remark } from '../protocol/messages.js';
import type { RunSetup } from '../runner/environment.js';
import type { Step } from '../steps/index.js';
import type { PinnedStep } from './draft.js';

/** What one step, or the opening of the first page, brought. */
export interface StepReview extends Review {
  remarks: Remark[];
  /** Why the step could not be taken. */
  failure?: string;
}

/** An open run whose steps are each looked back on. The caller must close it. */
export class ReviewedRun {
  private readonly remarks: Remark[] = [];

  private constructor(readonly inner: MaskedRun) {
    inner.on((event) => event.type === 'remark' && this.remarks.push(event.remark));
  }

  /** The mail that the `planned` steps read is kept from the start. */
  static async open(
    project: Project,
    setup: RunSetup,
    request: RunRequest,
    planned: readonly Step[],
  ): Promise<ReviewedRun> {
    return new ReviewedRun(
      await project.open(
        { ...setup, state: false, strict: false },
        { ...request, trial: { isReviewed: true } },
        planned,
      ),
    );
  }

  /** Call it first. It throws a `StepFailure` when there is no page to look at. */
  async opening(): Promise<StepReview> {
    const { ready, note, failure } = await this.report();
    if (ready === false) this.remarks.push({ kind: 'unsettled', message: note ?? '' });
    return this.look(failure?.message);
  }

  /** `following` are checks that may come next, and have to watch this step. */
  async take(step: Step, following: readonly Step[] = []): Promise<StepReview> {
    const { status } = await this.inner.step(step, following);
    return this.look(
      status === 'ok' ? undefined : ((await this.report()).failure?.message ?? 'It was not taken.'),
    );
  }

  /** As `take`. When the step cannot be taken, its fallback is. `step` is the one that was tried last. */
  async takeEither(
    { step, fallback }: Pick<PinnedStep, 'step' | 'fallback'>,
    following: readonly Step[],
  ): Promise<[step: Step, StepReview]> {
    const review = await this.take(step, following);
    return review.failure !== undefined && fallback
      ? [fallback, await this.take(fallback, following)]
      : [step, review];
  }

  /** Whether a check holds. It has `timeout` to do so, if that is given. */
  async holds(check: Step, timeout?: number): Promise<boolean> {
    if (timeout !== undefined) await this.resume(timeout);
    const { status } = await this.inner.step(check);
    if (status !== 'ok') await this.report();
    else if (timeout !== undefined) await this.resume();
    return status === 'ok';
  }

  close(): Promise<void> {
    return this.inner.close();
  }

  /** What has happened since the last step or look. */
  async look(failure?: string): Promise<StepReview> {
    return { ...(await this.inner.review()), remarks: this.remarks.splice(0), failure };
  }

  /** It also lets the run forget a failure. */
  private async report(): ReturnType<MaskedRun['pause']> {
    const result = await this.inner.pause();
    await this.resume();
    return result;
  }

  private resume(timeout?: number): Promise<void> {
    return this.inner.resume({ planned: [], timeout, artifactDirectory: '' });
  }
}
