/** What the build folder of a Lowdefy 6 dev server says about the edits that it has taken up. */
import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { readQuietly } from './app-folder.js';
import { MANIFEST } from './config/modules.js';

export interface DevBuild {
  /** As in the server's own answer, when this folder is that server's. */
  timestamp?: string;
  /** An edit to a page's file builds nothing. The server only drops its pages, and builds each when it is asked for. */
  pagesDroppedAt: number;
  /** The files whose edit makes it build the app again. Undefined when it has not listed them. */
  skeleton?: Set<string>;
}

export function readDevBuild(directory: string, devDirectory = join('.lowdefy', 'dev')): DevBuild {
  const folder = resolve(directory, devDirectory, 'build');
  const listed: unknown = readQuietly(join(folder, 'skeletonSourceFiles.json'), JSON.parse);
  return {
    timestamp: readQuietly(join(folder, 'buildStatus.json'), JSON.parse)?.timestamp,
    pagesDroppedAt: statSync(join(folder, 'invalidatePages'), { throwIfNoEntry: false })?.mtimeMs ?? 0,
    skeleton: Array.isArray(listed)
      ? new Set(listed.map((file) => resolve(directory, String(file))))
      : undefined,
  };
}

export const needsRebuild = ({ skeleton }: DevBuild, path: string): boolean =>
  ['lowdefy.yaml', 'lowdefy.yml', MANIFEST].includes(basename(path)) || skeleton?.has(path) === true;
