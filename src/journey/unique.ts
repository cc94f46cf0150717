import { randomBytes } from 'node:crypto';
import { mapTexts } from '../base/values/map-texts.js';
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
  return { kind: 'scalar', at, value: uniqueText(pattern) };
};

export const withToken = <T>(value: T, token: string): T =>
  mapTexts(value, (text) => text.replaceAll(PLACE, token));

/** Makes what one run showed comparable with what another does. */
export const withoutToken = <T>(value: T, token: string): T =>
  mapTexts(value, (text) => text.replaceAll(token, PLACE));

/** As `{ _unique: pattern }` is once it has been loaded. */
export const uniqueText = (pattern: string): string => pattern.replaceAll('{}', PLACE);

export const newToken = (): string => `u${randomBytes(5).toString('hex')}`;
/** Puts `_unique` back where it was, for a journey that is to be saved. */
export const withUniques = <T>(value: T): T =>
  mapTexts(value, (text) => (text.includes(PLACE) ? { _unique: asWritten(text) } : text));

export const asWritten = (text: string): string => withToken(text, '{}');
