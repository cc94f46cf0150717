import { resolve, sep } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { stamp } from '../base/file-stamp.js';
import { listOf, messageOf } from '../base/text/wording.js';
import { changedBetween, fingerprintSources } from '../dev-server/sources.js';
import { findJourneyFiles } from '../journey/find-files.js';
import type { Project } from '../project/project.js';
import { nearPath } from '../report/list.js';
import { oneLine } from '../report/text.js';
import { createLog } from './log.js';
import { runTests, type TestRequest } from './test-run.js';

// Files are polled, since a recursive watch would take in node_modules, and misses files on network drives.
const LOOK_EVERY_MS = 250;
const WRITTEN_BY_HAND = /\.(ya?ml|njk|[cm]?[jt]sx?|css|less|html|md|env)$/i;

type Versions = Map<string, string>;

/** A root may be a file or a folder, and turn from one into the other. */
function filesAt(root: string): string[] {
  try {
    return [root, ...findJourneyFiles(root)];
  } catch {
    // The run says what cannot be read.
    return [root];
  }
}

/** A checkout may take any file away between a look at it and its use. */
const isAboutAFile = (error: unknown): boolean => error instanceof Error && 'syscall' in error;

/** Runs the tests, and again after each edit, until it is interrupted. */
export async function watchTests(
  project: Project,
  request: TestRequest,
  signal: AbortSignal,
): Promise<number> {
  const log = createLog(request.logLevel);
  const settings = project.settings();
  const journeys = project.journeysDirectory(settings);
  const roots = [
    journeys,
    ...request.paths.flatMap((path) => [resolve(path), resolve(project.directory, path)]),
  ];
  const journeyFiles = (): string[] => roots.flatMap(filesAt);
  const readVersions = (): Versions =>
    new Map(
      [
        ...[...new Set([project.directory, settings.appDirectory ?? project.directory, journeys])].flatMap(
          (root) => [...fingerprintSources(root, [settings.output])],
        ),
        ...journeyFiles().map(stamp),
      ].filter(([path, version]) => version !== '' && !path.includes(`${sep}__screenshots__${sep}`)),
    );

  let edited: string[] | undefined;
  while (!signal.aborted) {
    const seen = readVersions();
    const knownBefore = journeyFiles();
    let cutShort = false;
    try {
      await runTests(project, { ...request, edited }, signal);
    } catch (error) {
      if (error instanceof CannotRunError || error instanceof InvalidInputError)
        log.printError(error.message);
      else if (isAboutAFile(error)) log.printError(`The run ended early: ${messageOf(error)}`);
      else throw error;
      cutShort = true;
    }
    if (signal.aborted) break;
    log.printAlways('Watching for changes. Ctrl-C stops.');
    // What the app wrote during the run, such as its data, is no edit.
    let now = readVersions();
    const known = [...knownBefore, ...journeyFiles()];
    for (const path of changedBetween(seen, now)) {
      if (WRITTEN_BY_HAND.test(path) || known.includes(path)) continue;
      const version = now.get(path);
      if (version) seen.set(path, version);
      else seen.delete(path);
    }
    for (let settled = false; !signal.aborted && !(settled && changedBetween(seen, now).length > 0); ) {
      await sleep(LOOK_EVERY_MS);
      const next = readVersions();
      settled = changedBetween(now, next).length === 0;
      now = next;
    }
    if (signal.aborted) break;
    const changed = changedBetween(seen, now);
    // A run that was cut short has not tried the edits before it.
    edited = cutShort ? undefined : changed;
    log.printAlways(`\nChanged: ${oneLine(listOf(changed.map(nearPath), 3))}`);
  }
  return 0;
}
