import { existsSync, realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { InvalidInputError } from '../errors.js';
import { describePosition, describeProblem } from '../journey/source.js';
import { LIMITS } from '../limits.js';
import { isInside } from '../paths.js';
import { checkoutRoot } from '../project/checkouts.js';
import { either, flag, list, name, object } from '../steps/schema.js';
import { type Outcome, summarise } from '../suite/outcome.js';
import { runSuite } from '../suite/run-suite.js';
import { selectJourneys } from '../suite/select.js';
import { clip, quote } from '../text/wording.js';
import { defineTool, directory } from './tool.js';

function describe(outcome: Outcome): object {
  const { name, at, stepCount, durationMs } = outcome;
  const head = { name, filePath: at.file, passed: outcome.status === 'passed', stepCount, durationMs };
  if (outcome.status === 'skipped') return { ...head, skipped: outcome.reason };
  if ('reason' in outcome) return { ...head, failure: { message: outcome.reason } };
  if (outcome.status === 'invalid') {
    const lines = outcome.problems.map(describeProblem);
    return { ...head, failure: { message: clip(lines.join('\n'), 3000) } };
  }
  const { failure, warnings } = outcome.result;
  return {
    ...head,
    failure: failure && { ...failure, location: describePosition(outcome.failedAt ?? at) },
    warnings,
  };
}

/** Within the size of an answer, failures are kept before passes. */
function fitResults(outcomes: Outcome[]): { results: object[]; resultsNote?: string } {
  const kept = new Set<Outcome>();
  let room = LIMITS.answerCharacters;
  for (const outcome of outcomes.toSorted(
    (a, b) => Number(a.status === 'passed') - Number(b.status === 'passed'),
  )) {
    room -= JSON.stringify(describe(outcome)).length;
    if (room >= 0) kept.add(outcome);
  }
  const leftOut = outcomes.length - kept.size;
  const results = outcomes.filter((outcome) => kept.has(outcome)).map(describe);
  return leftOut > 0
    ? {
        results,
        resultsNote: `${leftOut} results are left out, passes first. Narrow the run with filter or paths.`,
      }
    : { results };
}

export const runTests = defineTool({
  name: 'lowdefy_run_tests',
  description: 'Run the journey files in tests/journeys, and get a summary and each failure.',
  effect: 'runs',
  schema: object({
    filter: either(name('Part of a journey name'), list(name(''))),
    paths: list(name(''), { description: 'Files or folders' }),
    tags: either(name('Any of these'), list(name(''))),
    strict: flag('Fail on app errors too'),
    directory,
  }),
  async run({ filter = [], paths = [], tags = [], strict, directory }, { engine, signal, progress }) {
    const project = engine.project(directory);
    const settings = project.settings();
    for (const path of paths) {
      const full = resolve(project.directory, path);
      const real = existsSync(full) ? realpathSync(full) : full;
      if (
        ![checkoutRoot(project.directory), settings.journeysDirectory].some(
          (root) => root && isInside(root, real),
        )
      ) {
        throw new InvalidInputError(`The path ${quote(path)} is outside this checkout.`);
      }
    }
    const {
      files,
      misses,
      directory: searched,
    } = selectJourneys({
      workingDirectory: project.directory,
      configDirectory: project.directory,
      journeysDirectory: settings.journeysDirectory,
      paths,
      filters: [filter].flat(),
      tags: [tags].flat(),
    });
    if (misses.length > 0) throw new InvalidInputError(misses.join('\n'));
    const outcomes: Outcome[] = [];
    await runSuite(project, files, {
      settings: { ...settings, strict: strict ?? settings.strict },
      signal,
      onOutcome: (outcome) => progress(`${outcomes.push(outcome)}. ${outcome.name}: ${outcome.status}`),
    });
    const app = outcomes
      .map((outcome) => ('result' in outcome ? outcome.result.app : undefined))
      .findLast(Boolean);
    const note = files.length === 0 ? `No journeys found in ${searched}.` : undefined;
    return { json: { summary: summarise(outcomes), ...fitResults(outcomes), app, note } };
  },
});
