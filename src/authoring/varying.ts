/** What two runs in a row agree on, and a run next week will not. Each is loosened against a twin in which it differs. */

import { mapTexts } from '../base/values/map-texts.js';
import { isRecord } from '../base/values/plain.js';
import { type Change, kindOf } from '../changes/change.js';
import { commonCheck } from './loosen.js';

const DAY_MS = 86_400_000;
const RANDOM_ID = /\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b|\b[\da-f]{24,}\b/gi;
const SPAN = '(\\d+|an?|a few) (second|minute|hour|day|week|month|year)s?';
const RELATIVE_TIME = new RegExp(
  `\\b((\\d+|an?|a few) \\w+ ago|in ${SPAN}|${SPAN} (left|remaining|to go|overdue)|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day)\\b`,
  'g',
);
const TIME_OF_DAY = /\b(\d\d?):(\d\d)(:\d\d)?/g;

const spoil = (text: string): string =>
  text.replace(/\d/g, (digit) => String((Number(digit) + 1) % 10)).replace(/\p{L}/gu, 'ʘ');

function withoutToday(text: string, now: Date): string {
  const month = now.toLocaleString('en', { month: 'short' });
  const numbers = (text.match(/\d+/g) ?? []).map(Number);
  const hasDay = [now.getDate(), now.getUTCDate()].some((day) => numbers.includes(day));
  const hasMonth =
    text.includes(month) || (numbers.includes(now.getMonth() + 1) && numbers.includes(now.getFullYear()));
  const isNow = (minute: number): boolean => (now.getMinutes() - minute + 60) % 60 <= 15;
  const isThisHour = (hour: number): boolean => [0, 1].includes((now.getHours() - hour + 24) % 12);
  const dated =
    hasDay && hasMonth
      ? text.replace(new RegExp(`\\d+|${month}\\w*|\\b(Mon|Tue|Wed|Thu|Fri|Sat|Sun)\\w*`, 'g'), spoil)
      : text;
  return dated.replace(TIME_OF_DAY, (time, hour, minute) =>
    isThisHour(Number(hour)) && isNow(Number(minute)) ? spoil(time) : time,
  );
}

function mapNumbers(value: unknown, change: (number: number) => number): unknown {
  if (typeof value === 'number') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapNumbers(item, change));
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, mapNumbers(child, change)]))
    : value;
}

/** Without today's date, the time, weekdays, countdowns and random ids. What the steps `entered` will be entered again. */
export function withoutPassingValues(pin: Change, entered: string[], now = new Date()): Change | undefined {
  const spoilText = (text: string): string =>
    entered.includes(text)
      ? text
      : withoutToday(text, now).replace(RANDOM_ID, spoil).replace(RELATIVE_TIME, spoil);
  const isRecent = (number: number): boolean =>
    [number, number * 1000].some((ms) => Math.abs(ms - now.getTime()) < DAY_MS);
  const twin = mapNumbers(mapTexts(pin, spoilText), (number) => (isRecent(number) ? 0 : number));
  return commonCheck(pin, twin as Change);
}

/** For what was read from data that other journeys write to: no count or total is pinned. */
export function withoutTallies(pin: Change): Change | undefined {
  const kind = kindOf(pin);
  if (kind === 'rows' || kind === 'state') return undefined;
  const spoilNumbers = (text: string): string => text.replace(/(?<!\S)\d[\d,.]*(?!\S)/g, spoil);
  return ['visible', 'text', 'hidden'].includes(kind) ? commonCheck(pin, mapTexts(pin, spoilNumbers)) : pin;
}
