import { containsInAnyCase } from '../base/text/matching.js';
import { count } from '../base/text/wording.js';
import { Miss, Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import {
  describeTarget,
  namesContent,
  namesPlace,
  namesRow,
  placeOf,
  rowTextOf,
  type Target,
} from '../protocol/target.js';
import type { Grid, Views } from './grid.js';
import { gridIn, NO_GRID, withoutLayoutTables } from './grids.js';
import { layers } from './layers.js';
import { byLayer, findPlace, isOnlyBlock } from './places.js';
import { viewsOfRowHolding } from './row-by-text.js';
import { type SoughtText, searchThrough, windowedIn } from './sweeping.js';
import { isInWindowed } from './virtual/structure.js';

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

/** Pages also lay out their menus in tables. The column and the row's text say which is meant. */
function likeliestGrids(grids: Grid[], target: Target): Grid[] {
  const [column, text] = [target.column, rowTextOf(target)];
  const tests = [
    (grid: Grid) =>
      column === undefined || grid.columnNames().some((name) => containsInAnyCase(name, column)),
    (grid: Grid) => grid.reachableRowCount() > 0,
    (grid: Grid) => text === undefined || containsInAnyCase(grid.element.textContent ?? '', text),
  ];
  return tests.reduce((left, test) => (left.length > 1 && left.some(test) ? left.filter(test) : left), grids);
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
  if (!namesPlace(target)) return within(layers(), target.nth);
  const appearances = findPlace(target);
  if (appearances instanceof Miss) return appearances;

  let { nth } = target;
  const isBlock = isOnlyBlock(target);
  const groups = isBlock ? [appearances.flat()] : byLayer(appearances.flat());
  let roots = groups[0] ?? [];
  if (namesContent(target) && !namesRow(target)) return within(groups, nth);
  const picksPlace = isBlock ? appearances.length > 1 : nth !== undefined;
  if (!namesContent(target) && rowTextOf(target) === undefined && picksPlace) {
    const picked = appearances[nth ?? 0];
    if (!picked) return tooFew(appearances.length, nth ?? 0);
    [roots, nth] = [picked, undefined];
  }
  if (!namesRow(target)) return within([roots], nth);
  const grids = (isBlock ? [roots] : roots.map((root) => [root])).flatMap((place) => gridIn(place) ?? []);
  const filled = likeliestGrids(withoutLayoutTables(grids), target);
  const grid = filled[0] ?? grids[0];
  if (!grid) return new Unanswerable(() => (isBlock ? NO_GRID : 'it is no grid, table or list'));
  if (filled.length > 1) {
    const message = `${filled.length} grids match ${describeTarget(placeOf(target))}; the first was taken. Say which with label, near or nth.`;
    operation.notice({ kind: 'ambiguous-target', message });
  }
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
    if (place && !isInWindowed(place)) await views.return(undefined);
    return result;
  }
}
