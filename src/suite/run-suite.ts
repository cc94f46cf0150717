import { join } from 'node:path';
import { fileName, writeArtifact } from '../capture/artifacts.js';
import { CannotRunError, NothingCanRunError } from '../errors.js';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import type { Screenshot } from '../runner/result.js';
import { type RunOptions, runJourney } from '../runner/run-journey.js';
import { messageOf } from '../text/wording.js';
import type { Outcome, SavedScreenshot } from './outcome.js';

export interface SuiteOptions extends Omit<RunOptions, 'artifactDirectory'> {
  output: string;
  onOutcome(outcome: Outcome): void;
}

async function saveScreenshots(screenshots: Screenshot[], directory: string): Promise<SavedScreenshot[]> {
  const saved = screenshots.map(async ({ name, data }, index) => {
    const path = join(directory, `${index + 1}-${fileName(name)}.png`);
    await writeArtifact(path, Buffer.from(data, 'base64')).catch((error) => {
      throw new CannotRunError(`The screenshot ${path} cannot be written: ${messageOf(error)}.`);
    });
    return { name, path };
  });
  return Promise.all(saved);
}

async function runLoaded(
  { journey, at, stepPositions }: LoadedJourney,
  options: SuiteOptions,
): Promise<Outcome> {
  const start = performance.now();
  const head = (): { name: string; at: typeof at; durationMs: number } => ({
    name: journey.name,
    at,
    durationMs: Math.round(performance.now() - start),
  });
  const artifactDirectory = join(
    options.output,
    'artifacts',
    fileName(journey.name, `${at.file} ${at.line} ${journey.name}`),
  );
  try {
    const { screenshots, ...result } = await runJourney(journey, { ...options, artifactDirectory });
    const failedAt = result.failure && (stepPositions[result.failure.index] ?? at);
    const status = result.passed ? 'passed' : 'failed';
    return {
      ...head(),
      status,
      result,
      screenshots: await saveScreenshots(screenshots, artifactDirectory),
      failedAt,
    };
  } catch (error) {
    // With no browser or no app, every other journey would only say the same.
    if (!(error instanceof CannotRunError) || error instanceof NothingCanRunError) throw error;
    return { ...head(), status: 'not-run', reason: error.message };
  }
}

export async function runSuite(files: JourneyFile[], options: SuiteOptions): Promise<void> {
  for (const { file, invalid } of files) {
    const problems = invalid.flatMap((journey) => journey.problems);
    if (problems[0])
      options.onOutcome({ name: file, at: problems[0].at, durationMs: 0, status: 'invalid', problems });
  }
  for (const journey of files.flatMap(({ journeys }) => journeys))
    options.onOutcome(await runLoaded(journey, options));
}
