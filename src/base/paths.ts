import { lstatSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';

/** Compares the paths as written. `staysInside` also follows symbolic links. */
export function isInside(directory: string, path: string): boolean {
  const way = relative(directory, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Where a path leads through symbolic links, though its end may not exist yet. Undefined for a broken link. */
function destination(path: string): string | undefined {
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync(path);
  } catch {
    return undefined;
  }
  const parent = dirname(path) === path ? undefined : destination(dirname(path));
  return parent && join(parent, basename(path));
}

/** One spelling for a file, also one that has been deleted. */
export const realPathOf = (path: string): string => destination(path) ?? path;

export function staysInside(directories: string[], path: string): boolean {
  const real = destination(path);
  return (
    real !== undefined && directories.some((directory) => isInside(destination(directory) ?? directory, real))
  );
}

/** The relative path with `/` between its parts, on every system. */
export function pathFrom(directory: string, path: string): string {
  return relative(directory, path).split(sep).join('/');
}
