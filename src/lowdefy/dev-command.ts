/** How Lowdefy's dev server is started, and where it serves. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readLowdefyFile } from './app-folder.js';
import { LOWDEFY_DEV, scriptsOf, takesFlag } from './dev-script.js';
import { MAIL_PORT_VARIABLE } from './mail-settings.js';

/** The flags of `lowdefy dev` that we pass on. */
export interface DevFlags {
  devDirectory?: string;
  refResolver?: string;
  disableTelemetry?: boolean;
}

export function defaultDevCommand(directory: string): string | undefined {
  const scripts = scriptsOf(directory);
  const runsLowdefy = (name: string): boolean =>
    /^[\w:.-]+$/.test(name) && LOWDEFY_DEV.test(scripts[name] ?? '');
  const script = ['dev', ...Object.keys(scripts)].find(runsLowdefy) ?? (scripts.dev ? 'dev' : undefined);
  if (script) return `npm run ${script}`;
  const file = readLowdefyFile(directory);
  if (!file) return undefined;
  if (existsSync(join(directory, 'node_modules', '.bin', 'lowdefy'))) return 'npx --no lowdefy dev';
  return /^\d[\w.-]*$/.test(String(file.lowdefy)) ? `npx --yes lowdefy@${file.lowdefy} dev` : undefined;
}

export function devArguments(directory: string, command: string, flags: DevFlags): string[] {
  return [
    // Lowdefy's CLI sets the variable below by this flag, whatever it was.
    ...(takesFlag(directory, command, '--no-open') ? ['--no-open'] : []),
    ...(flags.devDirectory ? ['--dev-directory', flags.devDirectory] : []),
    ...(flags.refResolver ? ['--ref-resolver', flags.refResolver] : []),
    ...(flags.disableTelemetry ? ['--disable-telemetry'] : []),
  ];
}

export function devEnvironment(port: number, mailPort: string): Record<string, string> {
  return {
    PORT: String(port),
    LOWDEFY_SERVER_DEV_OPEN_BROWSER: 'false',
    // A browser that the command opened would be stopped with it.
    BROWSER: 'none',
    [MAIL_PORT_VARIABLE]: mailPort,
  };
}

export function basePathOf(directory: string): string {
  const configured = readLowdefyFile(directory)?.config?.basePath;
  return typeof configured === 'string' ? configured : '';
}

/** Where `lowdefy dev` listens when a developer starts it. Undefined when the folder has no app. */
export function usualPortOf(directory: string): number | undefined {
  const file = readLowdefyFile(directory);
  return file && Number(file.cli?.port ?? 3000);
}

export const looksLikeLowdefy = (html: string): boolean => /lowdefy|pageConfig/i.test(html);
