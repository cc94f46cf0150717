import { join } from 'node:path';
import { count, messageOf } from '../base/text/wording.js';
import { describePosition } from '../base/yaml/source.js';
import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import { filesChangedSince } from '../project/git-changes.js';
import type { Project } from '../project/project.js';
import type { Flags, Settings } from '../project/settings.js';
import { assertReportsMayBeWritten, isOursOrAbsent, writeReports } from '../report/files.js';
import { describeCoverage, describeSummary, nearPath } from '../report/list.js';
import type { RunReport } from '../report/run-report.js';
import { oneLine } from '../report/text.js';
import { type Affected, describeAffected, takeAffected } from '../suite/affected.js';
import { LAST_RUN_FILE, saveLastRun, takeLastFailed } from '../suite/last-run.js';
import { invalidOutcome, isFailure, type Outcome, summarise } from '../suite/outcome.js';
import { mapPages } from '../suite/page-map.js';
import { runSuite } from '../suite/run-suite.js';
import { type Selection, type Shard, selectInProject, takeShard } from '../suite/select.js';
import type { LogLevel } from './log.js';
import { Terminal } from './terminal.js';

/** What the command asks for, beside the settings. */
export interface TestRequest {
  paths: string[];
  filter?: string[];
  tag?: string[];
  shard?: Shard;
  lastFailed?: boolean;
  repeat?: number;
  bail?: boolean;
  list?: boolean;
  logLevel: LogLevel;
  /** A git ref; true for HEAD. */
  changed?: string | true;
  /** In a watch: the files that have been edited since the last run. */
  edited?: string[];
}

export type TestFlags = Flags & Omit<TestRequest, 'paths'> & { watch?: boolean };

export const refOf = (changed: string | true): string => (changed === true ? 'HEAD' : changed);

function select(
  project: Project,
  settings: Settings,
  request: TestRequest,
): Selection & { nothing?: string; affected?: Affected } {
  const { paths, filter, lastFailed, shard, changed } = request;
  const edited =
    request.edited ??
    (changed === undefined ? undefined : filesChangedSince(project.directory, refOf(changed)));
  const selection = selectInProject(project, { paths, filters: filter, tags: request.tag });
  let { files } = selection;
  if (files.length === 0) {
    return selection.misses.length > 0
      ? selection
      : { ...selection, nothing: `No journeys found in ${oneLine(selection.directory)}.` };
  }
  if (shard) files = takeShard(files, shard);
  if (lastFailed) files = takeLastFailed({ ...selection, files }, settings.output, shard !== undefined);
  const affected = edited && takeAffected(project, settings, { ...selection, files }, edited);
  return { ...selection, files: affected?.files ?? files, affected };
}

function listJourneys(files: JourneyFile[], terminal: Terminal): boolean {
  const journeys = files.flatMap((file) => file.journeys);
  for (const { journey, at } of journeys)
    terminal.printAlways(
      `${oneLine(journey.name)}  ${terminal.paint('dim', oneLine([describePosition(at), ...(journey.tags ?? []).map((tag) => `#${tag}`), ...(journey.deprecated ? ['(skipped: deprecated)'] : [])].join(' ')))}`,
    );
  const invalid = files.flatMap((file) => invalidOutcome(file) ?? []);
  for (const outcome of invalid) terminal.showOutcome(outcome);
  terminal.printAlways(`${count(journeys.length, 'journey')} in ${count(files.length, 'file')}`);
  return invalid.length === 0;
}

/** One run of the `test` command, with its reports. Returns the exit code. */
export async function runTests(project: Project, request: TestRequest, signal: AbortSignal): Promise<number> {
  const settings = project.settings();
  const reporters = [settings.reporter ?? 'list'].flat();
  const { files, all, emptyFiles, misses, nothing, affected } = select(project, settings, request);
  const total = files.reduce(
    (sum, { journeys, invalid }) => sum + journeys.length + Math.min(invalid.length, 1),
    0,
  );
  const terminal = new Terminal(request.logLevel, reporters, total);
  const { paint } = terminal;
  for (const file of emptyFiles)
    terminal.print('warn', `${paint('yellow', 'SKIP')}  ${oneLine(file)}  (the file is empty)`);
  for (const miss of misses) terminal.printError(miss);
  if (nothing) terminal.printAlways(nothing);
  const edit = request.edited ? 'the edit' : `the changes since ${refOf(request.changed ?? true)}`;
  if (affected) terminal.printAlways(oneLine(describeAffected(affected, edit)));
  const missed = misses.length > 0 || (nothing !== undefined && settings.strict);
  if (request.list) return listJourneys(files, terminal) && !missed ? 0 : 1;
  if (request.lastFailed && total === 0 && !affected?.leftOut && !missed && !nothing)
    terminal.printAlways('No journey failed in the last run.');

  assertReportsMayBeWritten(reporters, settings.output);
  // This fails before the app is started, and before any report is replaced.
  if (settings.coverage) project.requireAppIndex();
  // Collected as they come, since a suite that is cut short is reported too.
  const outcomes: Outcome[] = [];
  const byJourney = new Map<LoadedJourney, Outcome>();
  const start = Date.now();
  const run: RunReport = {
    startedAt: new Date(start).toISOString(),
    durationMs: 0,
    outcomes,
    error: missed ? misses.join('\n') || nothing : undefined,
  };
  try {
    if (files.some(({ journeys }) => journeys.some(({ journey }) => !journey.deprecated)))
      project.warmUp(settings);
    if (
      !project.flags.url &&
      files.some(({ journeys }) =>
        journeys.some(({ journey }) => !journey.deprecated && journey.data === undefined),
      )
    ) {
      terminal.showProgress('Waiting for the app');
      const { url, source } = await project.ensureApp(signal);
      terminal.print(
        'info',
        paint('dim', `App: ${url} (${source === 'given' ? 'from the settings file' : source})`),
      );
    }
    if (total === 0 && affected?.touchesApp) await project.ensureApp(signal);
    const { coverage } = await runSuite(project, files, {
      settings,
      signal,
      repeat: request.repeat,
      bail: request.bail,
      film: reporters.includes('html'),
      listener(event) {
        terminal.show(event);
        if (event.type !== 'journey-ended') return;
        outcomes.push(event.outcome);
        if (event.loaded) byJourney.set(event.loaded, event.outcome);
      },
    });
    run.coverage = coverage;
    if (run.coverage) terminal.printAlways(describeCoverage(run.coverage));
    if (total > 0 || !(missed || nothing)) terminal.printAlways(describeSummary(summarise(outcomes), paint));
  } catch (error) {
    if (!signal.aborted) {
      run.error = messageOf(error);
      throw error;
    }
    terminal.printError('Interrupted.');
    terminal.printAlways(describeSummary(summarise(outcomes), paint));
  } finally {
    terminal.hideProgress();
    const pages = reporters.includes('html')
      ? mapPages(outcomes, project.appIndex(settings), run.coverage)
      : undefined;
    const report = {
      ...run,
      durationMs: Date.now() - start,
      interrupted: signal.aborted || undefined,
      pages,
    };
    // A folder that cannot be written must not cost the verdict.
    if (total > 0 && isOursOrAbsent(join(settings.output, LAST_RUN_FILE)))
      await saveLastRun(settings.output, { files, all }, byJourney).catch((error) =>
        terminal.printError(messageOf(error)),
      );
    for (const written of await writeReports(reporters, report, settings.output)) {
      if (written.status === 'rejected') terminal.printError(messageOf(written.reason));
      else terminal.printAlways(`Report: ${oneLine(nearPath(written.value))}`);
    }
  }
  if (outcomes.some(({ status }) => status === 'not-run')) return 2;
  return outcomes.some(isFailure) || missed ? 1 : 0;
}
