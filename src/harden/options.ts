import type { Selection, Shard } from '../suite/select.js';

export interface HardenOptions {
  selection: Selection;
  /** Where the selection's names start. */
  workingDirectory: string;
  /** With `--changed`: the files that have been edited. */
  edited?: string[];
  shard?: Shard;
  fix?: boolean;
  /** Why the checks that `fix` finds must not be written, if they must not. */
  refusalToWrite?: string;
  allowWrites?: boolean;
  /** How the caller spells `allowWrites`. */
  allowWritesName: string;
  signal: AbortSignal;
  onProgress(text: string): void;
  /** For what the user should know before the run has ended. */
  onNote?(text: string): void;
}
