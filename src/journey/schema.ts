import { LIMITS, LONGEST_TIMEOUT_MS } from '../limits.js';
import { stepSchema } from '../steps/index.js';
import { pageId, urlQuery } from '../steps/page-schema.js';
import { either, flag, type Input, list, name, object, type Schema, whole } from '../steps/schema.js';
import { quote } from '../text/wording.js';
import { isRecord } from '../values/plain.js';
import { mentionsOf } from './mentions.js';

export type User = Record<string, unknown> | 'none';

export function parseUser(user: Record<string, unknown> | string): User | undefined {
  if (typeof user !== 'string' || user === 'none') return user;
  try {
    const parsed: unknown = JSON.parse(user);
    return isRecord(parsed) ? parsed : undefined;
  } catch {
    return undefined;
  }
}

export const user: Schema<Record<string, unknown> | string> = {
  type: ['object', 'string'],
  description:
    "Merged over the default user, who is signed in and has no roles. none injects nobody, so the app's own sign-in decides.",
  rule(given) {
    const parsed = parseUser(given);
    if (!parsed)
      return `A user is an object such as { roles: [admin] }, or none, but this is ${quote(String(given))}.`;
    if (parsed === 'none' || parsed.roles === undefined) return undefined;
    const listed = Array.isArray(parsed.roles) && parsed.roles.every((role) => typeof role === 'string');
    return listed
      ? undefined
      : { key: 'roles', message: '"roles" must be a list of strings, such as [admin].' };
  },
};

export const journeyKeys = {
  name: name('What the journey proves. Required in files.'),
  pageId,
  steps: list(stepSchema, {
    description: 'Run in order. The first that fails ends the journey.',
    maxItems: LIMITS.steps,
    rule(steps) {
      const people = new Set(['main', ...steps.flatMap((step) => ('as' in step ? [step.as] : []))]);
      return people.size > LIMITS.people
        ? `A journey has at most ${LIMITS.people} people, and this one has ${people.size}.`
        : undefined;
    },
  }),
  user,
  urlQuery,
  timeout: whole('Milliseconds that a step may wait. 5000 by default.', 1, LONGEST_TIMEOUT_MS),
  state: either(
    flag(
      'Which final state comes back: true for all, false for none, or a list of paths. By default all, up to 10000 characters.',
    ),
    list(name('A state path.')),
  ),
  strict: flag('Fail a step on an app error, an ambiguous target or a stale request.'),
};

/** A journey that is sent over HTTP or MCP, or handed to the library. */
export const inlineJourneySchema = object(journeyKeys, ['pageId', 'steps'], {
  rule: ({ name, steps }) =>
    name === undefined && mentionsOf('baseline', steps).length > 0
      ? 'A journey with expect.screenshot needs a "name", by which its baselines are stored.'
      : undefined,
});

export const fileJourneySchema = object({ ...journeyKeys, steps: { ...journeyKeys.steps, minItems: 1 } }, [
  'name',
  'pageId',
  'steps',
]);

export type Journey = Input<typeof inlineJourneySchema>;
