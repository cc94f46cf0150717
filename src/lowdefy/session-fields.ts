/** A dev server hands our user to the app's session callback, which keeps the standard claims and what `auth.userFields` lists. */
import { isRecord } from '../base/values/plain.js';
import { childOf } from '../base/yaml/expand.js';
import type { AppIndex } from './config/app-index.js';
import { isComputed } from './config/computed.js';

/** Undefined when the config does not say. */
export function mappedUserFields(index: AppIndex | undefined): string[] | undefined {
  const auth = childOf(index?.root, 'auth');
  const fields = childOf(auth, 'userFields');
  if (auth?.kind !== 'map' || isComputed(auth) || isComputed(fields)) return undefined;
  return fields?.kind === 'map' ? [...fields.entries.keys()] : [];
}

/** `given` without the fields that `shown` lacks, and the paths of those. */
export function withoutMissing(
  given: Record<string, unknown>,
  shown: Record<string, unknown>,
): { kept: Record<string, unknown>; missing: string[] } {
  const missing: string[] = [];
  const kept = Object.entries(given).flatMap(([key, value]): [string, unknown][] => {
    const seen = shown[key];
    if (seen === undefined && value !== null) {
      missing.push(key);
      return [];
    }
    if (!isRecord(value) || !isRecord(seen) || value instanceof Date) return [[key, value]];
    const inner = withoutMissing(value, seen);
    missing.push(...inner.missing.map((path) => `${key}.${path}`));
    return [[key, inner.kept]];
  });
  return { kept: Object.fromEntries(kept), missing };
}
