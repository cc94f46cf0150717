import { join } from 'node:path';
import { readUser } from '../authoring/given-user.js';
import { DRAFTS_FOLDER, explore } from '../explore/explore.js';
import type { ExploreOptions } from '../explore/options.js';
import { describeExploration, toHtmlReport, toJson } from '../explore/reports.js';
import { Engine } from '../project/engine.js';
import type { Flags, ReporterName } from '../project/settings.js';
import { assertReportsMayBeWritten, writeReports } from '../report/files.js';
import { painter } from '../report/text.js';
import type { LogLevel } from './log.js';
import { Narrator } from './narrator.js';
import { watchSignals } from './signals.js';

type ExploreFlags = Flags &
  Pick<ExploreOptions, 'allowWrites' | 'budget' | 'seed' | 'data'> & {
    user?: string[];
    json?: boolean;
    logLevel: LogLevel;
  };

/** Returns the exit code. */
export async function runExploreCommand(
  pageIds: string[],
  { allowWrites, budget, seed, data, user, json, logLevel, ...flags }: ExploreFlags,
): Promise<number> {
  const users = user?.map(readUser);
  const engine = new Engine(flags);
  const narrator = new Narrator(logLevel);
  const { signal, exitCode } = watchSignals();
  try {
    const project = engine.project();
    const { output, reporter = 'html' } = project.settings();
    const reporters = [reporter].flat().filter((name): name is ReporterName => name === 'html');
    assertReportsMayBeWritten(reporters, output);
    narrator.warnOfUnusedReporters(flags);
    const start = Date.now();
    const exploration = await explore(project, {
      ...{ pageIds, allowWrites, budget, seed, data, users, signal },
      draftsDirectory: join(project.journeysDirectory(), DRAFTS_FOLDER),
      film: reporters.length > 0,
      onProgress: (text) => narrator.showProgress(text),
    });
    if (signal.aborted) narrator.warn('Interrupted.');
    narrator.printResult(
      json
        ? JSON.stringify(toJson(exploration, project.directory), null, 2)
        : describeExploration(exploration, painter(process.stdout)),
    );
    const report = { ...toHtmlReport(exploration, project, start), interrupted: signal.aborted || undefined };
    narrator.nameReports(await writeReports(reporters, report, output));
    if (signal.aborted) return exitCode();
    return exploration.findings.length > 0 ? 1 : exploration.hasOpenDoubt ? 2 : 0;
  } catch (error) {
    if (signal.aborted) return exitCode();
    throw error;
  } finally {
    narrator.hideProgress();
    await engine.close();
  }
}
