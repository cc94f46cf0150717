import { describeStep } from '../journey/describe-step.js';
import type { LoadedJourney } from '../journey/load.js';
import type { ReporterName } from '../project/settings.js';
import { annotationsOf } from '../report/github.js';
import { describeOutcome, detailLines, warningLines } from '../report/list.js';
import { oneLine, painter } from '../report/text.js';
import type { StepResult } from '../runner/result.js';
import { isFailure, type Outcome } from '../suite/outcome.js';
import { CUT_SHORT } from '../suite/run-suite.js';
import { createLog, type Log, type LogLevel } from './log.js';
import { Progress } from './progress.js';

/** What a run prints as it goes. */
export class Terminal {
  readonly paint = painter(process.stdout);
  private readonly progress = new Progress(process.stdout, this.paint);
  private readonly log: Log;
  private readonly running = new Map<string, string>();
  private done = 0;
  private failed = 0;

  constructor(
    level: LogLevel,
    private readonly reporters: ReporterName[],
    private readonly total = 0,
  ) {
    this.log = createLog(level);
  }

  print(level: LogLevel, text: string): void {
    this.progress.hide();
    this.log.print(level, text);
  }

  complain(text: string): void {
    this.progress.hide();
    this.log.complain(text);
  }

  busy(text: string): void {
    this.progress.show(text);
  }

  rest(): void {
    this.progress.hide();
  }

  started({ journey }: LoadedJourney): void {
    this.update(journey.name, journey.name);
  }

  stepped(
    { index, step, status, durationMs }: StepResult,
    { journey: { name, steps } }: LoadedJourney,
  ): void {
    if (this.log.shows('debug'))
      this.print(
        'debug',
        this.paint('dim', `      step ${index}: ${oneLine(describeStep(step))} ${status} (${durationMs}ms)`),
      );
    this.update(name, `${name} (${index + 1}/${steps.length})`);
  }

  ended(outcome: Outcome): void {
    this.done += 1;
    this.failed += Number(isFailure(outcome));
    this.running.delete(outcome.name);
    if ('reason' in outcome && outcome.reason === CUT_SHORT) return;
    const remarkable =
      outcome.status === 'skipped' || warningLines(outcome).length + detailLines(outcome).length > 0;
    // Failures are printed whatever the reporters are.
    if (isFailure(outcome)) this.print('error', describeOutcome(outcome, this.paint));
    else if (this.reporters.includes('list'))
      this.print(remarkable ? 'warn' : 'info', describeOutcome(outcome, this.paint));
    if (this.reporters.includes('github'))
      for (const line of annotationsOf(outcome)) this.print('error', line);
  }

  private update(name: string, text: string): void {
    this.running.set(name, text);
    this.busy(
      `${this.done}/${this.total}${this.failed > 0 ? `, ${this.failed} failed` : ''}  ${[...this.running.values()].join(' · ')}`,
    );
  }
}
