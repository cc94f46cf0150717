/** Keeps an outline small. */
import { MASK } from '../../base/text/wording.js';
import type { Held } from '../adapter.js';

const MOST_NAMES = 15;

export const short = (text: string): string | undefined =>
  text.length > 80 ? `${text.slice(0, 80)}…` : text || undefined;

export function some(names: string[], most = MOST_NAMES): string[] | undefined {
  const all = [...new Set(names)].flatMap((name) => short(name) ?? []);
  if (all.length === 0) return undefined;
  return all.length > most ? [...all.slice(0, most), `… ${all.length - most} more`] : all;
}

export function briefValue({ shown, secret }: Held): unknown {
  if (typeof shown === 'string') return secret && shown ? MASK : short(shown);
  return Array.isArray(shown) ? some(shown) : shown;
}
