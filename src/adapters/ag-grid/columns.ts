/** A grid's columns by name, and bringing them into the page. */

import { closest, queryAll } from '../../page/dom.js';
import type { Operation } from '../../page/operation.js';
import { fibersAbove, findProp } from '../../page/react.js';
import { scrollAndRender } from '../../targets/scrolling.js';
import { horizontalScroller, own } from './viewport.js';

interface ColumnDefinition {
  field?: string;
  colId?: string;
  hide?: boolean;
  children?: ColumnDefinition[];
}

export function columnDefinitions(grid: Element): ColumnDefinition[] {
  const leaves = (columns: ColumnDefinition[]): ColumnDefinition[] =>
    columns.flatMap((column) => {
      const { children } = column ?? {};
      return children ? leaves(children) : [column ?? {}];
    });
  return leaves(findProp(fibersAbove(grid), 'columnDefs', Array.isArray) ?? []);
}

export function columnNames(grid: Element): string[] {
  const defined = columnDefinitions(grid).flatMap(({ field, colId, hide }) =>
    hide ? [] : (field ?? colId ?? []),
  );
  return defined.length > 0
    ? defined
    : own(grid, '.ag-header-cell[col-id]').map((cell) => cell.getAttribute('col-id') ?? '');
}

/** The DOM only knows a column by its `colId`, which is its `field` unless the app gave it another. */
export function columnIdOf(grid: Element, column: string): string {
  const definitions = columnDefinitions(grid);
  if (definitions.some(({ colId, field }) => (colId ?? field) === column)) return column;
  return definitions.find(({ field }) => field === column)?.colId ?? column;
}

export function cellsOf(parts: Element[]): Element[] {
  const position = (cell: Element): number => Number(cell.getAttribute('aria-colindex'));
  const cells = parts.flatMap((part) =>
    queryAll('.ag-cell[col-id]', part).filter((cell) => closest(cell, '.ag-row') === part),
  );
  return cells.sort((a, b) => position(a) - position(b));
}

export function showsEveryColumn(grid: Element, parts: Element[]): boolean {
  return (
    cellsOf(parts).length >=
    Number(own(grid, '[aria-colcount]')[0]?.getAttribute('aria-colcount') ?? Number.NaN)
  );
}

/** Stops once at each stretch of columns, from the first. */
export async function* sweepColumns(grid: Element, operation: Operation): AsyncGenerator<void> {
  const scroller = horizontalScroller(grid);
  if (scroller) await scrollAndRender(scroller, { left: 0 }, operation);
  yield;
  if (!scroller) return;
  const direction = getComputedStyle(scroller).direction === 'rtl' ? -1 : 1;
  // Pinned columns may lie over this scroller, so a step is less than its width.
  const pinned = own<HTMLElement>(
    grid,
    '.ag-grid-viewport .ag-header-row:first-child [class*="-pinned-"][class*="cells"]',
  );
  const stride = Math.max(
    scroller.clientWidth - pinned.reduce((sum, part) => sum + part.offsetWidth, 0),
    100,
  );
  while (await scrollAndRender(scroller, { left: scroller.scrollLeft + direction * stride }, operation))
    yield;
}
