import { fileJourneySchema } from './schema.js';

/** The schema of a journey file, for editors. Rules that span several keys are the validator's alone. */
export function journeyFileSchema(): string {
  const journey = { $ref: '#/definitions/journey' };
  const schema = {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'A lowdefy-journeys file: one journey, or a list',
    anyOf: [journey, { type: 'array', items: journey }],
    definitions: { journey: fileJourneySchema },
  };
  const plainType = (key: string, value: unknown): unknown =>
    key === 'refers'
      ? undefined
      : key === 'type' && Array.isArray(value) && value.length === 1
        ? value[0]
        : value;
  return `${JSON.stringify(schema, plainType, 2)}\n`;
}
