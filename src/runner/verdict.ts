import { join } from 'node:path';
import { InvalidInputError, StepFailure } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { locateBlock } from '../lowdefy/config/find.js';
import type { Step } from '../steps/index.js';
import { readLeads } from './causes.js';
import { blockOfStep, describeFailure } from './failure.js';
import { readFinalState, takeFailurePicture } from './final-capture.js';
import type { People } from './people.js';
import type { Failure, JourneyResult, Screenshot, StepResult } from './result.js';
import type { RunState } from './run-state.js';
import { unsavedWarnings } from './warning.js';

/** Collects how each step went, and makes the result. The first failure is the result's. */
export class Verdict {
  /** How the first page opened. */
  opening: Pick<JourneyResult, 'ready' | 'note'> = {};
  /** The steps before this one were in an earlier result. */
  firstIndex = 0;
  private readonly screenshots: Screenshot[] = [];
  private screenshotBytes = 0;
  private readonly steps: StepResult[] = [];
  private readonly unsaved: string[] = [];
  private readonly failures: Failure[] = [];
  /** A failure is explained as late as can be, since the app's errors may come after it. */
  private unexplained?: { index: number; failure: StepFailure; picture?: string | false };

  constructor(
    private readonly state: RunState,
    private readonly people: People,
  ) {}

  get hasFailed(): boolean {
    return this.unexplained !== undefined || this.failures.length > 0;
  }

  get stepsTaken(): Step[] {
    return this.steps.filter(({ status }) => status === 'ok').map(({ step }) => step);
  }

  /** It is `skipped` until the caller says otherwise. */
  addStep(step: Step): StepResult {
    const result: StepResult = { index: this.steps.length, step, status: 'skipped', durationMs: 0 };
    this.steps.push(result);
    return result;
  }

  keepScreenshot(name: string, png: Buffer): void {
    this.screenshotBytes += png.length;
    if (this.screenshotBytes > LIMITS.screenshotBytes)
      throw new InvalidInputError(
        `The journey's screenshots pass the limit of ${LIMITS.screenshotBytes / 2 ** 20} MiB at number ${this.screenshots.length + 1}. Take fewer, use a smaller viewport, or split the journey.`,
      );
    this.screenshots.push({ name, data: png.toString('base64'), mimeType: 'image/png' });
  }

  /** `index` is -1 for what fails outside any step. */
  fail(index: number, failure: StepFailure): void {
    if (this.unexplained) return;
    this.unexplained = { index, failure };
    const result = this.steps[index];
    if (result) result.status = 'failed';
  }

  /** Under `strict`, some warnings of the latest step fail it. */
  applyStrict(): void {
    const violation = this.state.strict && this.state.observations.strictViolation();
    if (violation)
      this.fail(
        violation.index,
        new StepFailure(`no ${violation.kind} warning under strict`, violation.message),
      );
  }

  /** Call it before the page moves on from a failure. */
  async explainFailure(): Promise<void> {
    if (!this.unexplained) return;
    await this.takePicture();
    const { index, failure, picture } = this.unexplained;
    const { people } = this;
    const { setup, environment, observations, events } = this.state;
    const step = this.steps[index]?.step ?? { goto: setup.pageId ?? '' };
    const earlier = this.steps.slice(0, Math.max(index, 0)).map((result) => result.step);
    const leads = environment.trial ? undefined : await readLeads(people, environment, step, earlier);
    const notes = [this.opening.note, people.hasBegun ? people.current.note : undefined, people.userNote];
    const clues = [...notes.filter((note) => note !== undefined), ...observations.sinceLastAction()];
    const { valueSides, ...description } = describeFailure(failure, clues, environment.secrets, leads);
    const blockId = blockOfStep(step);
    const appIndex = blockId && environment.app.index();
    const blockLocation = appIndex && locateBlock(appIndex, environment.app.url, people.current.url, blockId);
    const explained: Failure = {
      index,
      step,
      ...description,
      ...(picture && { screenshot: picture }),
      ...(failure.images && { images: failure.images }),
      ...(blockLocation && { blockLocation }),
    };
    this.unexplained = undefined;
    this.failures.push(explained);
    await events.emit({ type: 'failure-explained', failure: explained, valueSides });
  }

  /** Tells of all since the last result. */
  async conclude(): Promise<JourneyResult> {
    const { setup, observations, baselines, stateWanted } = this.state;
    await this.takePicture();
    const state = await readFinalState(this.people, stateWanted);
    await this.people.flushNoticesOfOthers();
    // Reading the state has brought the last of the app's errors.
    if (!this.hasFailed) this.applyStrict();
    const warnings = observations.takeWarnings();
    await this.explainFailure();
    const [failure] = this.failures.splice(0);
    const unsaved = [...baselines.unsaved.splice(0), ...this.unsaved.splice(0)];
    warnings.push(...unsavedWarnings(unsaved, failure?.index ?? -1));
    const { firstIndex, opening } = this;
    const renumber = <T extends { index: number }>(told: T): T => ({
      ...told,
      index: Math.max(told.index - firstIndex, -1),
    });
    [this.firstIndex, this.opening, this.screenshotBytes] = [this.steps.length, {}, 0];
    return {
      pageId: setup.pageId ?? '',
      passed: !failure,
      steps: this.steps.slice(firstIndex).map(renumber),
      ...opening,
      ...(failure && { failure: renumber(failure) }),
      screenshots: this.screenshots.splice(0),
      ...state,
      ...(warnings.length > 0 && { warnings: warnings.map(renumber) }),
      ...(baselines.written.length > 0 && { baselinesWritten: baselines.written.splice(0) }),
    };
  }

  private async takePicture(): Promise<void> {
    if (!this.unexplained || this.state.environment.trial) return;
    const name = this.failures.length === 0 ? 'failure.png' : `failure-${this.failures.length + 1}.png`;
    this.unexplained.picture ??= await takeFailurePicture(
      this.people,
      join(this.state.artifactDirectory, name),
      this.unsaved,
    );
  }
}
