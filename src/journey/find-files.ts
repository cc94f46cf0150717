import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';

export const JOURNEY_FILE = /\.(ya?ml|json)$/i;

/** The journey files under a folder, in name order. Folders that start with `_` hold what journeys share. */
export function findJourneyFiles(directory: string, visited = new Set<string>()): string[] {
  const real = realpathSync(directory);
  if (visited.has(real)) return [];
  visited.add(real);
  return readdirSync(directory)
    .filter((name) => !name.startsWith('.') && name !== 'node_modules')
    .sort()
    .flatMap((name) => {
      const path = join(directory, name);
      if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
        return JOURNEY_FILE.test(name) ? [path] : [];
      return name.startsWith('_') ? [] : findJourneyFiles(path, visited);
    });
}
