import { join } from 'node:path';
import { parse } from 'dotenv';
import { readQuietly } from './app-folder.js';

/** A variable as the app's server sees it: from the shell, or else from the app's `.env`. */
export function variableOf(configDirectory: string, name: string): string | undefined {
  const fromFile = (): string | undefined =>
    readQuietly(join(configDirectory, '.env'), (text) => parse(text))?.[name];
  return process.env[name] || fromFile() || undefined;
}
