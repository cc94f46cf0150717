import { quote } from '../base/text/wording.js';
import { runCommand } from '../dev-server/run-command.js';

const LONGEST_MS = 120_000;

export async function runBeforeEach(
  command: string,
  directory: string,
  url: string,
  signal: AbortSignal,
  variables?: Record<string, string>,
): Promise<void> {
  const what = `the before-each command ${quote(command)}`;
  await runCommand({ what, command, app: { url, directory }, variables, limitMs: LONGEST_MS, signal });
}
