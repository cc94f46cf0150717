/** What to type into a field. The same seed gives each field the same values, in whatever order the fields are met. */

import { createHash } from 'node:crypto';
import RandExp from 'randexp';
import { uniqueText } from '../journey/unique.js';
import type { BlockHints } from '../lowdefy/config/hints.js';
import type { FieldFacts } from '../protocol/survey.js';

export const MAIL_ADDRESS = uniqueText('explorer+{}@example.test');

const TREES = 'Aspen Rowan Hazel Linden Cedar Willow Laurel Maple'.split(' ');
const PLACES = 'Harbour Meadow Summit Orchard Quarry Lagoon Prairie Canyon'.split(' ');

const BY_HINT: [RegExp, string[]][] = [
  [/e-?mail/i, [MAIL_ADDRESS]],
  [/passw/i, ['Explore-2031-ok!']],
  [/phone|mobile|\btel\b/i, ['+12025550143', '2025550143']],
  [/\burl\b|website|link/i, ['https://example.test/page']],
  [/zip|post.?code|postal/i, ['10115']],
  [/user.?name|login|slug|handle/i, [uniqueText('explorer{}')]],
  [/colou?r/i, ['#3366cc']],
  [/year/i, ['2031', '2020']],
  [/numeric|decimal|amount|price|quantity|\bqty\b|\bage\b|\bcount\b/i, ['12']],
];

const DATE_FORMATS: Record<string, string> = {
  date: 'YYYY-MM-DD',
  datetime: 'YYYY-MM-DD HH:mm',
  'datetime-local': 'YYYY-MM-DDTHH:mm',
  month: 'YYYY-MM',
  week: 'YYYY-[W]11',
  time: 'HH:mm',
};

/** A whole number below `limit`, which `identity` alone decides. */
export const pickBelow = (limit: number, identity: string): number =>
  createHash('sha1').update(identity).digest().readUInt32BE() % limit;

/** `order` puts the end of a range after its start. */
function dates(
  { type, hints, placeholder = '', min, max }: FieldFacts,
  format: string | undefined,
  order: number,
): string[] {
  const shown = /^[dmy]{2,4}(\W[dmy]{2,4}){2}$/i.test(placeholder) ? placeholder.toUpperCase() : undefined;
  const notation = format ?? (type === 'text' ? shown : DATE_FORMATS[type]);
  if (!notation) return [];
  const write = (year: string): string => {
    const day = String(14 + order);
    const parts: Record<string, string> = {
      YYYY: year,
      YY: year.slice(2),
      MMMM: 'March',
      MMM: 'Mar',
      MM: '03',
      M: '3',
      DD: day,
      D: day,
      HH: '09',
      H: '9',
      hh: '09',
      h: '9',
      mm: '30',
      ss: '00',
      A: 'AM',
      a: 'am',
    };
    return notation.replace(
      /\[(.*?)\]|Y+|M+|D+|H+|h+|mm|ss|[Aa]/g,
      (token, text) => text ?? parts[token] ?? token,
    );
  };
  const years = /birth|\bdob\b/i.test(hints) ? ['1990'] : ['2031', '2020'];
  const inRange = years.map(write).filter((date) => (!min || date >= min) && (!max || date <= max));
  return [...inRange, ...[min, max].filter((limit) => limit !== undefined)];
}

function numbers({ min, max, step }: FieldFacts, limits: number[], identity: string): string[] {
  const [lowest, highest] = [Number(min ?? -Infinity), Number(max ?? Infinity)];
  const size = Number(step) || 1;
  const onStep = (value: number): number => {
    const base = Number.isFinite(lowest) ? lowest : 0;
    return Number((base + Math.round((value - base) / size) * size).toFixed(6));
  };
  const middle = limits.length > 1 ? (Math.min(...limits) + Math.max(...limits)) / 2 : Number.NaN;
  const wanted = [
    21 + pickBelow(20, identity),
    (lowest + highest) / 2,
    middle,
    2,
    ...limits.map((limit) => limit + 1),
    lowest,
    highest,
  ];
  return wanted
    .map(onStep)
    .filter((value) => value >= lowest && value <= highest)
    .map(String);
}

function compile(pattern: string): RegExp[] {
  try {
    return [new RegExp(pattern)];
  } catch {
    return [];
  }
}

function generated(pattern: RegExp, identity: string): string[] {
  try {
    const generator = new RandExp(pattern);
    let draws = 0;
    generator.max = 6;
    generator.randInt = (from, to) => from + pickBelow(to - from + 1, `${identity} ${draws++}`);
    return Array.from({ length: 8 }, () => generator.gen());
  } catch {
    // It does not know every notation, such as a lookbehind.
    return [];
  }
}

function texts(field: FieldFacts, rules: BlockHints | undefined, identity: string): string[] {
  const { type, hints, placeholder = '', pattern, minLength = 0, maxLength = Infinity } = field;
  const words = `${TREES[pickBelow(TREES.length, identity)]} ${PLACES[pickBelow(PLACES.length, `${identity} 2`)]}`;
  const hinted =
    BY_HINT.find(([hint]) => hint.test(type))?.[1] ?? BY_HINT.find(([hint]) => hint.test(hints))?.[1] ?? [];
  const example =
    /^(?:e\.g\.|for example)[:, ]+(.+)|^(\S*\d\S*)$/i.exec(placeholder)?.slice(1).filter(Boolean) ?? [];
  const padded = [minLength, ...(rules?.numbers ?? [])].map((length) =>
    words.padEnd(Math.min(length + 1, 500), ` ${words}`).trim(),
  );
  const plain = [
    ...hinted,
    ...example,
    words,
    ...padded,
    words.replace(' ', '').slice(0, maxLength),
    '123456'.slice(0, maxLength),
  ];
  const patterns = [...(pattern ? [`^(?:${pattern})$`] : []), ...(rules?.patterns ?? [])].flatMap(compile);
  const all = [...plain, ...patterns.flatMap((each) => generated(each, identity))].filter(
    (text) => text.trim() === text && text.length >= Math.max(1, minLength) && text.length <= maxLength,
  );
  // A rule may just as well forbid its pattern.
  return [...all.filter((text) => patterns.every((each) => each.test(text))), ...all];
}

/** The likeliest to pass its validation first. */
export function valuesFor(
  field: FieldFacts,
  rules: BlockHints | undefined,
  identity: string,
  order: number,
): string[] {
  if (['number', 'range'].includes(field.type))
    return [...new Set(numbers(field, rules?.numbers ?? [], identity))];
  const days = dates(field, field.type in DATE_FORMATS ? rules?.format : undefined, order);
  return [...new Set(days.length > 0 ? days : texts(field, rules, identity))];
}

/** Values just outside the field's rules. */
export function wrongValuesFor({ type }: FieldFacts, { numbers: limits, patterns }: BlockHints): string[] {
  if (type !== 'number') return patterns.length > 0 ? ['x'] : [];
  return limits.length > 0 ? [Math.max(...limits) + 1, Math.min(...limits) - 1].map(String) : [];
}
