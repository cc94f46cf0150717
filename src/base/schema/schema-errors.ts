/** Ajv's errors in an author's words. */
import type { ErrorObject } from 'ajv';
import { nearest, suggest } from '../text/nearest.js';
import { listOf, quote, show } from '../text/wording.js';
import type { Path, Problem } from './problem.js';
import type { Schema } from './schema.js';

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  object: 'an object',
  array: 'a list',
  null: 'empty',
};

const isStep = (path: Path): boolean => path.at(-2) === 'steps' && typeof path.at(-1) === 'number';

function subjectOf(path: Path, rootName: string): string {
  const last = path.at(-1);
  if (last === undefined) return rootName;
  if (typeof last === 'string') return quote(last);
  return isStep(path) ? 'A step' : `Each entry of ${quote(String(path.at(-2)))}`;
}

export function strayOperator(key: string | undefined): string | undefined {
  if (key === '_ref' || key === '_env' || key === '_var')
    return `${quote(key)} works in journey files, as the only key of its object. It is not expanded in a journey that is sent inline.`;
  return key === '_case' || key === '_unique'
    ? `${quote(key)} must be the only key of its object.`
    : undefined;
}

function describeValue(value: unknown): string {
  if (value === null) return 'empty (null)';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'an object';
  return show(value, 60);
}

function wrongType(subject: string, schema: Schema, value: unknown, path: Path): string {
  const types = schema.type?.join() === 'string,number,boolean' ? ['string'] : (schema.type ?? []);
  const keys = Object.keys(schema.properties ?? {});
  const shape = schema.maxProperties === 1 ? ` with one key (${listOf(keys, 20)})` : '';
  const wanted = types.map((type) => TYPE_NAMES[type] + (type === 'object' ? shape : '')).join(' or ');
  const clearing =
    value === null && path.at(-1) === 'value' && path.at(-2) === 'fill'
      ? ' To clear an input, write "".'
      : '';
  return `${subject} must be ${wanted}, but is ${describeValue(value)}.${clearing}`;
}

function range({ minimum, maximum }: Schema): string {
  return maximum === undefined ? `at least ${minimum}` : `from ${minimum} to ${maximum}`;
}

/** Undefined for an error that only follows from another. */
export function describeError(error: ErrorObject, path: Path, rootName: string): Problem | undefined {
  const schema = error.parentSchema as Schema;
  const subject = subjectOf(path, rootName);
  const known = Object.keys(schema.properties ?? {});
  const given = typeof error.data === 'object' ? Object.keys(error.data ?? {}) : [];
  const strangers = (): string[] => given.filter((key) => !known.includes(key));
  const problem = (message: string): Problem => ({ message, path });

  switch (error.keyword) {
    case 'additionalProperties': {
      const key: string = error.params.additionalProperty;
      const place = path.length > 0 ? ` in ${subject.replace(/^./, (first) => first.toLowerCase())}` : '';
      const message =
        strayOperator(key) ??
        schema.unknownKey?.(key) ??
        `Unknown key ${quote(key)}${place}.${suggest(key, known) || ` Keys are: ${known.join(', ')}.`}`;
      return { message, path: [...path, key], inKey: true };
    }
    case 'required': {
      const key: string = error.params.missingProperty;
      const misspelt =
        given.length < 100 && strangers().some((stranger) => nearest(stranger, known)[0] === key);
      return misspelt ? undefined : problem(`${subject} needs ${quote(key)}.`);
    }
    case 'type':
      return problem(strayOperator(given[0]) ?? wrongType(subject, schema, error.data, path));
    case 'maxProperties': {
      const advice = isStep(path) ? ' Start each step with "- ", and indent what belongs to it.' : '';
      const message = `${subject} has exactly one key, but this one has ${given.length}: ${listOf(given)}.${advice}`;
      return { message, path: [...path, given[1] as string], inKey: true };
    }
    case 'minProperties':
      return problem(`${subject} needs one of: ${known.join(', ')}.`);
    case 'minimum':
    case 'maximum':
      return problem(`${subject} must be ${range(schema)}, but is ${error.data}.`);
    case 'minLength':
    case 'minItems':
      return problem(`${subject} must not be empty.`);
    case 'maxItems':
      return problem(`${subject} has at most ${schema.maxItems} entries, but here it has ${given.length}.`);
    default:
      return problem(`${subject} must be ${schema.enum?.join(' or ')}, but is ${describeValue(error.data)}.`);
  }
}
