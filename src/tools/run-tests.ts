import { LIMITS } from '../base/limits.js';
import { either, flag, list, name, object } from '../base/schema/schema.js';
import { clip } from '../base/text/wording.js';
import { describePosition, describeProblem } from '../base/yaml/source.js';
import { filesChangedSince } from '../project/git-changes.js';
import { describeAffected, takeAffected } from '../suite/affected.js';
import { type Outcome, summarise } from '../suite/outcome.js';
import { runSuite } from '../suite/run-suite.js';
import { selectForCaller } from './selection.js';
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
    changed: flag('Only those that uncommitted edits can affect'),
    strict: flag('Fail on app errors too'),
    directory,
  }),
  briefs: { directory: '' },
  async run(
    { filter = [], paths = [], tags = [], changed, strict, directory },
    { engine, signal, progress },
  ) {
    const project = engine.project(directory);
    const settings = project.settings();
    const selection = selectForCaller(project, {
      paths,
      filters: [filter].flat(),
      tags: [tags].flat(),
    });
    const affected = changed
      ? takeAffected(project, settings, selection, filesChangedSince(project.directory, 'HEAD'))
      : undefined;
    const { files } = affected ?? selection;
    if (files.length === 0 && affected?.touchesApp) await project.ensureApp(signal);
    let ended = 0;
    const { outcomes, app } = await runSuite(project, files, {
      settings: { ...settings, strict: strict ?? settings.strict },
      signal,
      listener(event) {
        if (event.type === 'step-ended') {
          const { name, steps } = event.loaded.journey;
          progress(`${name}: step ${event.result.index + 1} of ${steps.length}`);
        }
        if (event.type === 'journey-ended')
          progress(`${++ended}. ${event.outcome.name}: ${event.outcome.status}`);
      },
    });
    const note =
      selection.files.length === 0
        ? `No journeys found in ${selection.directory}.`
        : affected && describeAffected(affected, 'the edits');
    return { json: { summary: summarise(outcomes), ...fitResults(outcomes), app, note } };
  },
});
