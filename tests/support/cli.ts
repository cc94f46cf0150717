import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SHORT_LIVED } from './example.mjs';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist/cli/main.js');
/** Node's arguments for a start of the command that reuses the compiled code of earlier starts. */
export const QUICK_CLI = [...SHORT_LIVED, '--require', join(ROOT, 'tests/support/compile-cache.cjs'), CLI];

// Node reads all of its extra certificates at each start, and the command only talks to loopback here.
const UNSET = { LOWDEFY_DEV_SMTP_PORT: undefined, FORCE_COLOR: undefined, NODE_EXTRA_CA_CERTS: undefined };

/** Starts the command. `output` grows as it prints, and `done` resolves when it has ended. */
export function startCli(args, { cwd = ROOT, env = {}, ...options } = {}) {
  const clean = { ...process.env, ...UNSET, ...env };
  const child = spawn(process.execPath, [...QUICK_CLI, ...args], { cwd, env: clean, ...options });
  const run = { child, stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      run[stream] += text;
      run.output += text;
    });
  }
  const done = once(child, 'close').then(([code]) => ({
    code,
    stdout: run.stdout,
    stderr: run.stderr,
    output: run.output,
  }));
  return Object.assign(run, { done });
}

export const runCli = (args, options) => startCli(args, options).done;

export function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}
