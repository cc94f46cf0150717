import { randomBytes } from 'node:crypto';
import { isRecord } from '../base/values/plain.js';
import { ExpansionError, type Operator, textOf } from '../base/yaml/expand.js';

// A non-character, which no text has. It holds the token's place until the journey is run.
const PLACE = '\ufdd0';

export const _unique: Operator = (argument, at) => {
  const pattern = textOf(argument);
  if (!pattern?.includes('{}'))
    throw new ExpansionError(
      '"_unique" takes a text with {} in it, in quotes, such as "ada+{}@example.test".',
      argument.at,
    );
  return { kind: 'scalar', at, value: pattern.replaceAll('{}', PLACE) };
};

function mapTexts<T>(value: T, change: (text: string) => unknown): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change)) as T;
  if (!isRecord(value) || value instanceof Date) return value;
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, mapTexts(child, change)])) as T;
}

export const withToken = <T>(value: T, token: string): T =>
  mapTexts(value, (text) => text.replaceAll(PLACE, token));

export const newToken = (): string => `u${randomBytes(5).toString('hex')}`;
/** Puts `_unique` back where it was, for a journey that is to be saved. */
export const withUniques = <T>(value: T): T =>
  mapTexts(value, (text) => (text.includes(PLACE) ? { _unique: asWritten(text) } : text));

export const asWritten = (text: string): string => withToken(text, '{}');
