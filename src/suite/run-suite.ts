import { setMaxListeners } from 'node:events';
import { join } from 'node:path';
import { fileName, saveScreenshots } from '../capture/artifacts.js';
import { CannotRunError, NothingCanRunError } from '../errors.js';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import type { Project, Request } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import type { Outcome } from './outcome.js';

export interface SuiteOptions extends Pick<Request, 'onStep'> {
  settings: Settings;
  signal: AbortSignal;
  onOutcome(outcome: Outcome): void;
}

async function runLoaded(
  project: Project,
  { journey, at, stepPositions }: LoadedJourney,
  options: SuiteOptions,
): Promise<Outcome> {
  const { settings, signal, onStep } = options;
  const start = performance.now();
  const head = { name: journey.name, at, stepCount: journey.steps.length };
  const elapsed = (): number => Math.round(performance.now() - start);
  const artifactDirectory = join(
    settings.output,
    'artifacts',
    fileName(journey.name, `${at.file} ${at.line} ${journey.name}`),
  );
  try {
    const { screenshots, ...result } = await project.run(journey, {
      settings,
      signal,
      onStep,
      artifactDirectory,
    });
    return {
      ...head,
      durationMs: elapsed(),
      status: result.passed ? 'passed' : 'failed',
      result,
      screenshots: await saveScreenshots(screenshots, artifactDirectory),
      failedAt: result.failure && (stepPositions[result.failure.index] ?? at),
    };
  } catch (error) {
    // With no browser or no app, every other journey would only say the same.
    if (!(error instanceof CannotRunError) || error instanceof NothingCanRunError || signal.aborted)
      throw error;
    return { ...head, durationMs: elapsed(), status: 'not-run', reason: error.message };
  }
}

export async function runSuite(project: Project, files: JourneyFile[], options: SuiteOptions): Promise<void> {
  for (const { file, path, invalid } of files) {
    project.journeyFiles.add(path);
    const problems = invalid.flatMap((journey) => journey.problems);
    if (problems[0])
      options.onOutcome({
        name: file,
        at: problems[0].at,
        stepCount: 0,
        durationMs: 0,
        status: 'invalid',
        problems,
      });
  }
  const waiting = files.flatMap(({ journeys }) => journeys).reverse();
  const workers = options.settings.concurrency ?? 1;
  setMaxListeners(0, options.signal);
  const work = async (): Promise<void> => {
    try {
      for (let next = waiting.pop(); next; next = waiting.pop())
        options.onOutcome(await runLoaded(project, next, options));
    } finally {
      waiting.length = 0;
    }
  };
  const stopped = (await Promise.allSettled(Array.from({ length: workers }, work))).find(
    (worker) => worker.status === 'rejected',
  );
  if (stopped) throw stopped.reason;
}
