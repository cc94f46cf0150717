import { resolve } from 'node:path';
import { BrowserHost } from '../browser/browser-host.js';
import { CannotRunError } from '../errors.js';
import { mailPortSetting } from '../mail/mail-port.js';
import { PostOffice } from '../mail/post-office.js';
import { describeOutcome, describeSummary } from '../report/list.js';
import { describeStep, oneLine, painter } from '../report/text.js';
import { type Outcome, summarise } from '../suite/outcome.js';
import { runSuite } from '../suite/run-suite.js';
import { selectJourneys } from '../suite/select.js';
import { createLog, type LogLevel } from './log.js';
import { watchSignals } from './signals.js';

export interface TestFlags {
  url?: string;
  filter?: string[];
  strict?: boolean;
  timeout: number;
  browser?: string;
  journeysDirectory?: string;
  configDirectory: string;
  logLevel: LogLevel;
}

/** Returns the exit code. */
export async function runTestCommand(paths: string[], flags: TestFlags): Promise<number> {
  const log = createLog(flags.logLevel);
  const paint = painter(process.stdout);
  const configDirectory = resolve(flags.configDirectory);
  const { files, emptyFiles, misses, directory } = selectJourneys({
    workingDirectory: process.cwd(),
    configDirectory,
    journeysDirectory: flags.journeysDirectory && resolve(flags.journeysDirectory),
    paths,
    filters: flags.filter ?? [],
  });
  for (const file of emptyFiles)
    log.print('warn', `${paint('yellow', 'SKIP')}  ${oneLine(file)}  (the file is empty)`);
  for (const miss of misses) log.complain(miss);
  if (files.length === 0) {
    if (misses.length === 0) log.print('error', `No journeys found in ${oneLine(directory)}.`);
    return misses.length > 0 || flags.strict ? 1 : 0;
  }
  if (!flags.url) throw new CannotRunError('Give the address of the running app with --url.');

  const interruption = watchSignals();
  const host = new BrowserHost({ browser: flags.browser, blockSelector: '[id="bl-{id}"]' });
  const outcomes: Outcome[] = [];
  try {
    await runSuite(files, {
      host,
      postOffice: new PostOffice(mailPortSetting(configDirectory), configDirectory),
      url: flags.url,
      userCookie: 'plain',
      timeout: flags.timeout,
      strict: flags.strict ?? false,
      output: resolve(configDirectory, '.lowdefy/journeys'),
      signal: interruption.signal,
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
    if (!interruption.signal.aborted) throw error;
    log.complain('Interrupted.');
  } finally {
    await host.close();
  }
  const summary = summarise(outcomes);
  log.print('error', describeSummary(summary, paint));
  if (interruption.signal.aborted) return interruption.exitCode();
  if (outcomes.some(({ status }) => status === 'not-run')) return 2;
  return summary.failed > 0 || misses.length > 0 ? 1 : 0;
}
