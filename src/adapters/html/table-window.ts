/** Tables and ARIA grids that render only the rows or the columns near their viewport. */

import { closest, contains, queryAll, queryFirst, selfAndAncestors } from '../../page/dom.js';
import type { Operation } from '../../page/operation.js';
import { closestWith, hasTrait, selectorFor } from '../../page/traits.js';
import { scrollAndRender } from '../../targets/scrolling.js';
import { foundListOf } from '../../targets/virtual/found-list.js';
import type { ListParts } from '../../targets/virtual/measures.js';
import { virtualLists } from '../../targets/virtual/structure.js';
import type { Windowed } from '../../targets/windowed.js';
import { cellsOf } from './table-layout.js';

/** The virtual list whose items are the table's rows, or wrap one each. */
export function virtualRowsOf(table: Element): ListParts | undefined {
  const isRow = (item: Element): boolean =>
    hasTrait(item, 'row') || queryFirst(selectorFor('row'), item) !== null;
  return virtualLists().find(
    ({ element, items }) =>
      contains(table, element) && !contains(table, closestWith(element, 'row')) && items().some(isRow),
  );
}

/** What scrolls its columns into the page, when it says that it has more than it renders. */
export function columnScrollerOf(table: Element): Element | undefined {
  const stated = Number(table.getAttribute('aria-colcount'));
  const row = stated ? queryAll(selectorFor('row'), table).at(-1) : undefined;
  if (!row || (stated > 0 && cellsOf(row).length >= stated)) return undefined;
  return [...selfAndAncestors(row)].find(
    (each) => each.scrollWidth > each.clientWidth + 1 && /auto|scroll/.test(getComputedStyle(each).overflowX),
  );
}

/** Stops once at each stretch of columns, from the first. */
export async function* sweepColumns(table: Element, operation: Operation): AsyncGenerator<void> {
  const scroller = columnScrollerOf(table);
  if (scroller) await scrollAndRender(scroller, { left: 0 }, operation);
  yield;
  if (!scroller) return;
  const direction = getComputedStyle(scroller).direction === 'rtl' ? -1 : 1;
  // Pinned columns lie over the others, so a step is less than its width.
  const pinned = cellsOf(queryAll(selectorFor('row'), table).at(-1) ?? table)
    .filter((cell) => getComputedStyle(cell).position === 'sticky')
    .reduce((sum, cell) => sum + cell.getBoundingClientRect().width, 0);
  const stride = direction * Math.max(scroller.clientWidth - pinned, 100);
  while (await scrollAndRender(scroller, { left: scroller.scrollLeft + stride }, operation)) yield;
}

export function tableWindowOf(
  table: Element,
  rowOf: (inner: Element) => number | undefined,
): Windowed | undefined {
  const [list, sideways] = [virtualRowsOf(table), columnScrollerOf(table)];
  if (!list && !sideways) return undefined;
  const rows = list && foundListOf(list);
  async function* across(
    stops: AsyncGenerator<unknown> | undefined,
    operation: Operation,
  ): AsyncGenerator<void> {
    for await (const _ of stops ?? [undefined]) yield* sweepColumns(table, operation);
  }
  return {
    element: table,
    noun: 'grid',
    scrollers: () => [...new Set([...(rows?.scrollers() ?? []), ...(sideways ? [sideways] : [])])],
    showsAll: () => !sideways && (rows?.showsAll() ?? true),
    whyTooLong: () => rows?.whyTooLong(),
    sweep: (operation) => across(rows?.sweep(operation), operation),
    likelyRows: () => undefined,
    visit: (row, operation) => across(rows?.visit(row, operation), operation),
    seek: (text, operation) => across(rows?.seek?.(text, operation), operation),
    placeOf: (inner) => ({
      row: rowOf(inner) ?? -1,
      column: closest(inner, '[aria-colindex]')?.getAttribute('aria-colindex'),
    }),
  };
}
