import { count } from '../base/text/wording.js';
import { matching } from '../page/dom.js';
import { Miss, Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { closestWith, selectorFor } from '../page/traits.js';
import { showsSomething } from '../page/visibility.js';
import { namesContent, namesRow, rowTextOf, type Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import { findBlock } from './blocks.js';
import type { Grid, Views } from './grid.js';
import { layers } from './layers.js';
import { viewsOfRowHolding } from './row-by-text.js';
import { type SoughtText, searchThrough, windowedIn } from './sweeping.js';

export const NO_GRID = 'the block holds no grid or table';

export function gridsIn(roots: Element[], kind: 'virtualGrid' | 'table'): Grid[] {
  return matching(roots, selectorFor(kind)).flatMap((element) => widgetPart(element, 'grid') ?? []);
}

export const isDrawn = ({ element }: Grid): boolean => showsSomething(element);

export function gridIn(roots: Element[]): Grid | undefined {
  const virtual = gridsIn(roots, 'virtualGrid').find(isDrawn);
  if (virtual) return virtual;
  const tables = gridsIn(roots, 'table').filter(isDrawn);
  // A fixed header is often a table of its own.
  return tables.find((table) => table.reachableRowCount() > 0) ?? tables[0];
}

export function tooFew(
  matches: number,
  nth: number,
  noun = 'visible match',
  plural = 'visible matches',
): Miss {
  return new Miss(
    () =>
      `there ${matches === 1 ? 'is' : 'are'} ${count(matches, noun, plural)}, so there is no nth ${nth} (nth counts from 0)`,
  );
}

export interface Scope {
  /** What is on screen of it, one view after another. `sought` is the text to scroll its grids and lists for. */
  views(sought?: SoughtText): Views;
  /** Which of the matches there `nth` still has to pick. */
  nth?: number;
}

/** Where to look for a target. */
export function scopeOf(target: Target, operation: Operation): Scope | Miss {
  const within = (places: Element[][], nth?: number): Scope => ({
    views: (sought) => viewsOf(places, sought, operation),
    nth,
  });
  if (target.blockId === undefined) return within(layers(), target.nth);
  const appearances = findBlock(target.blockId);
  if (appearances instanceof Miss) return appearances;

  let { nth } = target;
  let roots = appearances.flat();
  if (!namesContent(target) && rowTextOf(target) === undefined && appearances.length > 1) {
    const picked = appearances[nth ?? 0];
    if (!picked) return tooFew(appearances.length, nth ?? 0);
    [roots, nth] = [picked, undefined];
  }
  if (!namesRow(target)) return within([roots], nth);
  const grid = gridIn(roots);
  if (!grid) return new Unanswerable(() => NO_GRID);
  if (rowTextOf(target) === undefined) return { views: () => grid.views(target, operation), nth };
  return { views: () => viewsOfRowHolding(grid, { ...target, nth }, operation) };
}

export async function* viewsOf(
  places: Element[][],
  sought: SoughtText | undefined,
  operation: Operation,
): Views {
  const searched = new Set<Element>();
  for (const roots of places) {
    yield roots;
    for (const windowed of sought ? windowedIn(roots) : []) {
      if (searched.has(windowed.element)) continue;
      searched.add(windowed.element);
      for await (const _ of searchThrough(windowed, sought ?? {}, operation)) yield roots;
      yield roots;
    }
  }
  return undefined;
}

/**
 * Hands each view to `look` until it has what it wants. A miss of the row or column comes back as it is.
 * A grid stays where it was scrolled to, unless `placeOf` says that what was found lies outside.
 */
export async function search<T>(
  views: Views,
  look: (roots: Element[]) => T | undefined,
  placeOf?: (found: T) => Element | undefined,
): Promise<T | Miss | undefined> {
  for (;;) {
    const view = await views.next();
    if (view.done) return view.value;
    const result = look(view.value);
    if (result === undefined) continue;
    const place = placeOf?.(result);
    if (place && !closestWith(place, 'virtualGrid', 'virtualList')) await views.return(undefined);
    return result;
  }
}
