import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { readLines } from './output-lines.js';

const SUPERVISOR = fileURLToPath(new URL('./supervisor.js', import.meta.url));
const KEPT_LINES = 1000;
// A process that has left the group may hold the output open for good.
const OUTPUT_GRACE_MS = 200;

/** What ends with a command. One that resets the data may mean a daemon to stay, such as a restarted database. */
export type Reach = 'group' | 'offspring';

/** A shell command that cannot outlive us, with the end of its output. */
export class Supervised {
  readonly lines: string[] = [];
  readonly ended: Promise<void>;
  exitCode?: number;
  lastOutputAt = 0;
  private readonly process: ChildProcessWithoutNullStreams;

  constructor(
    command: string,
    extraArguments: string[],
    cwd: string,
    env: NodeJS.ProcessEnv,
    reach: Reach = 'group',
    /** All of the command's stdin. */
    input = '',
  ) {
    const options = {
      cwd,
      env: { ...process.env, ...env, ...(input !== '' && { LOWDEFY_JOURNEYS_HAS_INPUT: '1' }) },
      detached: true,
      windowsHide: true,
    };
    this.process = spawn(process.execPath, [SUPERVISOR, reach, command, ...extraArguments], options);
    this.process.stdin.on('error', () => {});
    if (input !== '') this.process.stdin.write(`${input}\0`);
    const lastLines = [this.process.stdout, this.process.stderr].map((input) => {
      input.on('data', () => (this.lastOutputAt = performance.now()));
      return readLines(input, (line) => this.lines.push(line) > KEPT_LINES && this.lines.shift());
    });
    this.ended = new Promise((resolve) => {
      const end = (code: number | null): void => {
        for (const endLine of lastLines) endLine();
        this.exitCode ??= code ?? 1;
        this.process.stdout.destroy();
        this.process.stderr.destroy();
        resolve();
      };
      this.process.on('close', end).on('error', () => end(1));
      this.process.on('exit', (code) => setTimeout(end, OUTPUT_GRACE_MS, code).unref());
    });
  }

  get stdout(): Readable {
    return this.process.stdout;
  }

  tail(lines: number): string {
    return this.lines.slice(-lines).join('\n');
  }

  stop(): Promise<void> {
    this.process.stdin.end();
    return this.ended;
  }
}
