import { isRecord } from './plain.js';

/** A copy in which every text, at any depth, is what `change` makes of it and of the nearest key above it. Keys stay. */
export function mapTexts<T>(value: T, change: (text: string, key: string) => unknown, key = ''): T {
  if (typeof value === 'string') return change(value, key) as T;
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, change, key)) as T;
  if (!isRecord(value) || value instanceof Date) return value;
  return Object.fromEntries(
    Object.entries(value).map(([name, child]) => [name, mapTexts(child, change, name)]),
  ) as T;
}
