/** Lowdefy's ways to write what YAML lacks: `{ "~d": … }` is a date, and `{ _oid: … }` an ObjectId. */
import type { Path, Problem } from '../base/schema/problem.js';
import { show } from '../base/text/wording.js';
import { isRecord } from '../base/values/plain.js';

export const isMarker = (value: unknown): value is Record<string, unknown> =>
  isRecord(value) && ('~d' in value || '_oid' in value);

const WITH_OFFSET = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d))?$/;

/** Undefined for text that is another moment on each machine, and for a day that the month lacks. */
export function dateOf(given: unknown): Date | undefined {
  const day = typeof given === 'string' ? WITH_OFFSET.exec(given)?.[1] : undefined;
  if (typeof given !== 'number' && day === undefined) return undefined;
  const date = new Date(given as string | number);
  if (Number.isNaN(date.getTime())) return undefined;
  return day === undefined || new Date(day).toISOString().startsWith(day) ? date : undefined;
}

const keyOf = (marker: object): string => ('~d' in marker ? '~d' : '_oid');

function faultOf(marker: Record<string, unknown>): string | undefined {
  const key = keyOf(marker);
  const given = marker[key];
  if (Object.keys(marker).length > 1) return `"${key}" must be the only key of its object.`;
  if (key === '~d')
    return dateOf(given)
      ? undefined
      : `${show(given, 60)} is not a date. Write a day, or a time with its offset, such as "2031-03-14T09:30:00Z".`;
  if (typeof given === 'number') return 'An "_oid" that YAML reads as a number needs quotes.';
  return typeof given === 'string' && /^[\da-f]{24}$/i.test(given)
    ? undefined
    : `${show(given, 60)} is not an ObjectId, which has 24 hexadecimal digits.`;
}

/** `refuseKey` says why a key may not be used, if it may not. */
export function markerProblems(
  root: unknown,
  refuseKey: (key: string) => string | undefined = () => undefined,
): Problem[] {
  const problems: Problem[] = [];
  const path: Path = [];
  const visit = (value: unknown): void => {
    if (isMarker(value)) {
      const message = faultOf(value);
      if (message) problems.push({ message, path: [...path, keyOf(value)] });
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, child] of Object.entries(value)) {
        path.push(Array.isArray(value) ? Number(key) : key);
        const message = refuseKey(key);
        if (message) problems.push({ message, path: [...path], inKey: true });
        else visit(child);
        path.pop();
      }
    }
  };
  visit(root);
  return problems;
}

/** Each valid marker as what it stands for. */
export function revive(value: unknown, toObjectId: (hex: string) => unknown): unknown {
  if (Array.isArray(value)) return value.map((item) => revive(item, toObjectId));
  if (!isRecord(value) || value instanceof Date) return value;
  if (isMarker(value)) return '~d' in value ? dateOf(value['~d']) : toObjectId(String(value._oid));
  return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, revive(child, toObjectId)]));
}

/** One spelling for each date and ObjectId, so that equal values have equal JSON. */
export const canonical = (value: unknown): unknown => revive(value, (hex) => ({ _oid: hex.toLowerCase() }));
