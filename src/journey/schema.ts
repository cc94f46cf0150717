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
    description: `${pageId.description} Required, unless no step is about a page: a journey of request, call and task steps opens none.`,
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
      'Which final state comes back: true for all, false for none, or a list of paths. By default all, up to 10000 characters.',
    ),
    list(name('A state path.')),
  ),
  strict: flag('Fail a step on an app error, an ambiguous target or a stale request.'),
  people: record('The user of each `as` name. Anybody else is `user`.', userOrName),
  mocks: list(mockSchema, { description: 'As the `mock` step, for everybody, from the first load.' }),
  checkpoint: {
    ...checkpointName,
    description: 'Start from this stored state and these request answers. `pageId` must be its page.',
  },
  ...deviceKeys,
  cases: list({ type: ['object'], required: ['name'] } as Schema<Record<string, unknown>>, {
    description:
      "Rows, each with a `name`. The journey runs once for each, with the row's name in brackets after its own, and reads it with `_case`.",
  }),
  tags: list(name(''), { description: 'For `--tag`.' }),
  description: text('Free text.'),
  deprecated: flag('A suite lists it as skipped.'),
  serial: flag('Nothing runs beside it.'),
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
