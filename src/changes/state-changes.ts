import { firstDifference } from '../base/values/difference.js';
import { joinPath } from '../base/values/path.js';
import { isRecord, type Json } from '../base/values/plain.js';
import { TOO_LARGE } from '../protocol/scene.js';
import type { Change } from './change.js';

/** Up to this size, an object with several changes is given whole. */
const LARGEST_WHOLE = 300;

const isTooLarge = (value: unknown): value is Record<string, Json> => isRecord(value) && TOO_LARGE in value;
const lengthOf = (value: Json): Json =>
  Array.isArray(value) ? value.length : isTooLarge(value) ? (value[TOO_LARGE] ?? null) : null;
const equals = (path: string[], value: Json): Change[] => [
  { expect: { state: { path: joinPath(path), equals: value } } },
];

/** A missing path reads as null, here as in the check. */
export function stateChanges(before: Json = null, after: Json = null, path: string[] = []): Change[] {
  if (!firstDifference(before, after)) return [];
  if (isTooLarge(after)) {
    const length = lengthOf(after);
    return length === null || length === lengthOf(before) ? [] : equals([...path, 'length'], length);
  }
  if (!isRecord(after)) return path.length > 0 ? equals(path, after) : [];
  const earlier = (isRecord(before) && !isTooLarge(before) ? before : {}) as Record<string, Json>;
  const own = (holder: object, key: string): Json =>
    Object.hasOwn(holder, key) ? Reflect.get(holder, key) : null;
  const inside = [...new Set([...Object.keys(after), ...Object.keys(earlier)])].flatMap((key) =>
    stateChanges(own(earlier, key), own(after, key), [...path, key]),
  );
  const text = JSON.stringify(after);
  const isSmall = path.length > 0 && text.length <= LARGEST_WHOLE && !text.includes(TOO_LARGE);
  return inside.length > 1 && isSmall ? equals(path, after) : inside;
}
