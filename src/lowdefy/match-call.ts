/** How near one call comes to the payload and response that a step gives. */
import { distance } from 'fastest-levenshtein';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import type { Difference } from '../base/values/difference.js';
import { describePartDifference, partDifferences, partMatches } from '../base/values/part-match.js';
import { joinPath, readPath } from '../base/values/path.js';
import { isRecord } from '../base/values/plain.js';
import type { Body } from './call-body.js';
import type { Call } from './call-log.js';

export interface Wanted {
  payload?: unknown;
  response?: unknown;
}

export interface Comparison {
  call: Call;
  /** A sentence for each difference. */
  differences: string[];
  /** Why a part could not be compared. */
  unread?: string;
  /** It would match, but for what looks like a slip in the step. */
  slip?: string;
}

const MOST_DIFFERENCES = 20;

/** A form sends numbers and booleans as text. */
function asFormText(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(asFormText);
  if (isRecord(value) && !(value instanceof Date))
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, asFormText(item)]));
  return typeof value === 'number' || typeof value === 'boolean' ? String(value) : value;
}

/** One letter more, less or other, or letters swapped. `line1` and `line2` are two keys, as are `x` and `y`. */
function isSlipFor(key: string, other: string): boolean {
  const [given = '', meant = ''] = [key, other].map((each) => each.toLowerCase());
  const sorted = (text: string): string => [...text].sort().join('');
  if (given === meant) return true;
  if (given.length < 3 || given.replace(/\d/g, '') === meant.replace(/\d/g, '')) return false;
  return distance(given, meant) <= (sorted(given) === sorted(meant) ? 2 : 1);
}

/** For a key that is missing: the keys beside it, and the one that was meant, if one spelt nearly so holds the value. */
function explainMissingKey(
  { path, expected, actual }: Difference,
  whole: unknown,
): { others: string; slip?: string } {
  const key = path.at(-1);
  const parent = path.length > 1 ? readPath(whole, joinPath(path.slice(0, -1))) : whole;
  if (key === undefined || actual !== undefined || !isRecord(parent)) return { others: '' };
  const keys = Object.keys(parent);
  const meant = keys.find((other) => isSlipFor(key, other) && partMatches(expected, parent[other]));
  return {
    others: suggest(key, keys, 'The keys there'),
    slip: meant && `it has no key ${quote(key)}, but ${quote(meant)} holds that value`,
  };
}

/** `isBare`: the bodies are not in Lowdefy's envelopes. */
export async function compareCall(call: Call, wanted: Wanted, isBare: boolean): Promise<Comparison> {
  const comparison: Comparison = { call, differences: [] };
  const slips: (string | undefined)[] = [];
  const compare = (part: string, given: unknown, body: Body): void => {
    if ('unread' in body) {
      comparison.unread = `its ${part} cannot be read: ${body.unread}`;
      return;
    }
    const found = partDifferences(body.isForm ? asFormText(given) : given, body.value);
    for (const difference of found.slice(0, MOST_DIFFERENCES)) {
      const { others, slip } = explainMissingKey(difference, body.value);
      comparison.differences.push(`Its ${part} differs. ${describePartDifference(difference)}${others}`);
      const isOnlyType =
        typeof difference.actual === 'number' && difference.expected === String(difference.actual);
      slips.push(isOnlyType ? `it has the number ${difference.actual} where the step has text` : slip);
    }
  };
  if (wanted.payload !== undefined)
    compare('payload', wanted.payload, await (isBare ? call.body() : call.payload()));
  if (wanted.response !== undefined) {
    const failure = typeof call.status === 'string' ? call.status : isBare ? undefined : await call.error();
    if (failure === undefined)
      compare('response', wanted.response, await (isBare ? call.answer() : call.response()));
    else if (wanted.response !== null) {
      comparison.differences.push(`It failed, and has no response: ${failure}`);
      slips.push(undefined);
    }
  }
  return { ...comparison, slip: slips.every(Boolean) ? slips[0] : undefined };
}
