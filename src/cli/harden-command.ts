import { InvalidInputError } from '../base/errors.js';
import { count } from '../base/text/wording.js';
import { harden } from '../harden/harden.js';
import { tally } from '../harden/mutant.js';
import { assertReportsMayBeWritten, writeReports } from '../harden/reports/files.js';
import { describeHardening, describeScore, toJson } from '../harden/reports/text.js';
import type { Hardening } from '../harden/result.js';
import { Engine } from '../project/engine.js';
import { filesChangedSince } from '../project/git-changes.js';
import type { Flags } from '../project/settings.js';
import { oneLine, painter } from '../report/text.js';
import { selectInProject } from '../suite/select.js';
import { Narrator } from './narrator.js';
import { watchSignals } from './signals.js';
import { refOf, type TestRequest } from './test-run.js';

type HardenFlags = Flags &
  Pick<TestRequest, 'filter' | 'tag' | 'shard' | 'changed' | 'logLevel'> & {
    fix?: boolean;
    minScore?: number;
    allowWrites?: boolean;
    json?: boolean;
  };

/** Why the run fails the gate. A part of the suite may well reach no mutant, and the whole of it may not. */
function shortfallOf(hardening: Hardening, minScore: number, isPart: boolean): string | undefined {
  if (hardening.score < minScore)
    return `The score ${describeScore(hardening)} is under --min-score ${minScore}.`;
  const { doubtful } = hardening;
  const { killed, survived } = tally(hardening.mutants);
  if (doubtful > 0 && killed / (killed + survived + doubtful) < minScore)
    return `With ${count(doubtful, 'mutant')} that got no verdict, the score may be under --min-score ${minScore}.`;
  const isUnproven = minScore > 0 && !isPart && killed === 0;
  return isUnproven ? 'The journeys reach no mutant, so --min-score is not met.' : undefined;
}

/** Returns the exit code. */
export async function runHardenCommand(
  paths: string[],
  { filter, tag, shard, changed, fix, minScore = 0, allowWrites, json, logLevel, ...flags }: HardenFlags,
): Promise<number> {
  const engine = new Engine(flags);
  const narrator = new Narrator(logLevel);
  const { signal, exitCode } = watchSignals();
  try {
    const project = engine.project();
    const settings = project.settings();
    const edited = changed === undefined ? undefined : filesChangedSince(project.directory, refOf(changed));
    const selection = selectInProject(project, { paths, filters: filter, tags: tag });
    if (selection.misses.length > 0 || selection.files.length === 0)
      throw new InvalidInputError(
        selection.misses.join('\n') || `No journeys found in ${selection.directory}.`,
      );
    assertReportsMayBeWritten(settings);
    narrator.warnOfUnusedReporters(flags);
    const hardening = await harden(project, {
      ...{ selection, edited, shard, fix, allowWrites, signal },
      workingDirectory: process.cwd(),
      allowWritesName: '--allow-writes',
      onProgress: (text) => narrator.showProgress(text),
      onNote: (text) => narrator.warn(oneLine(text)),
    });
    narrator.printResult(
      json
        ? JSON.stringify(toJson(hardening, project.directory), null, 2)
        : describeHardening(hardening, painter(process.stdout)),
    );
    narrator.nameReports(await writeReports(hardening, settings, project.directory));
    if (signal.aborted) return exitCode();
    if (hardening.incomplete) return 2;
    const shortfall = shortfallOf(hardening, minScore, shard !== undefined || changed !== undefined);
    if (shortfall) narrator.warn(shortfall);
    return shortfall ? 1 : 0;
  } catch (error) {
    if (signal.aborted) return exitCode();
    throw error;
  } finally {
    narrator.hideProgress();
    await engine.close();
  }
}
