import type { Schema } from './schema.js';

const OF_TYPE: Record<string, unknown> = { string: 'x', boolean: true, array: [], object: {} };

/** A value of the right type, so that the rules around one that is not known yet can be checked. */
export function standInFor({ type = [], enum: choices, minimum = 0 }: Schema = {}): unknown {
  return choices?.[0] ?? (type.includes('string') ? 'x' : OF_TYPE[type[0] ?? 'string']) ?? minimum;
}
