import { pathFrom } from '../../base/paths.js';
import { groupBy } from '../../base/values/group-by.js';
import { readQuietly } from '../../lowdefy/app-folder.js';
import type { Hardening, MutantResult } from '../result.js';

export interface SourceFile {
  /** From the config directory. */
  name: string;
  lines: string[];
  mutants: MutantResult[];
}

/** Each file that has a mutant, with its secrets masked. */
export function sourcesOf({ mutants, hideSecrets }: Hardening, directory: string): SourceFile[] {
  return Array.from(
    groupBy(mutants, ({ place }) => place.path),
    ([path, own]) => ({
      name: pathFrom(directory, path),
      lines: (readQuietly(path, String) ?? '')
        .replace(/^\uFEFF/, '')
        .split(/\r\n?|\n/)
        .map(hideSecrets),
      mutants: own,
    }),
  );
}
