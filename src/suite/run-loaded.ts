import { join } from 'node:path';
import { fileName, saveScreenshots } from '../capture/artifacts.js';
import { CannotRunError, NothingCanRunError } from '../errors.js';
import type { LoadedJourney } from '../journey/load.js';
import type { Project, Request } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import type { Outcome } from './outcome.js';

export interface LoadedOptions extends Pick<Request, 'onStep' | 'signal'> {
  settings: Settings;
}

/** Runs one journey of a file, and puts its pictures on disk. */
export async function runLoaded(
  project: Project,
  { journey, at, stepPositions }: LoadedJourney,
  options: LoadedOptions,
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
    if (!(error instanceof CannotRunError) || error instanceof NothingCanRunError || signal?.aborted)
      throw error;
    return { ...head, durationMs: elapsed(), status: 'not-run', reason: error.message };
  }
}
