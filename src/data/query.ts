/** The `match` of a check: a MongoDB query, in which objects and lists inside a field match in part. */
import { isRecord } from '../base/values/plain.js';
import type { Fields } from './data-set.js';
import { dateOf, isMarker } from './markers.js';

const LOGICAL = ['$and', '$or', '$nor'];

export const refuseScript = (key: string): string | undefined =>
  ['$where', '$function', '$accumulator'].includes(key)
    ? `"${key}" is refused: it runs code in the database.`
    : undefined;

const isPlainObject = (value: unknown): value is Fields =>
  isRecord(value) &&
  !(value instanceof Date) &&
  !isMarker(value) &&
  !Object.keys(value).some((key) => key.startsWith('$'));

/** The conditions that must all hold, each with one key. */
export function conditionsOf(match: Fields, prefix = ''): Fields[] {
  return Object.entries(match).flatMap(([key, value]): Fields[] => {
    const path = prefix + key;
    if (LOGICAL.includes(path) && Array.isArray(value))
      return [{ [path]: value.map((each) => (isRecord(each) ? allOf(conditionsOf(each)) : each)) }];
    if (path.startsWith('$')) return [{ [path]: value }];
    if (isPlainObject(value))
      return Object.keys(value).length > 0
        ? conditionsOf(value, `${path}.`)
        : [{ [path]: { $type: 'object' } }];
    if (Array.isArray(value))
      return [{ [path]: { $size: value.length } }, ...conditionsOf({ ...(value as object) }, `${path}.`)];
    return [
      { [path]: typeof value === 'string' && dateOf(value) ? { $in: [value, { '~d': value }] } : value },
    ];
  });
}

export const allOf = (conditions: Fields[]): Fields => (conditions.length > 0 ? { $and: conditions } : {});
