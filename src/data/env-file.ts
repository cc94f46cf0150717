/** The app's `.env`, from which its server may take the very secrets that we set. */
import { unwatchFile, watchFile } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'dotenv';
import { stamp } from '../base/file-stamp.js';
import { readQuietly } from '../lowdefy/app-folder.js';

export class EnvFiles {
  private readonly paths: string[];

  constructor(directories: string[]) {
    this.paths = [...new Set(directories)].map((directory) => join(directory, '.env'));
  }

  /** Changes with every edit. */
  version(): string {
    return this.paths.map((path) => stamp(path)[1]).join();
  }

  /** The variables that a file gives another value. */
  rivalsOf(variables: Record<string, string>): string[] {
    const files = this.paths.map((path) => readQuietly(path, (text) => parse(text)) ?? {});
    return Object.keys(variables).filter((name) =>
      files.some((file) => file[name] && file[name] !== variables[name]),
    );
  }

  /** Calls `onEdit` when a file changes during `work`. */
  async watching<T>(onEdit: () => void, work: () => Promise<T>): Promise<T> {
    const before = this.version();
    const listener = (): unknown => this.version() !== before && onEdit();
    for (const path of this.paths) watchFile(path, { interval: 50, persistent: false }, listener);
    try {
      return await work();
    } finally {
      for (const path of this.paths) unwatchFile(path, listener);
    }
  }
}
