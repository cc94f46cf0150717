import { nearest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { explainMissingPath, joinPath, readPath, splitPath } from '../base/values/path.js';
import { type Json, toJsonText, toPlain } from '../base/values/plain.js';
import { framework } from './framework.js';
import { Miss } from './miss.js';
import type { Operation } from './operation.js';

/** What any page may show through `window.journeyState`. */
export function declaredState(): unknown {
  const { journeyState } = window as { journeyState?: unknown };
  return (typeof journeyState === 'function' ? journeyState() : undefined) ?? undefined;
}

export const liveState = (): unknown => framework.state() ?? declaredState();

/** Having no state is a miss of its own, so that `equals: null` cannot pass on a blank page. */
export function stateAt(path: string): { value: Json | undefined } | Miss {
  let state: unknown;
  try {
    state = liveState();
  } catch (error) {
    return new Miss(() => `the page has no state to read: window.journeyState threw ${error}`);
  }
  if (state !== undefined) return { value: toPlain(readPath(state, path)) };
  return new Miss(
    () =>
      `the page has no state to read: ${location.href} is not a Lowdefy page and defines no window.journeyState`,
  );
}

export function explainMissingState(path: string): string[] {
  const explanation = framework.explainMissingState(path) ?? explainMissingPath(liveState(), path);
  return explanation ? [explanation] : [];
}

/** A missing path reads as null, and so does a misspelt one. */
export function doubtIfMisspelt(path: string, operation: Operation): void {
  const keys = splitPath(path);
  const holder = keys.length > 1 ? readPath(liveState(), joinPath(keys.slice(0, -1))) : liveState();
  const key = keys.at(-1) ?? '';
  const [near] = nearest(key, Object.keys(holder ?? {})).filter(
    (each) => !each.includes(key) && !key.includes(each),
  );
  if (key.length < 5 || !near || framework.explainMissingState(path) !== undefined) return;
  const message = `The state has no ${quote(path)}, which reads as null. Nearest: ${near}.`;
  operation.notice({ kind: 'doubtful', message });
}

/** The state, or the size of each of its keys when it is over `largest` characters and was not asked for. */
export function excerptOfState(
  wanted: boolean | string[] | undefined,
  largest: number,
): { state?: Json; characters?: number; sizes?: [string, number][] } {
  if (wanted === false) return {};
  if (stateAt('') instanceof Miss) return { state: null };
  const live = liveState();
  if (Array.isArray(wanted))
    return { state: Object.fromEntries(wanted.map((path) => [path, toPlain(readPath(live, path)) ?? null])) };
  const whole = toPlain(live) ?? null;
  const { length } = toJsonText(whole);
  if (wanted === true || length <= largest) return { state: whole };
  const entries = typeof whole === 'object' ? Object.entries(whole ?? {}) : [];
  return { characters: length, sizes: entries.map(([key, value]) => [key, toJsonText(value).length]) };
}
