/** The uploads, tasks and sign-ins that a journey names, as a project has them now. */

import { InvalidInputError } from '../base/errors.js';
import { pathFrom } from '../base/paths.js';
import { describeProblems } from '../base/schema/validate.js';
import type { WithData } from '../journey/check-data.js';
import { checkTasks } from '../journey/check-tasks.js';
import { loadSignIn } from '../journey/load.js';
import { mentionsInSteps } from '../journey/mentions.js';
import { checkUploads } from '../journey/project-files.js';
import { newLoadContext } from '../journey/refs.js';
import { signInFilesOf } from '../journey/sign-in-files.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { Settings } from './settings.js';
import type { SignIn } from './sign-in.js';

interface Folders {
  directory: string;
  settings(): Settings;
  journeysDirectory(settings: Settings): string;
  appIndex(settings: Settings): AppIndex | undefined;
}

/** A text says why the file cannot be used. */
export function readSignIn(project: Folders, file: string, settings: Settings): SignIn | string {
  const context = newLoadContext({
    roots: [project.directory, project.journeysDirectory(settings)],
    nameOf: (path) => pathFrom(project.directory, path),
    appIndex: () => project.appIndex(settings),
    tasks: settings.tasks,
  });
  return loadSignIn(file, context);
}

export function assertNamesExist(project: Folders, journey: WithData, settings = project.settings()): void {
  const mentions = mentionsInSteps(journey.steps);
  const [problem] = [
    ...checkUploads(mentions, [project.directory, project.journeysDirectory(settings)]),
    ...checkTasks(mentions, settings.tasks),
    ...signInFilesOf(journey).flatMap(({ file, path }) => {
      const message = readSignIn(project, file, settings);
      return typeof message === 'string' ? { message, path } : [];
    }),
  ];
  if (problem) throw new InvalidInputError(describeProblems([problem]));
}
