import type { Problem } from '../base/schema/problem.js';
import { type Tasks, whyNoTask } from '../steps/task-settings.js';
import type { Mention } from './mentions.js';

/** A problem for each task that the settings do not name. */
export function checkTasks(mentions: Mention[], tasks: Tasks = {}): Problem[] {
  return mentions.flatMap(({ kind, name, path }) => {
    const message = kind === 'task' ? whyNoTask(tasks, name) : undefined;
    return message ? { message, path } : [];
  });
}
