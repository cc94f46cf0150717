import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';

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

/** The app's config and code, each with the time and size of its last change. */
export function fingerprintSources(directory: string, skipped: string[]): Map<string, string> {
  const files = filesIn(directory, skipped);
  const stamp = (path: string): [string, string] => {
    const stats = statSync(path, { throwIfNoEntry: false });
    return [path, stats?.isFile() ? `${stats.mtimeMs} ${stats.size}` : ''];
  };
  const configs = files
    .filter((path) => CONFIG.test(path))
    .map(stamp)
    .filter(([, version]) => version !== '');
  // Any other file counts when the config names it: an app may keep its data and logs here too.
  const named = new Set(
    configs.flatMap(([path]) => readFileSync(path, 'utf8').match(/[^\s/'",:[\]{}]+\.\w+/g) ?? []),
  );
  const others = files.filter(
    (path) => !CONFIG.test(path) && (CODE.test(basename(path)) || named.has(basename(path))),
  );
  return new Map([...configs, ...others.map(stamp)]);
}

export function sameSources(before: Map<string, string>, now: Map<string, string>): boolean {
  return before.size === now.size && [...now].every(([path, version]) => before.get(path) === version);
}
