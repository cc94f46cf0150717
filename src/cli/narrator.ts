import { messageOf } from '../base/text/wording.js';
import type { Flags } from '../project/settings.js';
import { nearPath } from '../report/list.js';
import { oneLine, painter } from '../report/text.js';
import { createLog, type Log, type LogLevel } from './log.js';
import { Progress } from './progress.js';

const PLAIN_PROGRESS_EVERY_MS = 10_000;

/** What a long command says as it goes. That goes to standard error, so that the result has standard output to itself. */
export class Narrator {
  private readonly progress = new Progress(process.stderr, painter(process.stderr));
  private readonly log: Log;
  private toldAt = -Infinity;

  constructor(level: LogLevel) {
    this.log = createLog(level);
  }

  /** A log gets a line now and then, in place of the one that a terminal redraws. */
  showProgress(text: string): void {
    if (this.log.shows('debug')) this.say(oneLine(text));
    else if (process.stderr.isTTY) this.progress.show(text);
    else if (performance.now() - this.toldAt >= PLAIN_PROGRESS_EVERY_MS) {
      this.toldAt = performance.now();
      this.say(oneLine(text));
    }
  }

  hideProgress(): void {
    this.progress.hide();
  }

  say(text: string): void {
    if (this.log.shows('info')) this.warn(text);
  }

  /** At every log level. */
  warn(text: string): void {
    this.progress.hide();
    this.log.printError(text);
  }

  printResult(text: string): void {
    this.progress.hide();
    this.log.printAlways(text);
  }

  /** Only of flags, since the settings file also serves `test`. */
  warnOfUnusedReporters({ reporter = [] }: Flags): void {
    for (const name of [reporter].flat())
      if (name !== 'html' && name !== 'list')
        this.warn(`No ${name} report is written: only the test command has one.`);
  }

  nameReports(reports: PromiseSettledResult<string>[]): void {
    for (const report of reports)
      if (report.status === 'rejected') this.warn(messageOf(report.reason));
      else this.say(`Report: ${oneLine(nearPath(report.value))}`);
  }
}
