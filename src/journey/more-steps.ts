/** Steps for a live journey. They are valid when they could follow the steps that have passed. */

import { InvalidInputError } from '../base/errors.js';
import { object } from '../base/schema/schema.js';
import { assertValid, describeProblems } from '../base/schema/validate.js';
import { quote } from '../base/text/wording.js';
import { checkInline, type InlineRow } from './inline.js';
import { inlineJourneySchema, type Journey, journeyKeys } from './schema.js';

export type MoreSteps = Pick<Journey, 'steps' | 'timeout' | 'state'>;

const { timeout, state, name } = journeyKeys;
const moreSchema = object({ steps: { type: ['array'] }, timeout, state, name }, [], {
  unknownKey: (key) =>
    key in journeyKeys
      ? `${quote(key)} is refused with "resume": it was settled when the journey began.${key === 'pageId' ? ' To open another page, take a "goto" step.' : ''}`
      : undefined,
});

export function readMoreSteps(given: unknown, soFar: Journey): MoreSteps {
  assertValid(moreSchema, given);
  const { steps = [], timeout, state } = given;
  const { length } = soFar.steps;
  const { rows, problems } = checkInline(inlineJourneySchema, {
    ...soFar,
    steps: [...soFar.steps, ...(steps as [])],
  });
  const own = problems.map(({ path: [key, index, ...inside], ...problem }) => ({
    ...problem,
    path: key === 'steps' && typeof index === 'number' ? [key, index - length, ...inside] : [],
  }));
  if (own.length > 0) throw new InvalidInputError(describeProblems(own));
  const [{ journey }] = rows as [InlineRow<Journey>];
  return { steps: journey.steps.slice(length), timeout, state };
}
