/** What two runs have in common. */

import { escapePattern } from '../base/text/matching.js';
import { firstDifference } from '../base/values/difference.js';
import { joinPath, splitPath } from '../base/values/path.js';
import { isRecord } from '../base/values/plain.js';
import { type Change, kindOf } from '../changes/change.js';

type Fields = Record<string, unknown>;

const SHORTEST_WORDS = 4;

export const isSame = (one: unknown, other: unknown): boolean => !firstDifference(one, other);
const inputOf = ({ expect }: Change): Fields => Object(Object.values(expect)[0]);
export const shapeOf = (text: string): string => text.replace(/\S*\d\S*/g, '#');

/** The longest run of words that both have. */
export function commonWords(one: string, other: string): string | undefined {
  const [words, others] = [one.split(' '), other.split(' ')];
  let best = '';
  for (const start of words.keys()) {
    for (const offset of others.keys()) {
      const { length } = words
        .slice(start)
        .filter((_, at, run) => run.slice(0, at + 1).every((word, i) => word === others[offset + i]));
      const run = words.slice(start, start + length).join(' ');
      if (run.length > best.length) best = run;
    }
  }
  return (best.match(/\p{L}/gu)?.length ?? 0) >= SHORTEST_WORDS ? best : undefined;
}

/** A payload is matched in part, so it only loses the keys that differ. */
function commonPart(one: unknown, other: unknown): unknown {
  if (isSame(one, other)) return one;
  if (Array.isArray(one) && Array.isArray(other) && one.length === other.length && one.every(isRecord))
    return one.map((item, index) => commonPart(item, other[index]) ?? {});
  if (!isRecord(one) || !isRecord(other)) return undefined;
  const kept = Object.entries(one)
    .map(([key, value]) => [key, commonPart(value, other[key])])
    .filter(([, value]) => value !== undefined);
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}

const PARTS_OF_ADDRESS = /(?<=[/?&=#])|(?=[/?&=#])/;

function commonAddress(one: string, other: string): Change | undefined {
  const [parts, others] = [one.split(PARTS_OF_ADDRESS), other.split(PARTS_OF_ADDRESS)];
  const firstOwn = parts.findIndex((part, index) => part !== others[index]);
  const start = parts.slice(0, firstOwn).join('');
  if (!/\w/.test(start)) return undefined;
  if (parts.length !== others.length || start.includes('?')) return { expect: { url: { contains: start } } };
  const pattern = parts
    .map((part, index) => (part === others[index] ? escapePattern(part) : '[^/?&#]+'))
    .join('');
  return { expect: { url: { matches: pattern } } };
}

/** The `v2` of an API is no id, nor are a few words with a digit in them. */
export const withAnyIds = (path: unknown): string =>
  String(path).replace(/(?<=\/)(?!(v\d+|oauth2|2fa|i18n)(\/|$))[^/]*\d[^/]*/g, '*');

/** The words that a check looks for. Undefined for one that is about a block alone. */
function wordsOf(change: Change): string | undefined {
  const { text, containing, contains } = inputOf(change);
  return ['visible', 'text', 'hidden'].includes(kindOf(change))
    ? ((text ?? containing ?? contains) as string | undefined)
    : undefined;
}

/** Whether both are about one thing, so that a difference between them is one between the runs. */
function areTwins(one: Change, other: Change): boolean {
  const [a, b] = [inputOf(one), inputOf(other)];
  const [words, otherWords] = [wordsOf(one), wordsOf(other)];
  if (words !== undefined && otherWords !== undefined) {
    const isAlike =
      shapeOf(words) === shapeOf(otherWords) ||
      (commonWords(words, otherWords)?.length ?? 0) * 2 > words.length;
    return a.blockId === b.blockId && (kindOf(one) === 'hidden') === (kindOf(other) === 'hidden') && isAlike;
  }
  const subjects: Record<string, (input: Fields) => unknown> = {
    url: () => '',
    calls: ({ request, endpoint, url }) => request ?? endpoint ?? withAnyIds(url),
    email: ({ to }) => to,
    download: () => '',
    rows: ({ blockId }) => blockId,
    state: ({ path }) => path,
  };
  const subjectOf = subjects[kindOf(one)];
  return subjectOf !== undefined && kindOf(one) === kindOf(other) && subjectOf(a) === subjectOf(b);
}

function commonState(path: string, one: unknown, other: unknown): Change | undefined {
  if (isSame(one, other)) return { expect: { state: { path, equals: one } } };
  if (!isRecord(one) || !isRecord(other)) return undefined;
  return Object.keys(one)
    .map((key) => commonState(joinPath([...splitPath(path), key]), one[key], other[key]))
    .find(Boolean);
}

/** A check that holds in both runs. Undefined when they share nothing that is worth one. */
export function commonCheck(one: Change, other: Change): Change | undefined {
  if (isSame(one, other)) return one;
  const [a, b] = [inputOf(one), inputOf(other)];
  const words = wordsOf(one);
  if (words !== undefined) {
    const shared = kindOf(one) === 'hidden' ? undefined : commonWords(words, wordsOf(other) ?? '');
    if (shared === undefined) return undefined;
    const blockId = a.blockId as string | undefined;
    return {
      expect:
        blockId === undefined ? { visible: { containing: shared } } : { text: { blockId, contains: shared } },
    };
  }
  const kept = (fields: Fields): never =>
    Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as never;
  switch (kindOf(one)) {
    case 'url':
      return a.contains && b.contains ? commonAddress(String(a.contains), String(b.contains)) : undefined;
    case 'calls': {
      const payload = commonPart(a.payload, b.payload);
      const url = a.url === b.url ? a.url : withAnyIds(a.url);
      const count = a.count === b.count && isSame(payload, a.payload) ? a.count : undefined;
      return { expect: { calls: kept({ ...a, url, payload, count }) } };
    }
    case 'email':
      return a.to === b.to
        ? {
            expect: { email: kept({ to: a.to, subject: commonWords(String(a.subject), String(b.subject)) }) },
          }
        : undefined;
    case 'download':
      return { expect: { download: {} } };
    case 'state':
      return a.path === b.path ? commonState(String(a.path), a.equals, b.equals) : undefined;
    default:
      return undefined;
  }
}

/** What is left of a check, given what the same step changed in another run. With no twin there, it stays as it is. */
export function loosen(pin: Change, changes: Change[]): Change | undefined {
  const twin =
    changes.find((change) => isSame(pin, change)) ?? changes.find((change) => areTwins(pin, change));
  return twin ? commonCheck(pin, twin) : pin;
}
