/** Rules on how the steps of a journey depend on one another. They see a journey of any shape. */
import type { Path } from '../base/schema/problem.js';
import type { Objection } from '../base/schema/schema.js';
import { nearest, suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { readPath, splitPath } from '../base/values/path.js';
import { isRecord } from '../base/values/plain.js';
import { rememberedIn } from '../base/values/remembered.js';
import { STEPS } from '../steps/index.js';

type Loose = Record<string, unknown>;

const stepsOf = ({ steps }: Loose): unknown[] => (Array.isArray(steps) ? steps : []);
const keyOf = (value: unknown): string => (isRecord(value) ? (Object.keys(value)[0] ?? '') : '');
const sends = (step: unknown): boolean => ['request', 'call'].includes(keyOf(step));

function needsPage(step: unknown): boolean {
  const key = keyOf(step);
  const input = Object(step)[key];
  if (key === 'wait') return typeof input !== 'number' && keyOf(input) !== 'ms';
  if (key === 'expect') return !['status', 'error', 'calls', 'db', 'email'].includes(keyOf(input));
  return !sends(step) && key !== 'as' && key !== 'task';
}

export function checkPageId(journey: Loose): Objection | undefined {
  if (journey.pageId !== undefined || nearest('pageId', Object.keys(journey)).length > 0) return undefined;
  const steps = stepsOf(journey);
  const missing = 'A journey needs "pageId".';
  if (!steps.some((step) => sends(step) || keyOf(step) === 'task')) return { message: missing };
  const key = ['checkpoint', 'mocks', 'urlQuery'].find((each) => journey[each] !== undefined);
  if (key) return { key, message: `${missing} Without one no page opens, and ${quote(key)} is for a page.` };
  const index = steps.findIndex(needsPage);
  return index < 0
    ? undefined
    : {
        message: `${missing} Without one no page opens, and this step is about a page.`,
        within: ['steps', index],
      };
}

function nameSetBy(step: unknown): unknown {
  return ['remember', 'task'].includes(keyOf(step)) ? Object(Object(step)[keyOf(step)]).as : undefined;
}

/** Who acts, what runs and which step it is are settled before the journey starts. */
const isFixed = ([step, key, ...deeper]: Path): boolean =>
  step === undefined ||
  (deeper.length === 0 &&
    (key === undefined
      ? ['as', 'task', 'expect'].includes(String(step))
      : key === 'as' || (step === 'task' && key === 'name')));

function whyNotRemembered(use: { _remembered: unknown }, path: Path, steps: unknown[]): string | undefined {
  const [key, index, ...inStep] = path;
  const { _remembered: given } = use;
  if (Object.keys(use).length > 1) return '"_remembered" must be the only key of its object.';
  if (typeof given !== 'string')
    return '"_remembered" takes the name that a "remember" or "task" step gave as "as".';
  if (key !== 'steps')
    return '"_remembered" only works in steps, since nothing is remembered before the first.';
  if (typeof index !== 'number' || isFixed(inStep))
    return '"_remembered" stands for a value. It cannot be a step, a task or the "as" of one.';
  const names = steps.map(nameSetBy);
  const [name = ''] = splitPath(given);
  const first = names.indexOf(name);
  if (first >= index)
    return `${quote(name)} is used before it is remembered. Move this step after the one that remembers it.`;
  const known = names.filter((each) => typeof each === 'string');
  return first < 0 ? `No step remembers ${quote(name)}.${suggest(name, known, 'Remembered')}` : undefined;
}

export function checkRemembered(journey: Loose): Objection[] {
  const steps = stepsOf(journey);
  return rememberedIn(journey).flatMap(({ use, path }) => {
    const message = whyNotRemembered(use, path, steps);
    return message ? { message, within: path } : [];
  });
}

export function checkStatusPlaces(journey: Loose): Objection | undefined {
  let lastAction: unknown;
  for (const [index, step] of stepsOf(journey).entries()) {
    if (Object(readPath(STEPS, keyOf(step))).isAction) lastAction = step;
    if (readPath(step, 'expect.status') !== undefined && !sends(lastAction))
      return {
        message:
          '"status" reads the answer to a "request" or "call" step, which must be the last action before it.',
        within: ['steps', index],
      };
  }
  return undefined;
}

export const describeStranger = (name: string, people: Iterable<string>): string =>
  `Nobody is named ${quote(name)}. Add them to "people", or give a user or none.${suggest(name, people)}`;

/** A stranger would quietly be the journey's own user. A data set has more names, which the run checks. */
export function checkCallers(journey: Loose): Objection | undefined {
  if (journey.data !== undefined) return undefined;
  const people = new Set(['main', ...Object.keys(Object(journey.people))]);
  for (const [index, step] of stepsOf(journey).entries()) {
    if (keyOf(step) === 'as') people.add(String(readPath(step, 'as')));
    const caller = sends(step) && readPath(step, `${keyOf(step)}.as`);
    if (typeof caller === 'string' && !['', 'none', 'system'].includes(caller) && !people.has(caller))
      return { message: describeStranger(caller, people), within: ['steps', index, keyOf(step), 'as'] };
  }
  return undefined;
}
