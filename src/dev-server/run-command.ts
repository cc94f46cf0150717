import { StepFailure } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { clip } from '../base/text/wording.js';
import { type Reach, Supervised } from './supervised.js';

const LAST_LINES = 10;
// A failure's message is cut at its end, which is where the cause is.
const LAST_CHARACTERS = 1000;

interface Command {
  /** What a failure calls it. */
  what: string;
  command: string;
  app: { url: string; directory: string };
  /** More for its environment, such as where a data set's database is. */
  variables?: Record<string, string>;
  limitMs: number;
  signal: AbortSignal;
  reach?: Reach;
  /** For its stdin. */
  input?: string;
  needsOutput?: boolean;
}

function endOf(lines: string[]): string[] {
  const last = lines.slice(-LAST_LINES);
  while (last.length > 1 && last.join('\n').length > LAST_CHARACTERS) last.shift();
  return last.map((line) => clip(line, LAST_CHARACTERS));
}

/** Runs a command from the settings to its end, and returns its stdout when that is needed. */
export async function runCommand({
  what,
  command,
  app,
  variables,
  limitMs,
  signal,
  reach,
  input,
  needsOutput,
}: Command): Promise<string> {
  signal.throwIfAborted();
  const running = new Supervised(
    command,
    [],
    app.directory,
    { ...variables, LOWDEFY_JOURNEYS_URL: app.url },
    reach,
    input,
  );
  const chunks: string[] = [];
  let size = 0;
  let fault: string | undefined;
  const stop = (why: string): void => {
    fault ??= why;
    void running.stop();
  };
  if (needsOutput)
    running.stdout.on('data', (chunk: string) => {
      size += Buffer.byteLength(chunk);
      if (size <= LIMITS.bodyBytes) chunks.push(chunk);
      else stop(`it printed over ${LIMITS.bodyBytes / 2 ** 20} MiB, which is too much to remember`);
    });
  const timer = setTimeout(stop, limitMs, `it did not end within ${limitMs / 1000} s`);
  const onAbort = (): void => stop('it was stopped');
  signal.addEventListener('abort', onAbort);
  await running.ended;
  clearTimeout(timer);
  signal.removeEventListener('abort', onAbort);
  signal.throwIfAborted();
  const stdout = chunks.join('');
  if (running.exitCode !== 0) fault ??= `it ended with code ${running.exitCode}`;
  if (needsOutput && stdout.trim() === '') fault ??= 'it printed nothing to remember';
  if (fault === undefined) return stdout;
  throw new StepFailure(`${what} to succeed`, { seen: fault, hints: endOf(running.lines) });
}
