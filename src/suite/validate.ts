/** All that can be said of journeys without a browser. */

import { Secrets } from '../base/text/secrets.js';
import { describeProblem, type FileProblem } from '../base/yaml/source.js';
import { checkCalls } from '../journey/check-calls.js';
import { checkIds, type Remark } from '../journey/check-ids.js';
import { type JourneyFile, problemsOf, secretsOf } from '../journey/load.js';
import { targetOf } from '../journey/mentions.js';
import type { Journey } from '../journey/schema.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { isComputed } from '../lowdefy/config/computed.js';
import { STEPS } from '../steps/index.js';
import { dispatch } from '../steps/step.js';

function advise({ steps }: Journey): Remark[] {
  const advice = (message: string, ...path: (string | number)[]): Remark => ({
    level: 'advice',
    message,
    path,
  });
  const lastCheck = steps.findLastIndex(
    (step) =>
      'expect' in step ||
      'email' in step ||
      ('wait' in step && typeof step.wait === 'object' && !('ms' in step.wait)),
  );
  const lastAction = steps.findLastIndex((step) => dispatch(STEPS, step)[0].isAction);
  const sleeps = steps.flatMap((step, index) =>
    'wait' in step && (typeof step.wait === 'number' || 'ms' in step.wait)
      ? advice(
          'A fixed wait is slow and may be too short. Every action and expect waits by itself.',
          'steps',
          index,
        )
      : [],
  );
  const selectors = steps.flatMap((step, index) =>
    targetOf(step)?.css === undefined
      ? []
      : advice(
          'A css target breaks when the markup changes. Prefer label, text, role or near: the outline gives one for each control.',
          'steps',
          index,
        ),
  );
  const habits = [...sleeps, ...selectors];
  if (!steps.some((step) => 'expect' in step))
    return [advice('The journey asserts nothing. End it with an expect.'), ...habits];
  return lastAction > lastCheck
    ? [...habits, advice('Nothing checks what this last action does.', 'steps', lastAction)]
    : habits;
}

export function remarksOn(journey: Journey, index: AppIndex | undefined): Remark[] {
  const ids = index ? checkIds(index, journey) : [];
  const calls = (index ? checkCalls(index, journey) : [])
    .filter(
      ({ path }) => !ids.some((remark) => remark.level === 'error' && remark.path.join() === path.join()),
    )
    .map((problem): Remark => ({ ...problem, level: 'error' }));
  return [...ids, ...calls, ...advise(journey)];
}

export type FileRemark = FileProblem & Pick<Remark, 'level'>;

/** Each remark once, though it may be in every row of a table. */
export function validateFiles(files: JourneyFile[], index: AppIndex | undefined): FileRemark[] {
  const secrets = new Secrets(secretsOf(files));
  const remarks = files.flatMap((file): FileRemark[] => [
    ...problemsOf(file).map((problem) => ({ ...problem, level: 'error' as const })),
    ...file.journeys.flatMap(({ journey, placeOf }) =>
      journey.deprecated
        ? []
        : remarksOn(journey, index).map(({ level, message, path }) => ({
            level,
            message: secrets.hide(message),
            at: placeOf(path),
          })),
    ),
  ]);
  const gaps = (index?.gaps ?? []).map(
    ({ message, at }): FileRemark => ({
      // With none of the app read, nothing has been checked.
      level: index && isComputed(index.root) ? 'error' : 'unknown',
      message: `This part of the app cannot be read: ${message}`,
      at,
    }),
  );
  return [...new Map([...remarks, ...gaps].map((remark) => [describeProblem(remark), remark])).values()];
}
