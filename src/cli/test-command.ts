import { Engine } from '../project/engine.js';
import type { Flags } from '../project/settings.js';
import { describeOutcome, describeSummary } from '../report/list.js';
import { describeStep, oneLine, painter } from '../report/text.js';
import { type Outcome, summarise } from '../suite/outcome.js';
import { runSuite } from '../suite/run-suite.js';
import { type Shard, selectJourneys, takeShard } from '../suite/select.js';
import { createLog, type LogLevel } from './log.js';
import { watchSignals } from './signals.js';

export interface TestFlags extends Flags {
  filter?: string[];
  shard?: Shard;
  logLevel: LogLevel;
}

/** Returns the exit code. */
export async function runTestCommand(
  paths: string[],
  { filter = [], shard, logLevel, ...flags }: TestFlags,
): Promise<number> {
  const log = createLog(logLevel);
  const paint = painter(process.stdout);
  const engine = new Engine(flags);
  const project = engine.project();
  const settings = project.settings();
  const {
    files: selected,
    emptyFiles,
    misses,
    directory,
  } = selectJourneys({
    workingDirectory: process.cwd(),
    configDirectory: project.directory,
    journeysDirectory: settings.journeysDirectory,
    paths,
    filters: filter,
  });
  for (const file of emptyFiles)
    log.print('warn', `${paint('yellow', 'SKIP')}  ${oneLine(file)}  (the file is empty)`);
  for (const miss of misses) log.complain(miss);
  const files = shard ? takeShard(selected, shard) : selected;
  if (selected.length === 0) {
    if (misses.length === 0) log.print('error', `No journeys found in ${oneLine(directory)}.`);
    return misses.length > 0 || settings.strict ? 1 : 0;
  }

  const { signal, exitCode } = watchSignals();
  const outcomes: Outcome[] = [];
  try {
    if (!flags.url && files.some(({ journeys }) => journeys.length > 0)) {
      const { url, source } = await project.ensureApp(signal);
      log.print(
        'info',
        paint('dim', `App: ${url} (${source === 'given' ? 'from the settings file' : source})`),
      );
    }
    await runSuite(project, files, {
      settings,
      signal,
      onStep: ({ index, step, status, durationMs }) =>
        log.print(
          'debug',
          paint('dim', `      step ${index}: ${oneLine(describeStep(step))} ${status} (${durationMs}ms)`),
        ),
      onOutcome(outcome) {
        outcomes.push(outcome);
        const warned = 'result' in outcome && outcome.result.warnings;
        log.print(
          outcome.status !== 'passed' ? 'error' : warned ? 'warn' : 'info',
          describeOutcome(outcome, paint),
        );
      },
    });
  } catch (error) {
    if (!signal.aborted) throw error;
    log.complain('Interrupted.');
  } finally {
    await engine.close();
  }
  const summary = summarise(outcomes);
  log.print('error', describeSummary(summary, paint));
  if (signal.aborted) return exitCode();
  if (outcomes.some(({ status }) => status === 'not-run')) return 2;
  return summary.failed > 0 || misses.length > 0 ? 1 : 0;
}
