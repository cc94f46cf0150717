import { type Dirent, existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stamp } from '../base/file-stamp.js';
import { readQuietly } from '../lowdefy/app-folder.js';
import { moduleSourcesOf } from '../lowdefy/config/module-files.js';

const CONFIG = /(\.ya?ml|\.njk)$/i;
const CODE = /(\.[cm]?[jt]sx?|\.less|\.css|\.html)$|^\.env$/i;
const NOT_SOURCES = /^(\..*|node_modules|dist|build|coverage|test-results|playwright-report)$/;

function entriesOf(directory: string): Dirent[] {
  try {
    return readdirSync(directory, { withFileTypes: true });
  } catch {
    return [];
  }
}

function filesIn(directory: string, skipped: string[]): string[] {
  return entriesOf(directory).flatMap((entry) => {
    const path = join(directory, entry.name);
    if (skipped.includes(path)) return [];
    return entry.isDirectory() ? (NOT_SOURCES.test(entry.name) ? [] : filesIn(path, skipped)) : [path];
  });
}

/** Kept, since a watch asks four times a second and a file of data may be large. */
const mentions = new Map<string, { version: string; names: string[] }>();

/** What reads like a file's name in a config file. */
function mentionsIn(path: string, version: string): string[] {
  const known = mentions.get(path);
  if (known?.version === version) return known.names;
  const names = new Set<string>();
  for (const [word] of readQuietly(path, String)?.matchAll(/[^\s'",:[\]{}]+/g) ?? []) {
    const name = word.length < 300 && /^.+\.\w{1,9}/.exec(word)?.[0];
    if (name && Number.isNaN(Number(name))) names.add(name);
  }
  mentions.set(path, { version, names: [...names] });
  return [...names];
}

/** The config and code of the app and its modules, each with the time and size of its last change. */
export function fingerprintSources(directory: string, skipped: string[]): Map<string, string> {
  const modules = moduleSourcesOf(directory);
  const files = [directory, ...modules.folders].flatMap((folder) => filesIn(folder, skipped));
  const sources = new Map(files.filter((path) => CONFIG.test(path) || CODE.test(basename(path))).map(stamp));
  // Any other file counts when the config names it, wherever it lies: an app may keep its data and logs here too.
  const named = new Set<string>();
  const folders = new Map<string, boolean>();
  for (const [path, version] of sources) {
    if (version === '' || !CONFIG.test(path)) continue;
    for (const mention of mentionsIn(path, version)) {
      named.add(basename(mention));
      const folder = dirname(mention);
      if (!folders.has(folder)) folders.set(folder, existsSync(join(directory, folder)));
      // Those in the app's own folder are among `files`.
      if (folder === '.' || !folders.get(folder)) continue;
      const [mentioned, itsVersion] = stamp(join(directory, mention));
      if (itsVersion !== '' && !sources.has(mentioned)) sources.set(mentioned, itsVersion);
    }
  }
  const others = [...files.filter((path) => named.has(basename(path))), ...modules.files];
  return new Map([...sources, ...others.filter((path) => !sources.has(path)).map(stamp)]);
}

export function changedBetween(before: Map<string, string>, now: Map<string, string>): string[] {
  return [...new Set([...before.keys(), ...now.keys()])].filter((path) => before.get(path) !== now.get(path));
}
