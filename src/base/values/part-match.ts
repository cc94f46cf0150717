/** Part matching: an object matches when each key that is given matches; a list item by item, and in length. */
import { count, quote, show } from '../text/wording.js';
import { type Difference, explainDifference } from './difference.js';
import { joinPath } from './path.js';
import { isRecord } from './plain.js';

// A time with no offset would mean another moment on each machine, so it stays text.
const ISO_MOMENT = /^\d{4}-\d\d-\d\d(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** Takes off the wrappers in which Lowdefy sends a date (`~d`), a list (`~arr`) and an error (`~e`). */
function unwrap(value: unknown): unknown {
  if (!isRecord(value)) return value;
  const date = value['~d'];
  if (typeof date === 'number' || typeof date === 'string') return new Date(date);
  return value['~arr'] ?? value['~e'] ?? value;
}

function momentOf(value: unknown): number {
  if (value instanceof Date) return value.getTime();
  return typeof value === 'string' && ISO_MOMENT.test(value) ? Date.parse(value) : Number.NaN;
}

function* differences(given: unknown, found: unknown, path: string[]): Generator<Difference> {
  const [expected, actual] = [unwrap(given), unwrap(found)];
  if (expected instanceof Date || actual instanceof Date) {
    if (momentOf(expected) !== momentOf(actual)) yield { path, expected, actual };
  } else if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length) {
    for (const [index, item] of expected.entries())
      yield* differences(item, actual[index], [...path, String(index)]);
  } else if (isRecord(expected) && isRecord(actual)) {
    for (const [key, item] of Object.entries(expected))
      yield* differences(item, Object.hasOwn(actual, key) ? actual[key] : undefined, [...path, key]);
  } else if (expected !== actual) yield { path, expected, actual };
}

/** Every place where `actual` falls short. The fewer there are, the nearer it is. */
export function partDifferences(expected: unknown, actual: unknown): Difference[] {
  return [...differences(expected, actual, [])];
}

/**
 * None when `actual` matches. A date, or `{ "~d": … }`, equals any other form of the same moment, ISO text
 * included. `null` does not match a missing key, or a misspelt key would pass.
 */
export function firstPartDifference(expected: unknown, actual: unknown): Difference | undefined {
  for (const difference of differences(expected, actual, [])) return difference;
  return undefined;
}

export function partMatches(expected: unknown, actual: unknown): boolean {
  return firstPartDifference(expected, actual) === undefined;
}

/** One sentence or two, such as `At "owner.name": expected "Ada", found "Grace".` */
export function describePartDifference({ path, expected, actual }: Difference): string {
  const said = (value: unknown): string => (value === undefined ? 'nothing' : show(value, 120));
  const sides =
    Array.isArray(expected) && Array.isArray(actual)
      ? `${count(expected.length, 'item')}, found ${actual.length}: ${said(actual)}`
      : `${said(expected)}, found ${said(actual)}`;
  const sentence = path.length > 0 ? `At ${quote(joinPath(path))}: expected ${sides}.` : `Expected ${sides}.`;
  return [sentence, ...explainDifference({ path: [], expected, actual })].join(' ');
}
