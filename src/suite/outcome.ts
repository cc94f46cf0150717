import type { SavedScreenshot } from '../capture/artifacts.js';
import type { JourneyFile } from '../journey/load.js';
import type { FileProblem, Position } from '../journey/source.js';
import type { JourneyResult } from '../runner/result.js';

/** How one journey of a suite ended. An invalid file counts as one journey. */
export type Outcome = { name: string; at: Position; stepCount: number; durationMs: number } & (
  | {
      status: 'passed' | 'failed';
      result: Omit<JourneyResult, 'screenshots'>;
      screenshots: SavedScreenshot[];
      failedAt?: Position;
    }
  | { status: 'invalid'; problems: FileProblem[] }
  | { status: 'not-run'; reason: string }
);

export function invalidOutcome({ file, invalid }: JourneyFile): Outcome | undefined {
  const problems = invalid.flatMap((journey) => journey.problems);
  return (
    problems[0] && {
      name: file,
      at: problems[0].at,
      stepCount: 0,
      durationMs: 0,
      status: 'invalid',
      problems,
    }
  );
}

export interface Summary {
  total: number;
  passed: number;
  failed: number;
}

export function summarise(outcomes: Outcome[]): Summary {
  const passed = outcomes.filter(({ status }) => status === 'passed').length;
  return { total: outcomes.length, passed, failed: outcomes.length - passed };
}
