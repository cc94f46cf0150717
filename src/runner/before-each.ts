import { StepFailure } from '../base/errors.js';
import { quote } from '../base/text/wording.js';
import { Supervised } from '../dev-server/supervised.js';

const LONGEST_MS = 120_000;

export async function runBeforeEach(
  command: string,
  directory: string,
  appUrl: string,
  signal: AbortSignal,
  variables: Record<string, string> = {},
): Promise<void> {
  const running = new Supervised(command, [], directory, { ...variables, LOWDEFY_JOURNEYS_URL: appUrl });
  let stopped = false;
  const stop = (): void => {
    stopped = true;
    void running.stop();
  };
  const timer = setTimeout(stop, LONGEST_MS);
  signal.addEventListener('abort', stop);
  await running.ended;
  clearTimeout(timer);
  signal.removeEventListener('abort', stop);
  signal.throwIfAborted();
  if (running.exitCode === 0 && !stopped) return;
  const seen = stopped
    ? `it did not end within ${LONGEST_MS / 1000} s`
    : `it ended with code ${running.exitCode}`;
  throw new StepFailure(`the before-each command ${quote(command)} to succeed`, {
    seen,
    hints: running.lines.slice(-10),
  });
}
