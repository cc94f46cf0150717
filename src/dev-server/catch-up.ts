/** Waits for a dev server that answers with its last build at once, until it has taken up the latest edits. */
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { NothingCanRunError } from '../base/errors.js';
import { pathFrom } from '../base/paths.js';
import { type BuildStatus, readBuildStatus } from '../lowdefy/build-status.js';
import { readAppIndex } from '../lowdefy/config/app-index.js';
import { type DevBuild, needsRebuild, readDevBuild } from '../lowdefy/dev-build.js';

const LOOK_EVERY_MS = 100;
/** How long after an edit a server may take to notice it, and to build the app again. */
const LONGEST_NOTICE_MS = 10_000;
const LONGEST_REBUILD_MS = 60_000;
/** Edits that are closer than this are built together. */
const BATCH_MS = 400;

/** A file's time comes from a clock that lags by up to one tick of the kernel. No build is as quick as that. */
const FILE_CLOCK_LAG_MS = 20;

interface Edit {
  path: string;
  at: number;
}

/** Newest first. No server can catch up with a time in the future. */
function editsOf(paths: Iterable<string>): Edit[] {
  return Array.from(paths, (path) => ({ path, at: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
    .map(({ path, at }) => ({ path, at: Math.floor(at) }))
    .filter(({ at }) => at > 0 && at < Date.now() + 1000)
    .sort((one, other) => other.at - one.at);
}

/** A build that one edit set off may end after the next edit, which it has not read. Its successor takes about as long. */
function mayBuildAgain(edits: Edit[], build: DevBuild, builtAt: number): boolean {
  const [last, ...before] = edits.filter(({ path }) => needsRebuild(build, path));
  const earlier = last && before.find(({ at }) => last.at - at > BATCH_MS);
  if (!earlier || last.at - earlier.at > LONGEST_NOTICE_MS) return false;
  return Date.now() - builtAt < Math.min(builtAt - earlier.at, LONGEST_NOTICE_MS);
}

export interface Watched {
  url: string;
  directory: string;
  devDirectory?: string;
  /** Whether the server is known to serve this folder. */
  isOfFolder: boolean;
  sources: Iterable<string>;
}

/** Returns the status of the build that has the edits. */
export async function catchUp(app: Watched, first: BuildStatus, signal: AbortSignal): Promise<BuildStatus> {
  const { url, directory } = app;
  const edits = editsOf(app.sources);
  let { isOfFolder } = app;
  for (let status = first; ; ) {
    const build = readDevBuild(directory, app.devDirectory);
    const hasFolder = build.timestamp !== undefined && build.timestamp === status.timestamp;
    isOfFolder ||= hasFolder;
    const builtAt = Date.parse(status.timestamp ?? '') || 0;
    const takenUpAt = (path: string): number =>
      Math.max(builtAt - FILE_CLOCK_LAG_MS, needsRebuild(build, path) ? 0 : build.pagesDroppedAt);
    const missed = edits.filter(({ path, at }) => at > takenUpAt(path));
    const mayYetCome = ({ path, at }: Edit): boolean =>
      Date.now() - at < (isOfFolder && needsRebuild(build, path) ? LONGEST_REBUILD_MS : LONGEST_NOTICE_MS);
    if (!missed.some(mayYetCome) && !mayBuildAgain(edits, build, builtAt)) {
      const isConfig = ({ path }: Edit): boolean =>
        needsRebuild(build, path) || (hasFolder && readAppIndex(directory)?.versions.has(path) === true);
      const lost = isOfFolder && builtAt > 0 && !status.fault ? missed.find(isConfig) : undefined;
      if (!lost) return status;
      throw new NothingCanRunError(
        `The dev server at ${url} has not taken up the edit to ${pathFrom(directory, lost.path)}, so it is serving stale config. Start it again. If that file is outside the app's folder, list it under cli.watch.`,
      );
    }
    await sleep(LOOK_EVERY_MS, undefined, { signal }).catch(() => signal.throwIfAborted());
    const next = await readBuildStatus(url, signal);
    // It says nothing while it restarts.
    if (next.tells !== 'nothing') status = next;
  }
}

/** Whether only files of pages were edited, and the server has since dropped the pages that it had built. */
export async function dropsItsPages(
  directory: string,
  devDirectory: string | undefined,
  changed: string[],
): Promise<boolean> {
  const read = (): DevBuild => readDevBuild(directory, devDirectory);
  const build = read();
  const edits = editsOf(changed);
  const isOfPage = (path: string): boolean => /\.(ya?ml|njk)$/i.test(path) && !needsRebuild(build, path);
  if (
    !build.skeleton ||
    build.timestamp === undefined ||
    edits.length < changed.length ||
    !changed.every(isOfPage)
  )
    return false;
  const editedAt = edits[0]?.at ?? 0;
  while (read().pagesDroppedAt < editedAt) {
    if (Date.now() - editedAt > LONGEST_NOTICE_MS) return false;
    await sleep(LOOK_EVERY_MS);
  }
  return true;
}
