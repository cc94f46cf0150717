/** What an app's folder says about its server. */
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { LIMITS } from '../base/limits.js';
import { LARGE_TEXT, leanYaml } from '../base/yaml/read-large.js';

export interface LowdefyFile {
  lowdefy?: unknown;
  cli?: { port?: number };
  config?: { basePath?: unknown };
}

/** Undefined for a missing, broken or huge file. These belong to other programs, which report their faults. */
export function readQuietly<T>(path: string, parser: (text: string) => T): T | undefined {
  try {
    if (statSync(path).size > LIMITS.configBytes) return undefined;
    return parser(new TextDecoder().decode(readFileSync(path))) ?? undefined;
  } catch {
    return undefined;
  }
}

export function findLowdefyFile(directory: string): string | undefined {
  return ['lowdefy.yaml', 'lowdefy.yml'].map((name) => join(directory, name)).find(existsSync);
}

function parseLowdefyFile(text: string): LowdefyFile {
  return text.length > LARGE_TEXT
    ? (leanYaml().load(text, { json: true }) as LowdefyFile)
    : parse(text, { logLevel: 'error' });
}

export function readLowdefyFile(directory: string): LowdefyFile | undefined {
  const path = findLowdefyFile(directory);
  return path === undefined ? undefined : (readQuietly(path, parseLowdefyFile) ?? {});
}

function isAlive(pid: unknown): boolean {
  try {
    return typeof pid === 'number' && pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isSameFolder(one: string, other: string): boolean {
  try {
    return realpathSync.native(one) === realpathSync.native(other);
  } catch {
    return false;
  }
}

/** The dev server that says it is serving this very folder. It has no `url` until it listens. */
export function readInstance(directory: string): { url?: string; pid: number; state: string } | undefined {
  const instance = readQuietly(join(directory, '.lowdefy', 'instance.json'), JSON.parse);
  const claimed = resolve(directory, String(instance?.configDirectory));
  const isUsable = URL.canParse(instance?.url) || instance?.state === 'starting';
  return isUsable && isSameFolder(claimed, directory) && isAlive(instance.pid) ? instance : undefined;
}
