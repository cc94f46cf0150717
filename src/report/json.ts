import { pathFrom } from '../base/paths.js';
import { type Outcome, summarise } from '../suite/outcome.js';
import { GENERATOR, type HtmlReport } from './run-report.js';

/** Paths start from the output folder, so that it can be moved. */
function describe(outcome: Outcome, output: string): object {
  const { name, at, status, stepCount, durationMs, runs, tags } = outcome;
  const head = {
    name,
    filePath: at.file,
    line: at.line,
    column: at.column,
    status,
    passed: status === 'passed',
    stepCount,
    durationMs,
    runs,
    tags,
  };
  if ('reason' in outcome) return { ...head, reason: outcome.reason };
  if ('problems' in outcome)
    return { ...head, problems: outcome.problems.map(({ message, at }) => ({ message, ...at })) };
  const { result, failedAt, screenshots, traces } = outcome;
  const { failure } = result;
  const near = (path: string): string => pathFrom(output, path);
  return {
    ...head,
    ...result,
    failure: failure && {
      ...failure,
      at: failedAt,
      screenshot: failure.screenshot && near(failure.screenshot),
      images:
        failure.images &&
        Object.fromEntries(Object.entries(failure.images).map(([kind, path]) => [kind, near(path)])),
    },
    screenshots: screenshots.map(({ name, path }) => ({ name, path: near(path) })),
    traces: traces?.map(near),
  };
}

export function renderJson(
  { outcomes, pages: _, exploration: __, ...run }: HtmlReport,
  output: string,
): string {
  const results = outcomes.map((outcome) => describe(outcome, output));
  return `${JSON.stringify({ generator: GENERATOR, formatVersion: 1, ...run, summary: summarise(outcomes), results }, null, 2)}\n`;
}
