/** The record behind `--last-failed`. */
import { existsSync, readFileSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { writeArtifact } from '../capture/artifacts.js';
import { InvalidInputError } from '../errors.js';
import type { JourneyFile } from '../journey/load.js';
import { assertValid } from '../journey/validate.js';
import { list, name, object, whole } from '../steps/schema.js';
import { messageOf } from '../text/wording.js';
import { isFailure, type Outcome } from './outcome.js';
import { CUT_SHORT } from './run-suite.js';

export const LAST_RUN_FILE = 'last-run.json';

const record = object(
  {
    generator: name(''),
    formatVersion: whole('', 1, 1),
    failed: list(object({ file: name(''), name: name('') }, ['file'])),
  },
  ['failed'],
);

/** Remembers what failed, and what a run that was cut short did not get to. */
export function saveLastRun(output: string, outcomes: Outcome[]): Promise<void> {
  const failed = outcomes
    .filter((outcome) => isFailure(outcome) || ('reason' in outcome && outcome.reason === CUT_SHORT))
    .map(({ at, name, status }) => ({
      file: relative(output, resolve(at.file)),
      name: status === 'invalid' ? undefined : name,
    }));
  return writeArtifact(
    join(output, LAST_RUN_FILE),
    JSON.stringify({ generator: 'lowdefy-journeys', formatVersion: 1, failed }),
  );
}

function readFailed(path: string): { file: string; name?: string }[] {
  try {
    const saved: unknown = JSON.parse(readFileSync(path, 'utf8'));
    assertValid(record, saved);
    return saved.failed;
  } catch (error) {
    throw new InvalidInputError(
      `${path} cannot be read (${messageOf(error)}). Run once without --last-failed.`,
    );
  }
}

/** Adds to `misses` when there is no record, or what it names is gone. */
export function takeLastFailed(files: JourneyFile[], output: string, misses: string[]): JourneyFile[] {
  const path = join(output, LAST_RUN_FILE);
  if (!existsSync(path)) {
    misses.push(`No earlier run is recorded in ${output}, so --last-failed selects nothing.`);
    return [];
  }
  const failed = readFailed(path);
  const taken = files.flatMap((file) => {
    const names = failed
      .filter((entry) => resolve(output, entry.file) === file.path)
      .map((entry) => entry.name);
    if (names.length === 0) return [];
    const journeys = file.journeys.filter(({ journey }) => names.includes(journey.name));
    // A file that was invalid, or in which a failed journey has been renamed, runs whole.
    return journeys.length >= names.length ? { ...file, journeys } : file;
  });
  if (taken.length === 0 && failed.length > 0)
    misses.push('The journeys that failed in the last run are not among those selected.');
  return taken;
}
