import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { CannotRunError } from '../base/errors.js';
import { replaceRecord } from '../capture/artifacts.js';
import type { ReporterName } from '../project/settings.js';
import { renderHtml } from './html/render.js';
import { renderJson } from './json.js';
import { renderJunit } from './junit.js';
import { GENERATOR, type HtmlReport } from './run-report.js';

const FILES: { reporter: ReporterName; name: string; render(run: HtmlReport, output: string): string }[] = [
  { reporter: 'json', name: 'results.json', render: renderJson },
  { reporter: 'junit', name: 'junit.xml', render: renderJunit },
  { reporter: 'html', name: 'index.html', render: renderHtml },
];

const filesOf = (reporters: ReporterName[]): typeof FILES =>
  FILES.filter(({ reporter }) => reporters.includes(reporter));

export function isOursOrAbsent(path: string): boolean {
  try {
    return statSync(path).size === 0 || readFileSync(path, 'utf8').slice(0, 200).includes(`"${GENERATOR}"`);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'EISDIR';
  }
}

/** Called before a run, so that no run is wasted on a report that cannot be written. */
export function assertReportsMayBeWritten(reporters: ReporterName[], output: string): void {
  assertMayBeWritten(filesOf(reporters).map(({ name }) => join(output, name)));
}

export function assertMayBeWritten(paths: string[]): void {
  const foreign = paths.find((path) => !isOursOrAbsent(path));
  if (foreign)
    throw new CannotRunError(
      `${foreign} was not written by us, so it will not be replaced. Move it, or give another folder with --output.`,
    );
}

/** For each report, its path or why it is missing. */
export function writeReports(
  reporters: ReporterName[],
  run: HtmlReport,
  output: string,
): Promise<PromiseSettledResult<string>[]> {
  return Promise.allSettled(
    filesOf(reporters).map(async ({ name, render }) => {
      await replaceRecord(join(output, name), render(run, output));
      return join(output, name);
    }),
  );
}
