/** Scrolling grids and virtual lists in search of something. */

import { contains, matching } from '../page/dom.js';
import { Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { markChange } from '../page/stillness.js';
import { closestWith, selectorFor } from '../page/traits.js';
import { showsSomething } from '../page/visibility.js';
import { pendingWork } from '../page/work.js';
import { widgetPart } from './adapter.js';
import { scrollAndRender } from './scrolling.js';
import { foundListOf } from './virtual/found-list.js';
import { virtualLists } from './virtual/structure.js';
import type { Windowed } from './windowed.js';

const MOST_JUMPS = 5;
const MOST_STRAY_STOPS = 12;

function foundByShape(roots: Element[]): Windowed[] {
  const lists = virtualLists().filter(({ element }) => roots.some((root) => contains(root, element)));
  const tables = new Set([
    ...lists.flatMap(({ element }) => closestWith(element, 'table') ?? []),
    ...matching(roots, '[aria-colcount]').filter((grid) => !closestWith(grid, 'virtualGrid')),
  ]);
  const grids = [...tables].flatMap((table) => widgetPart(table, 'windowed') ?? []);
  const apart = lists.filter((list) => !grids.some(({ element }) => contains(element, list.element)));
  return [...grids, ...apart.map(foundListOf)];
}

/** In the order of the page. */
export function windowedIn(roots: Element[]): Windowed[] {
  const claimed = matching(roots, selectorFor('virtualGrid', 'virtualList')).flatMap(
    (element) => widgetPart(element, 'windowed') ?? [],
  );
  return [...claimed, ...foundByShape(roots)]
    .filter((each) => showsSomething(each.element) && !each.showsAll())
    .sort((a, b) => byDocumentOrder(a.element, b.element));
}

export const byDocumentOrder = (a: Element, b: Element): number =>
  a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;

/** Returns the function that scrolls it back to where it is now. */
export function rememberPlace(windowed: Windowed, operation: Operation): () => Promise<void> {
  const places = windowed
    .scrollers()
    .map((scroller) => ({ scroller, top: scroller.scrollTop, left: scroller.scrollLeft }));
  return async () => {
    for (const { scroller, ...place } of places) await scrollAndRender(scroller, place, operation);
  };
}

const nextSearches = new WeakMap<Operation, Map<Element, { jumpAt: number; sweepAt: number }>>();

/** A step that waits looks many times. Scrolling may take a fifth of its time. */
function turnsOf({ element }: Windowed, operation: Operation): { jumpAt: number; sweepAt: number } {
  const all = nextSearches.get(operation) ?? new Map();
  nextSearches.set(operation, all);
  if (!all.has(element)) all.set(element, { jumpAt: 0, sweepAt: 0 });
  return all.get(element);
}

const after = (start: number): number => performance.now() + 4 * (performance.now() - start);

/** The whole of it. A search that need not be complete ends quietly when its time does. */
export async function* sweepAll(
  windowed: Windowed,
  operation: Operation,
  mostStops = Infinity,
): AsyncGenerator<unknown> {
  if (operation.sweeps === 'none') return;
  if (operation.sweeps === 'all') {
    if (!windowed.whyTooLong()) yield* windowed.sweep(operation);
    return;
  }
  const turns = turnsOf(windowed, operation);
  // What the step waits for is more likely still on its way than far down a list.
  const isEarly = pendingWork.size > 0 && !operation.isPastHalfway;
  const start = performance.now();
  if (isEarly || start < turns.sweepAt) return markChange();
  try {
    let stops = 0;
    for await (const _ of windowed.sweep(operation)) {
      yield;
      if (++stops >= mostStops) break;
    }
  } catch (error) {
    if (!(error instanceof Unanswerable)) throw error;
  }
  turns.sweepAt = after(start);
}

/** A check that reads all of it anyway gains nothing from a guess. */
const isWorthSeeking = (windowed: Windowed, operation: Operation): boolean =>
  operation.sweeps !== 'all' || windowed.whyTooLong() !== undefined;

export interface SoughtText {
  text?: string;
  /** The target does not name the grid, so it is likely to be elsewhere. */
  isPageWide?: boolean;
}

async function* stopsIn(
  windowed: Windowed,
  { text, isPageWide }: SoughtText,
  operation: Operation,
): AsyncGenerator<unknown> {
  const turns = turnsOf(windowed, operation);
  const start = performance.now();
  if (text !== undefined && (operation.sweeps === 'all' || start >= turns.jumpAt)) {
    const likely = windowed.likelyRows(text);
    for (const row of likely?.slice(0, MOST_JUMPS) ?? []) yield* windowed.visit(row, operation);
    if (windowed.seek && isWorthSeeking(windowed, operation)) yield* windowed.seek(text, operation);
    turns.jumpAt = after(start);
  } else if (text !== undefined) markChange();
  if (text === undefined || !isKnownToLack(windowed, text))
    yield* sweepAll(windowed, operation, isPageWide && windowed.whyTooLong() ? MOST_STRAY_STOPS : Infinity);
}

export const isKnownToLack = (windowed: Windowed, text: string): boolean =>
  windowed.showsOnlyData?.() === true && windowed.likelyRows(text)?.length === 0;

/** Stops wherever the text could be. Unless the caller stays at a stop, it ends scrolled as it began. */
export async function* searchThrough(
  windowed: Windowed,
  sought: SoughtText,
  operation: Operation,
): AsyncGenerator<unknown> {
  if (!operation.mayScroll || operation.sweeps === 'none') return;
  const scrollBack = rememberPlace(windowed, operation);
  try {
    yield* stopsIn(windowed, sought, operation);
  } finally {
    await scrollBack();
  }
}

/** For the failure of a search that may not have reached the end. */
export function noteOnLength(roots: Element[]): string {
  const long = windowedIn(roots).find((each) => each.whyTooLong() && !each.showsOnlyData?.());
  return long ? ` The ${long.noun} is too long to be sure that all of it was read: filter it first.` : '';
}
