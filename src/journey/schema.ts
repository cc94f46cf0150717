import { LIMITS, LONGEST_TIMEOUT_MS } from '../base/limits.js';
import {
  anything,
  either,
  flag,
  type Input,
  list,
  name,
  type Objection,
  object,
  record,
  type Schema,
  text,
  whole,
} from '../base/schema/schema.js';
import { nearest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { dataSetName } from '../data/data-set.js';
import { type GivenUser, journeyUser, userOrName } from '../lowdefy/user-schema.js';
import { type Step, stepSchema } from '../steps/index.js';
import { mockSchema } from '../steps/mock.js';
import { pageId, urlQuery } from '../steps/page-schema.js';
import { refuseServerForm } from '../steps/server-forms.js';
import { needsData } from './check-data.js';
import { checkpointName } from './checkpoint-name.js';
import { deviceKeys } from './device-schema.js';
import { mentionsOf } from './mentions.js';
import { checkCallers, checkPageId, checkRemembered, checkStatusPlaces } from './step-order.js';

export const journeyKeys = {
  name: name('What the journey proves. Required in files.'),
  pageId: {
    ...pageId,
    description: `${pageId.description} Required, unless no step needs a page, as in a journey of only request, call and task steps.`,
  },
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
  data: dataSetName,
  user: journeyUser,
  urlQuery,
  timeout: whole('Milliseconds that a step may wait. 5000 by default.', 1, LONGEST_TIMEOUT_MS),
  state: either(
    flag(
      'How much of the final page state comes back: true for all, false for none, or a list of paths. By default, all of it comes back if it fits in 10000 characters.',
    ),
    list(name('A state path.')),
  ),
  strict: flag('Fail a step on an app error, an ambiguous target or a stale request.'),
  people: record(
    'A user for each name that an `as` step switches to. A name that is not listed gets the `user` of the journey.',
    userOrName,
  ),
  mocks: list(mockSchema, {
    description:
      'Mocks, each written like a `mock` step. They apply to every person, from the first page load.',
  }),
  checkpoint: {
    ...checkpointName,
    description:
      'The name of a checkpoint. The page starts with its stored state and request answers. `pageId` must be the page that it was taken on.',
  },
  ...deviceKeys,
  cases: list({ type: ['object'], required: ['name'] } as Schema<Record<string, unknown>>, {
    description:
      "Rows, each with a `name`. The journey runs once for each row, and reads the row's values with `_case`. Each run has the row's name in brackets after the journey's name.",
  }),
  tags: list(name(''), { description: 'For `--tag`.' }),
  description: text('Free text.'),
  deprecated: flag('A suite skips this journey, and lists it as skipped.'),
  serial: flag('No other journey runs at the same time.'),
  evidence: anything('Accepted, and not used.'),
  variant: anything('Accepted, and not used.'),
};

/** Somebody whose name is misspelt would quietly act as the journey's user. */
function checkPeople({ people = {}, steps }: { people?: object; steps: Step[] }): Objection | undefined {
  const names = steps.map((step) => ('as' in step ? step.as : 'main'));
  const unused = Object.keys(people).filter((person) => person !== 'main' && !names.includes(person));
  const index = names.findIndex(
    (person) => person !== 'main' && !Object.hasOwn(people, person) && nearest(person, unused).length > 0,
  );
  const stranger = names[index];
  return stranger === undefined
    ? undefined
    : {
        message: `${quote(stranger)} is not in "people". Nearest: ${nearest(stranger, unused)[0]}.`,
        within: ['steps', index, 'as'],
      };
}

export const journeyRules = {
  journeyRule: (journey: Record<string, unknown>) =>
    [
      checkPageId(journey) ?? [],
      checkRemembered(journey),
      checkStatusPlaces(journey) ?? [],
      checkCallers(journey) ?? [],
    ].flat(),
  unknownKey: refuseServerForm,
  rule: (journey: {
    name?: string;
    data?: string;
    user?: GivenUser;
    people?: Record<string, GivenUser>;
    steps: Step[];
  }) =>
    journey.name === undefined && mentionsOf('baseline', journey.steps).length > 0
      ? 'A journey with expect.screenshot needs a "name", by which its baselines are stored.'
      : (needsData(journey) ?? checkPeople(journey)),
};

/** A journey that is sent over HTTP or MCP, or handed to the library. */
export const inlineJourneySchema = object(journeyKeys, ['steps'], journeyRules);

export const fileJourneySchema = object(
  { ...journeyKeys, steps: { ...journeyKeys.steps, minItems: 1 } },
  ['name', 'steps'],
  journeyRules,
);

export type Journey = Input<typeof inlineJourneySchema>;
