import { Covers } from '../page/covers.js';
import { matching } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { eitherSpelling, type Rendered, renderedText } from '../page/rendered-text.js';
import type { Target } from '../protocol/target.js';
import { contentOf, namesRow } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import { findEach, picksElement } from './find.js';
import { matchText } from './matches.js';
import { noteOnLength, windowedIn } from './sweeping.js';
import { whyTextIsHidden } from './text-search.js';
import { scopeOf, search, tooFew, viewsOf } from './views.js';
import { isInWindowed } from './virtual/structure.js';

export interface Reading {
  /** What was read last. */
  roots: Element[];
  text: string;
  passes: boolean;
  /** Of every view that was read, one after another. */
  all(): Rendered;
  /** Of each match by itself, when a label, role or selector has several. */
  each(): Rendered[] | undefined;
  /** Where text that would pass is, when it is not among what a person reads. */
  whereElse(): string[];
}

function whereElse(roots: Element[], test: (text: string) => boolean): string[] {
  const inputs = matching(roots, 'input:not([type=password]), textarea') as HTMLInputElement[];
  if (inputs.some((input) => test(input.value)))
    return ["That is an input's value, which is not text of the page."];
  const hidden = whyTextIsHidden(roots, test);
  return hidden ? [`That text is there, but ${hidden}.`] : [];
}

function joined(parts: Rendered[]): Rendered {
  const join = (spelling: keyof Rendered): string =>
    parts
      .map((part) => part[spelling])
      .filter(Boolean)
      .join(' ');
  return { source: join('source'), styled: join('styled') };
}

/** Scrolls the grids and lists that the matches of a label, role or selector hold, and those that hold more such matches. */
async function passesFurtherOn(
  target: Target,
  matches: Element[][],
  passes: (roots: Element[]) => boolean,
  text: string | undefined,
  operation: Operation,
): Promise<boolean> {
  const { label, role, css } = contentOf(target);
  if ((label ?? role ?? css) === undefined) return false;
  const all = matches.flat();
  const holders = windowedIn(all).length > 0 ? matches : [];
  if (await search(viewsOf(holders, { text }, operation), (roots) => passes(roots) || undefined)) return true;
  const meansOne = (target.nth ?? target.near) !== undefined || namesRow(target);
  const scope = meansOne || !all.some(isInWindowed) ? undefined : scopeOf(target, operation);
  if (!scope || scope instanceof Miss) return false;
  const look = (roots: Element[]): true | undefined =>
    matchText(roots, target, false).some(({ surface }) => isInWindowed(surface) && passes([surface])) ||
    undefined;
  return (await search(scope.views({ text }), look)) === true;
}

/** Reads a block, row or cell. A grid or a wide row is read a stretch at a time, until its text passes `test`. */
export async function readText(
  target: Target,
  test: (text: string) => boolean,
  operation: Operation,
  toTheEnd = false,
  /** The words that pass, when they are known. They say where to scroll a grid. */
  wanted?: string,
): Promise<Reading | Miss> {
  const parts = new Map<unknown, Rendered>();
  let read: Element[] = [];
  let hasSeveral = false;
  const everyPart = new Map<string, Rendered>();
  const whole = (): Rendered => joined([...parts.values()]);
  const take = (roots: Element[]): true | undefined => {
    read = roots;
    const covers = new Covers();
    for (const root of roots) {
      const column = widgetPart(root, 'column');
      const key = column?.id ?? root;
      // A pinned column is in every view; it takes its place among the last ones read.
      if (column?.pinnedLast) parts.delete(key);
      const text = renderedText(root, { covers });
      parts.set(key, text);
      everyPart.set(text.source, text);
    }
    return (!toTheEnd && eitherSpelling(whole(), test)) || undefined;
  };

  if (picksElement(target)) {
    const matches = await findEach(target, operation);
    if (matches instanceof Miss) return matches;
    hasSeveral = matches.length > 1;
    // Of several, the first that passes; else the first of all.
    const passes = (roots: Element[]): boolean => {
      parts.clear();
      take(roots);
      return eitherSpelling(whole(), test);
    };
    const isMet = matches.some(passes) || (await passesFurtherOn(target, matches, passes, wanted, operation));
    if (!isMet) passes(matches[0] ?? []);
  } else {
    const scope = scopeOf(target, operation);
    if (scope instanceof Miss) return scope;
    if (scope.nth) return tooFew(1, scope.nth);
    const result = await search(scope.views(toTheEnd ? undefined : { text: wanted }), take);
    if (result instanceof Miss) return result;
  }
  return {
    roots: read,
    text: whole().styled,
    all: () => (namesRow(target) ? whole() : joined([...everyPart.values()])),
    each: () => (hasSeveral ? [...everyPart.values()] : undefined),
    passes: eitherSpelling(whole(), test),
    whereElse: () => [...whereElse(read, test), noteOnLength(read).trim()].filter(Boolean),
  };
}
