import { sep } from 'node:path';
import { stamp } from '../../base/file-stamp.js';
import { findLowdefyFile, readQuietly } from '../app-folder.js';
import { readAppIndex } from './app-index.js';

/** Kept, since a watch asks four times a second. */
let latest: { version: string; hasModules: boolean } | undefined;

/** The folders of an app's local modules, and the files that its config reads. Both are empty for an app with no modules. */
export function moduleSourcesOf(directory: string): { folders: string[]; files: string[] } {
  const path = findLowdefyFile(directory) ?? '';
  const version = stamp(path).join();
  if (latest?.version !== version)
    latest = { version, hasModules: readQuietly(path, (text) => /\bmodules["']?\s*:/.test(text)) ?? false };
  const index = latest.hasModules ? readAppIndex(directory) : undefined;
  // A build fetches modules from GitHub into this folder, and that is no edit.
  const isLocal = (each: string): boolean => !each.includes(`${sep}.lowdefy${sep}`);
  return {
    folders: index?.moduleDirectories.filter(isLocal) ?? [],
    files: [...(index?.versions.keys() ?? [])].filter(isLocal),
  };
}
