import { setMaxListeners } from 'node:events';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import type { Project } from '../project/project.js';
import { headOf, invalidOutcome, isFailure, type Outcome } from './outcome.js';
import { type LoadedOptions, runLoaded } from './run-loaded.js';

export interface SuiteOptions extends Omit<LoadedOptions, 'secrets'> {
  signal: AbortSignal;
  repeat?: number;
  /** Start no journey after one has failed. */
  bail?: boolean;
  onStart?(loaded: LoadedJourney): void;
  /** Every journey gets one, also when the run is cut short. */
  onOutcome(outcome: Outcome): void;
}

export const CUT_SHORT = 'the run ended before it';

async function runRepeatedly(
  project: Project,
  loaded: LoadedJourney,
  options: SuiteOptions & LoadedOptions,
): Promise<Outcome> {
  const runs = [await runLoaded(project, loaded, options)];
  try {
    while (!loaded.journey.deprecated && runs.length < (options.repeat ?? 1))
      runs.push(await runLoaded(project, loaded, options, runs.length + 1));
  } catch (error) {
    // A failure that was seen outlives an interruption.
    if (!options.signal.aborted || !runs.some(isFailure)) throw error;
  }
  const shown =
    runs.find(({ status }) => status === 'failed') ?? runs.find(isFailure) ?? (runs[0] as Outcome);
  if (runs.length === 1) return shown;
  const passed = runs.filter(({ status }) => status === 'passed').length;
  const counted = { ...shown, runs: { passed, total: runs.length } };
  return counted.status === 'failed' && passed > 0 ? { ...counted, status: 'flaky' } : counted;
}

export async function runSuite(project: Project, files: JourneyFile[], options: SuiteOptions): Promise<void> {
  let stopping = false;
  const report = (outcome: Outcome): void => {
    stopping ||= options.bail === true && isFailure(outcome);
    options.onOutcome(outcome);
  };
  for (const file of files) {
    project.journeyFiles.add(file.path);
    const invalid = invalidOutcome(file);
    if (invalid) report(invalid);
  }
  const unfinished = new Set(files.flatMap(({ journeys }) => journeys));
  // One journey may put a secret where another sees it.
  const secrets = [...new Set(files.flatMap((file) => file.secrets))];
  const errors: unknown[] = [];
  const work = async (waiting: Iterator<LoadedJourney>): Promise<void> => {
    for (let next = waiting.next(); !next.done && !stopping; next = waiting.next()) {
      try {
        options.onStart?.(next.value);
        report(await runRepeatedly(project, next.value, { ...options, secrets }));
        unfinished.delete(next.value);
      } catch (error) {
        stopping = true;
        errors.push(error);
      }
    }
  };
  setMaxListeners(0, options.signal);
  const waiting = [...unfinished].values();
  await Promise.all(Array.from({ length: options.settings.concurrency ?? 1 }, () => work(waiting)));
  for (const loaded of unfinished) report({ ...headOf(loaded), status: 'skipped', reason: CUT_SHORT });
  if (errors.length > 0) throw errors[0];
}
