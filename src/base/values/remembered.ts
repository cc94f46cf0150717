/** `{ _remembered: name }` stands for a value that is only known once an earlier step has run. */
import type { Path } from '../schema/problem.js';
import { isRecord } from './plain.js';

export const isRemembered = (value: unknown): value is { _remembered: unknown } =>
  isRecord(value) && Object.hasOwn(value, '_remembered');

export function rememberedIn(
  value: unknown,
  path: Path = [],
): { use: { _remembered: unknown }; path: Path }[] {
  if (isRemembered(value)) return [{ use: value, path }];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, child]) =>
    typeof child === 'object' ? rememberedIn(child, [...path, Array.isArray(value) ? Number(key) : key]) : [],
  );
}

/** A copy in which each has been replaced. What takes its place is not looked into. */
export function replaceRemembered<T>(value: T, replace: (name: unknown, path: Path) => unknown): T {
  const uses = rememberedIn(value);
  const root = { value: uses.length === 0 ? value : structuredClone(value) };
  for (const { use, path } of uses) {
    const keys = ['value', ...path];
    const parent = keys.slice(0, -1).reduce((inner: object, key) => Reflect.get(inner, key), root);
    Object.defineProperty(parent, keys.at(-1) as string, { value: replace(use._remembered, path) });
  }
  return root.value;
}
