import { randomBytes } from 'node:crypto';
import { InvalidInputError, OutdatedError } from '../base/errors.js';
import { pathFrom } from '../base/paths.js';
import { firstLine, messageOf, quote } from '../base/text/wording.js';
import { changedBetween } from '../dev-server/sources.js';
import { readMoreSteps } from '../journey/more-steps.js';
import type { Journey } from '../journey/schema.js';
import type { JourneyResult } from '../runner/result.js';
import { takeSteps } from '../runner/run-journey.js';
import type { Step } from '../steps/index.js';
import { requireDataSet } from './journey-data.js';
import type { Lease } from './lease.js';
import type { MaskedRun } from './masked-run.js';
import { assertNamesExist } from './named-files.js';
import type { Project, RunRequest } from './project.js';
import type { Settings } from './settings.js';

export interface LiveCall extends Pick<RunRequest, 'signal' | 'artifactDirectory' | 'listeners'> {
  /** False ends the journey after this call. */
  keep?: boolean;
}

/** What is done with the run once the steps are over, before the result is made. */
export type AfterSteps = (run: MaskedRun) => Promise<void>;

interface Opened {
  run: MaskedRun;
  lease: Lease;
  settings: Settings;
  /** The app as it was then. */
  server: unknown;
  sources: Map<string, string>;
}

export const endedError = (id: string, reason: string): InvalidInputError =>
  new InvalidInputError(
    `The live journey ${quote(id)} has ended: ${reason}. Start another, with "keep": true.`,
  );

/** A journey whose tabs stay open from one call to the next. */
export class LiveJourney {
  readonly id = randomBytes(4).toString('hex');
  /** Its keys, and the steps that have passed. */
  readonly soFar: Journey;
  isBusy = false;
  whyEnded?: string;
  /** The longest that a call has asked for, where that is more than the journey's own. A replay needs it. */
  longestTimeout?: number;
  private opened?: Opened;

  constructor(
    readonly project: Project,
    setup: Omit<Journey, 'steps'>,
    /** Called when it has ended, and after each call that it outlives. */
    private readonly onRest: (live: LiveJourney) => void,
  ) {
    this.soFar = { ...setup, steps: [] };
  }

  start(steps: Step[], call: LiveCall): Promise<JourneyResult> {
    return this.inCall(async () => {
      const { project } = this;
      const { steps: _, ...setup } = this.soFar;
      const settings = project.settings();
      const request = {
        signal: call.signal,
        artifactDirectory: call.artifactDirectory,
        settings,
        isLive: true,
      };
      const { run, lease } = await project.openWithLease(setup, request, steps);
      const server = project.server.identity(settings.url);
      this.opened = { run, lease, settings, server, sources: project.sourceVersions(settings) };
      return this.take(run, steps, call);
    });
  }

  /** `given` is checked here. Bad input leaves the journey as it was. */
  async resume(given: unknown, call: LiveCall, afterSteps?: AfterSteps): Promise<JourneyResult> {
    this.assertFree();
    const { project } = this;
    const { run, lease, settings } = this.opened as Opened;
    const more = readMoreSteps(given, this.soFar);
    assertNamesExist(project, { steps: more.steps }, settings);
    requireDataSet({ ...this.soFar, steps: [...this.soFar.steps, ...more.steps] }, project.directory, () =>
      project.appIndex(settings),
    );
    return this.inCall(async () => {
      this.assertSameApp();
      await lease.take(call.signal);
      // Its turn may have been long in coming.
      if (this.whyEnded !== undefined) {
        await lease.release();
        throw endedError(this.id, this.whyEnded);
      }
      if (project.server.identity(settings.url) !== this.opened?.server) this.assertSameApp();
      const artifactDirectory = call.artifactDirectory ?? project.newArtifactDirectory(settings);
      await run.resume({ ...more, planned: more.steps, artifactDirectory });
      if ((more.timeout ?? 0) > (this.longestTimeout ?? this.soFar.timeout ?? settings.timeout))
        this.longestTimeout = more.timeout;
      return this.take(run, more.steps, call, afterSteps);
    });
  }

  assertFree(): void {
    if (this.whyEnded !== undefined) throw endedError(this.id, this.whyEnded);
    if (this.isBusy)
      throw new InvalidInputError(
        `The live journey ${quote(this.id)} is busy with another call. Send this one when that has been answered.`,
      );
  }

  async end(reason: string): Promise<void> {
    if (this.whyEnded !== undefined) return;
    const { opened } = this;
    [this.whyEnded, this.opened] = [reason, undefined];
    this.onRest(this);
    await opened?.run.close().finally(() => opened.lease.release());
  }

  private async inCall(work: () => Promise<JourneyResult>): Promise<JourneyResult> {
    this.isBusy = true;
    try {
      return await work();
    } catch (error) {
      const isOutdated = error instanceof OutdatedError;
      await this.end(isOutdated ? error.message : `a call had no verdict (${firstLine(messageOf(error))})`);
      throw isOutdated ? endedError(this.id, error.message) : error;
    } finally {
      await this.opened?.lease.release();
      this.isBusy = false;
      if (this.whyEnded === undefined) this.onRest(this);
    }
  }

  private async take(
    run: MaskedRun,
    steps: Step[],
    { keep = true, listeners = [] }: LiveCall,
    afterSteps?: AfterSteps,
  ): Promise<JourneyResult> {
    const stops = listeners.map((listener) => run.on(listener));
    try {
      const skipped = await takeSteps(run, steps);
      await afterSteps?.(run);
      const result = await (keep ? run.pause(skipped) : run.finish(skipped));
      this.soFar.steps.push(...steps.filter((_, index) => result.steps[index]?.status === 'ok'));
      if (keep && run.canGoOn) return { ...result, live: this.id };
      await this.end(keep ? 'it had no page to go on with' : 'a call had "keep": false');
      const note = 'The journey was not kept, since it has no page to go on with.';
      return keep ? { ...result, note: [result.note, note].filter(Boolean).join(' ') } : result;
    } finally {
      for (const stop of stops) stop();
    }
  }

  private assertSameApp(): void {
    const { project } = this;
    const { settings, server, sources } = this.opened as Opened;
    const [edited] = changedBetween(sources, project.sourceVersions(settings));
    if (edited)
      throw new OutdatedError(
        `the app was edited and is rebuilt (${pathFrom(project.directory, edited)}), so its tabs are out of date`,
      );
    if (project.server.identity(settings.url) !== server)
      throw new OutdatedError("the app's server was stopped, or rebuilt and started again");
  }
}
