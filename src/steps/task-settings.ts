/** The commands that journeys may run. Only the settings name them. */
import { either, type Input, name, object, record, whole } from '../base/schema/schema.js';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';

export const DEFAULT_TASK_MS = 30_000;

const command = name('A shell command. It runs in the config directory');

export const tasksSchema = record(
  'The commands that a task step may run, by name',
  either(
    command,
    object({ command, timeout: whole('Milliseconds that it may take', 1, 600_000) }, ['command']),
  ),
);

export type Tasks = Input<typeof tasksSchema>;

export function whyNoTask(tasks: Tasks, task: string): string | undefined {
  if (Object.hasOwn(tasks, task)) return undefined;
  const others = suggest(task, Object.keys(tasks), 'Its tasks') || ' Name its command under "tasks" there.';
  return `The settings file has no task ${quote(task)}.${others}`;
}
