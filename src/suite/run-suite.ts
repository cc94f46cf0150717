import { setMaxListeners } from 'node:events';
import type { App } from '../dev-server/app-server.js';
import { type JourneyFile, type LoadedJourney, secretsOf } from '../journey/load.js';
import type { CallName } from '../lowdefy/call-log.js';
import { pagesReached } from '../lowdefy/pages-reached.js';
import type { Project } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import type { RunListener } from '../runner/events.js';
import type { StepResult } from '../runner/result.js';
import { Visits } from '../runner/visits.js';
import type { Step } from '../steps/index.js';
import { CoverageCollector } from './coverage.js';
import { headOf, invalidOutcome, isFailure, type Outcome } from './outcome.js';
import { ReachRecord } from './reach-record.js';
import type { Coverage } from './report-types.js';
import { type LoadedOptions, runLoaded } from './run-loaded.js';

export type SuiteEvent =
  | { type: 'journey-started'; loaded: LoadedJourney }
  | { type: 'step-ended'; loaded: LoadedJourney; result: StepResult }
  /** Every journey gets one, also when the suite is cut short. An invalid file gets one with no `loaded`. */
  | { type: 'journey-ended'; loaded?: LoadedJourney; outcome: Outcome };

export interface SuiteOptions extends Pick<LoadedOptions, 'film'> {
  settings: Settings;
  signal: AbortSignal;
  repeat?: number;
  /** Start no journey after one has failed. */
  bail?: boolean;
  listener?(event: SuiteEvent): void;
}

export interface SuiteRun {
  /** In the order in which they ended. */
  outcomes: Outcome[];
  /** What the last journey ran against. */
  app?: App;
  /** With the `coverage` setting. */
  coverage?: Coverage;
}

/** A check that a request was not called fails when no page defines it any more. */
const uncalledIn = (step: Step): CallName[] =>
  'expect' in step && 'calls' in step.expect && step.expect.calls.count === 0 ? [step.expect.calls] : [];

async function runRepeatedly(
  project: Project,
  loaded: LoadedJourney,
  options: LoadedOptions,
  repeat: number,
): Promise<Outcome> {
  const runs = [await runLoaded(project, loaded, options)];
  try {
    while (!loaded.journey.deprecated && runs.length < repeat)
      runs.push(await runLoaded(project, loaded, options, runs.length + 1));
  } catch (error) {
    // A failure that was seen outlives an interruption.
    if (!options.signal?.aborted || !runs.some(isFailure)) throw error;
  }
  const shown =
    runs.find(({ status }) => status === 'failed') ?? runs.find(isFailure) ?? (runs[0] as Outcome);
  if (runs.length === 1) return shown;
  const passed = runs.filter(({ status }) => status === 'passed').length;
  const counted = { ...shown, runs: { passed, total: runs.length } };
  return counted.status === 'failed' && passed > 0 ? { ...counted, status: 'flaky' } : counted;
}

/** Rejects when it is interrupted or nothing can run, after the listener has had an outcome for every journey. */
export async function runSuite(
  project: Project,
  files: JourneyFile[],
  options: SuiteOptions,
): Promise<SuiteRun> {
  const { settings, signal, film, repeat = 1, bail = false, listener } = options;
  const index = settings.coverage ? project.requireAppIndex() : undefined;
  const collector = new CoverageCollector();
  const secrets = secretsOf(files);
  const outcomes: Outcome[] = [];
  const errors: unknown[] = [];
  const unfinished = new Set(files.flatMap(({ journeys }) => journeys));
  const fileOf = new Map(files.flatMap((file) => file.journeys.map((loaded) => [loaded, file])));
  for (const { path } of files) project.journeyFiles.add(path);
  const config = unfinished.size > 0 ? project.appIndex(settings) : undefined;
  const record = config && new ReachRecord(project, settings, config);
  let stopping = false;

  function report(outcome: Outcome, loaded?: LoadedJourney): void {
    stopping ||= bail && isFailure(outcome);
    outcomes.push(outcome);
    listener?.({ type: 'journey-ended', loaded, outcome });
  }

  async function runOne(loaded: LoadedJourney): Promise<void> {
    const passOn: RunListener = (event) =>
      event.type === 'step-ended' && listener?.({ type: 'step-ended', loaded, result: event.result });
    const visits = new Visits();
    const listeners = [passOn, ...(index ? [collector.listener] : []), ...(record ? [visits.listener] : [])];
    listener?.({ type: 'journey-started', loaded });
    const outcome = await runRepeatedly(
      project,
      loaded,
      { settings, signal, secrets, film, listeners, suite: options },
      repeat,
    );
    const url = outcome.status === 'passed' ? outcome.result.app?.url : undefined;
    const pages =
      config && url !== undefined
        ? pagesReached(config, url, visits.all(url), loaded.journey.steps.flatMap(uncalledIn))
        : undefined;
    record?.note(fileOf.get(loaded) as JourneyFile, loaded, pages);
    report(outcome, loaded);
    unfinished.delete(loaded);
  }

  async function work(waiting: Iterator<LoadedJourney>): Promise<void> {
    for (let next = waiting.next(); !next.done && !stopping; next = waiting.next()) {
      await runOne(next.value).catch((error) => {
        stopping = true;
        errors.push(error);
      });
    }
  }

  for (const file of files) {
    const invalid = invalidOutcome(file);
    if (invalid) report(invalid);
  }
  setMaxListeners(0, signal);
  // Those with data come last, so that the app is started on another database only once.
  const hasData = ({ journey }: LoadedJourney): number => Number(journey.data !== undefined);
  const waiting = [...unfinished].sort((one, other) => hasData(one) - hasData(other)).values();
  await Promise.all(Array.from({ length: settings.concurrency ?? 1 }, () => work(waiting)));
  // Without the record, `--changed` only runs more.
  await record?.save().catch(() => {});
  for (const loaded of unfinished)
    report(
      { ...headOf(loaded), status: 'skipped', reason: 'the run ended before it', cutShort: true },
      loaded,
    );
  if (errors.length > 0) throw errors[0];
  const app = outcomes
    .map((outcome) => ('result' in outcome ? outcome.result.app : undefined))
    .findLast(Boolean);
  return { outcomes, app, coverage: index && collector.coverageOf(index, app?.url) };
}
