import { InvalidInputError } from '../base/errors.js';
import { anything, either, name, object } from '../base/schema/schema.js';
import { quote } from '../base/text/wording.js';
import { runCommand } from '../dev-server/run-command.js';
import { parseJson } from '../lowdefy/call-body.js';
import { memoryName } from './remember.js';
import { defineStep } from './step.js';
import { DEFAULT_TASK_MS, whyNoTask } from './task-settings.js';

const taskName = name('A name under `tasks` in the settings file.', 'task');

/** A lone number stays text, or 007 and a long id would change. */
function dataOrText(stdout: string): unknown {
  const text = stdout.trim();
  return (/^[[{"]/.test(text) ? parseJson(text) : undefined) ?? text;
}

export const task = defineStep({
  schema: either(
    taskName,
    object(
      {
        name: taskName,
        input: anything('Goes to its stdin, as JSON.'),
        as: memoryName(
          'Remember its stdout by this name: as data when it is a JSON object or list, and else as text.',
        ),
      },
      ['name'],
      {
        unknownKey: (key) =>
          ['command', 'cmd', 'run', 'args', 'env'].includes(key)
            ? 'A journey cannot supply a command. Name it under "tasks" in the settings file, and give that name here.'
            : undefined,
      },
    ),
  ),
  help: 'Run a command that the settings file names, to seed or read any database. It fails when the command does.',
  examples: ['task: seed', 'task: { name: add_order, input: { status: open }, as: order }'],
  async run(given, { tasks, data, app, signal, memory }) {
    const {
      name: id,
      input,
      as,
    } = typeof given === 'string' ? { name: given, input: undefined, as: undefined } : given;
    const fault = whyNoTask(tasks, id);
    if (fault) throw new InvalidInputError(fault);
    const named = tasks[id] ?? '';
    const { command, timeout = DEFAULT_TASK_MS } = typeof named === 'string' ? { command: named } : named;
    const runIt = (): Promise<string> =>
      runCommand({
        what: `task ${quote(id)}`,
        command,
        app,
        variables: data?.environment,
        limitMs: timeout,
        signal,
        reach: 'offspring',
        input: input === undefined ? '' : `${JSON.stringify(input)}\n`,
        needsOutput: as !== undefined,
      });
    const stdout = await (data ? data.apartFromApp(runIt) : runIt());
    if (as !== undefined) memory.keep(as, dataOrText(stdout));
  },
});
