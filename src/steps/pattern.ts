/** Regular expressions from journeys. They run in Node, where one that takes too long can be stopped. */
import { createContext, Script } from 'node:vm';
import { type Finding, StepFailure } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { name, type Schema } from '../base/schema/schema.js';
import { messageOf, quote, show } from '../base/text/wording.js';
import { checkNegative } from './negative-check.js';
import { pollPage } from './poll-until.js';
import type { StepContext } from './step.js';

export const pattern = (description: string): Schema<string> => ({
  ...name(description),
  rule(source) {
    try {
      return new RegExp(source) && undefined;
    } catch (error) {
      return `${quote(source)} is not a regular expression. ${messageOf(error)}.`;
    }
  },
});

export function equalsOrMatches(
  form: string,
  { equals, matches }: { equals?: unknown; matches?: unknown },
): string | undefined {
  if (equals === undefined && matches === undefined) return `"${form}" needs "equals".`;
  return equals !== undefined && matches !== undefined
    ? `"${form}" takes "equals" or "matches", not both.`
    : undefined;
}

const SEARCH = new Script('new RegExp(source).exec(text)');
let sandbox: object | undefined;

/** The whole match, then its groups. */
export function search(source: string, text: string): (string | undefined)[] | null {
  sandbox ??= createContext();
  try {
    return SEARCH.runInContext(Object.assign(sandbox, { source, text }), { timeout: LIMITS.patternMs });
  } catch {
    throw new StepFailure(
      `the pattern ${quote(source)} to be searched for`,
      `it took over ${LIMITS.patternMs} ms on ${quote(text, 60)}. Remove the repeats within repeats, such as (a+)+`,
    );
  } finally {
    Object.assign(sandbox, { text: '' });
  }
}

/** What a step has read. */
export interface Reading {
  value: unknown;
  /** The ways to spell it, of which one must match. None, when it is no text. */
  texts: string[];
  hints?: string[];
}

export const textsOf = (value: unknown): string[] =>
  ['string', 'number', 'boolean'].includes(typeof value) ? [String(value)] : [];

export function foundInstead({ value, texts, hints = [] }: Reading): Finding {
  const isData = texts.length === 0 && typeof value === 'object' && value !== null;
  return {
    seen: show(value, 300),
    found: { value: value ?? null },
    hints: isData ? ['A pattern is for text, numbers and booleans.', ...hints] : hints,
  };
}

/** `read` fails by itself on what is missing. It is told when finding nothing would be a match. */
export function checkMatch(
  subject: string,
  source: string,
  context: StepContext,
  read: (need: string, acceptsBlank: boolean) => Promise<Reading>,
): Promise<void> {
  const need = `${subject} to match /${source}/`;
  // Such a pattern, as in ^$, ^(?!.*Ada).+ or ^[^!]+$, would pass on a page that is still loading.
  const acceptsBlank = search(source, '') !== null || /\(\?<?!|^\^\[\^[^\]]*\]\+\$$/.test(source);
  return pollPage(need, context, async () => {
    if (acceptsBlank) await checkNegative(need, context, () => true, null);
    const reading = await read(need, acceptsBlank);
    const matches = (text: string): boolean => search(source, text) !== null;
    return (acceptsBlank ? reading.texts.slice(0, 1) : reading.texts).some(matches)
      ? undefined
      : foundInstead(reading);
  });
}
