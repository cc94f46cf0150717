import type { Schema } from '../base/schema/schema.js';
import { fileJourneySchema } from './schema.js';

const operator = (key: string, description: string, schema: object = { type: 'string' }): object => ({
  type: 'object',
  properties: { [key]: { ...schema, description } },
  required: [key],
  additionalProperties: false,
});

export const OPERATORS = {
  _ref: 'A YAML or JSON file, from the config directory or else the journeys directory. A list of steps is spliced in. Also `{ path, vars }`.',
  _var: 'A value that the `_ref` to this file gives in its `vars`. Write `{ key, default }` if it may be missing.',
  _remembered:
    'What an earlier `remember` or `task` step kept by this name. Dots lead into an object or list.',
  _case: "A value from the row of the journey's `cases`.",
  _env: 'The value of an environment variable, which is masked in the terminal and in reports.',
  _unique: 'A text in which {} is replaced by a random token. The token is new for each run of the journey.',
};

/** Any value of a file may be an operator. With `if`, an editor still says what is wrong with one that is not. */
function orOperator({ type, properties, items, refers: _, ...rest }: Schema): object {
  const plain = {
    ...rest,
    type: type?.length === 1 ? type[0] : type,
    properties:
      properties &&
      Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, orOperator(each)])),
    items: items && orOperator(items),
  };
  return { description: rest.description, if: { $ref: '#/definitions/operator' }, else: plain };
}

/** The schema of a journey file, for editors. Rules that span several keys are the validator's alone. */
export function journeyFileSchema(): string {
  const journey = { $ref: '#/definitions/journey' };
  const path = {
    type: ['string', 'object'],
    properties: { path: { type: ['string', 'object'] }, vars: { type: 'object' } },
    required: ['path'],
    additionalProperties: false,
  };
  const variable = { ...path, properties: { key: { type: 'string' }, default: {} }, required: ['key'] };
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A lowdefy-journeys file: one journey, or a list',
    anyOf: [journey, { type: 'array', items: journey }],
    definitions: {
      operator: {
        anyOf: Object.entries(OPERATORS).map(([key, meaning]) =>
          operator(key, meaning, { _ref: path, _var: variable }[key]),
        ),
      },
      journey: orOperator(fileJourneySchema),
    },
  };
  return `${JSON.stringify(schema, null, 1)}\n`;
}
