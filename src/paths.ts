import { isAbsolute, relative, sep } from 'node:path';

/** Give it real paths where a symbolic link could lead out. */
export function isInside(directory: string, path: string): boolean {
  const way = relative(directory, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}
