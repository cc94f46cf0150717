/**
 * Runs as a process of its own, between us and a command: `supervisor.js <reach> <command> [arguments…]`.
 * Its standard input is a pipe from us, which closes however we end, SIGKILL included. The command's own input,
 * when it has any, comes through that pipe and ends at a NUL.
 */
import { type StdioOptions, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { trackOffspring } from './offspring.js';

const PATIENCE_MS = 2000;
const [reach, command = '', ...extra] = process.argv.slice(2);
const windows = process.platform === 'win32';
const { LOWDEFY_JOURNEYS_HAS_INPUT: hasInput, ...env } = process.env;
const stdio: StdioOptions = [hasInput ? 'pipe' : 'ignore', 'inherit', 'inherit'];
// The name is what is unique, so that a supervisor further down adds its mark to ours.
const mark = `LOWDEFY_JOURNEYS_STARTED_${randomBytes(8).toString('hex')}`;
const options = { stdio, env: { ...env, [mark]: '1' }, windowsHide: true };
const offspring = reach === 'offspring' ? trackOffspring(mark) : (): number[] => [];

// The extra arguments stay data: the shell gets them as "$@".
const child = windows
  ? spawn([command, ...extra.map((argument) => `"${argument}"`)].join(' '), { ...options, shell: true })
  : spawn('/bin/sh', ['-c', extra.length > 0 ? `${command} "$@"` : command, 'sh', ...extra], {
      ...options,
      detached: true,
    });

/** Returns whether there was a process to get the signal. A negative id is a group. */
function send(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** Signals each process once, those that appear meanwhile too, until none is left or patience ends. */
async function endAll(signal: NodeJS.Signals): Promise<void> {
  const group = -(child.pid as number);
  const deadline = Date.now() + PATIENCE_MS;
  const told = new Set<number>();
  while (Date.now() < deadline) {
    // They are listed first, while each still has its parent.
    const left = [group, ...offspring(-group)].filter((pid) => send(pid, 0));
    const fresh = left.filter((pid) => !told.has(pid));
    for (const pid of fresh) send(pid, signal);
    for (const pid of fresh) told.add(pid);
    if ((signal === 'SIGKILL' ? fresh : left).length === 0) return;
    await sleep(20);
  }
}

let stopping = false;

async function stop(code: number): Promise<void> {
  if (stopping) return;
  stopping = true;
  if (windows) spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
  else {
    await endAll('SIGTERM');
    await endAll('SIGKILL');
  }
  process.exit(code);
}

child.on('exit', (code) => stop(code ?? 1));
// A command need not read its input.
child.stdin?.on('error', () => {});
process.stdin.on('data', (chunk: Buffer) =>
  chunk.at(-1) === 0 ? child.stdin?.end(chunk.subarray(0, -1)) : child.stdin?.write(chunk),
);
process.stdin.on('close', () => stop(0));
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop(0));
