/** Tables and ARIA grids. Other adapters add theirs with the `table`, `row` and `cell` selectors. */

import { sameText } from '../../base/text/matching.js';
import { suggest } from '../../base/text/nearest.js';
import { count, quote } from '../../base/text/wording.js';
import { closest, contains, parentOf, queryAll, queryFirst, selfAndAncestors } from '../../page/dom.js';
import { Miss, Unanswerable } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import { renderedText } from '../../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor } from '../../page/traits.js';
import { showsSomething } from '../../page/visibility.js';
import type { Widget } from '../../targets/adapter.js';
import type { Grid, RowTarget, Views } from '../../targets/grid.js';
import { splitTableOf } from '../../targets/split-table.js';
import { rememberPlace } from '../../targets/sweeping.js';
import { foundListOf } from '../../targets/virtual/found-list.js';
import { Positions } from '../../targets/virtual/positions.js';
import { cellsByColumn, cellsOf } from './table-layout.js';
import { columnScrollerOf, sweepColumns, tableWindowOf, virtualRowsOf } from './table-window.js';

/** Attributes by which tables of any make name their columns. */
const KEYS = ['data-col-key', 'data-field', 'data-column', 'data-col', 'data-key', 'col-id'];

function allRows(table: Element): Element[] {
  const nested = (row: Element): boolean => contains(table, closestWith(parentOf(row) ?? table, 'row'));
  return queryAll(selectorFor('row'), table).filter((row) => !nested(row));
}

/** A header may start with a cell that is none: an empty corner, or the box that ticks all rows. */
function isHeader(row: Element): boolean {
  if (row.matches('thead > *')) return true;
  if (!queryFirst('th, [role=columnheader]', row)) return false;
  const cells = cellsOf(row);
  const others = cells.filter((cell) => !cell.matches('th:not([scope=row]), [role=columnheader]'));
  if (others.length === cells.length || others.some(({ textContent }) => textContent?.trim())) return false;
  const isFirst = queryFirst('tr', closest(row, 'table') ?? row) === row;
  const hasOnlyCorner = isFirst && others.length === 1 && others[0] === cells[0] && cells.length > 2;
  return others.length === 0 || hasOnlyCorner || cells.some((cell) => cell.matches('[role=columnheader]'));
}

function rowsWithHead(table: Element): Element[] {
  const head = splitTableOf(table)?.head;
  return [...(head && head !== table ? allRows(head) : []), ...allRows(table)];
}

/** It has no cell with anything in it, and a height that keeps room for other rows. */
const isSpacer = (row: Element): boolean =>
  row.matches('[style*=height], :has(> [style*=height]:only-child)') &&
  cellsOf(row).length <= 1 &&
  cellsOf(row).every((cell) => cell.innerHTML === '');

function dataRows(table: Element): Element[] {
  return allRows(table).filter(
    (row) => !hasTrait(row, 'extraRow') && !isHeader(row) && showsSomething(row) && !isSpacer(row),
  );
}

const PAGER = '[class*=pagin i], [class*=pager i], [aria-label*=pagin i], [aria-label*="next page" i]';

/** The rows that it states and does not have are then on its other pages. */
const isPaged = (table: Element): boolean =>
  queryFirst('[aria-rowindex]', table) !== null &&
  queryFirst(PAGER, [...selfAndAncestors(table)].slice(0, 4).at(-1) ?? table) !== null;

/** With the rows that a virtual table says it has and does not render. Infinite when it does not know. */
function rowCountOf(table: Element): number {
  if (isPaged(table)) return dataRows(table).length;
  const stated = Number(
    (closest(table, '[aria-rowcount]') ?? queryFirst('[aria-rowcount]', table))?.getAttribute(
      'aria-rowcount',
    ),
  );
  if (stated < 0) return Number.POSITIVE_INFINITY;
  return dataRows(table).length + Math.max((stated || 0) - allRows(table).length, 0);
}

const rowKeyOf = (row: Element): string | undefined =>
  ['data-row-key', 'data-row-id', 'row-id', 'data-id'].flatMap((name) => row.getAttribute(name) ?? [])[0];

function keysOf(cell: Element): string[] {
  return KEYS.map((key) => cell.getAttribute(key)).filter((key) => key !== null);
}

/** For each column its names: its keys, its heading, and that heading after those of the groups above it. */
function namesByColumn(rows: Element[]): string[][] {
  const firstData = rows.findIndex((row) => !isHeader(row) && !hasTrait(row, 'extraRow'));
  const leading = rows.slice(0, firstData < 0 ? undefined : firstData).filter(isHeader);
  const layouts = (leading.length > 0 ? leading : rows.filter(isHeader).slice(-1)).map((row) =>
    cellsByColumn(row, rows),
  );
  return Array.from({ length: Math.max(0, ...layouts.map(({ length }) => length)) }, (_, column) => {
    const cells = [...new Set(layouts.flatMap((layout) => layout[column] ?? []))];
    const texts = cells.map((cell) => renderedText(cell).source).filter(Boolean);
    return [
      ...cells.slice(-1).flatMap(keysOf),
      ...texts.slice(-1),
      ...(texts.length > 1 ? [texts.join(' ')] : []),
    ];
  });
}

function headings(table: Element): string[] {
  const header = rowsWithHead(table).findLast(isHeader);
  return (header ? cellsOf(header) : []).map((cell) => {
    // A `data-key` is often made up by the library.
    const heading = renderedText(cell).source;
    return (cell.hasAttribute('data-key') && heading) || (keysOf(cell)[0] ?? heading);
  });
}

/** The number of each of the rows, where no scrolling would render others. */
function numbersOf(table: Element, rows: Element[]): number[] {
  const stated = (name: string, first: number): number[] =>
    rows.map((row) => Number(row.getAttribute(name) ?? Number.NaN) - first);
  if (rows.some((row) => hasTrait(row, 'numberedRow'))) return stated('data-row-index', 0);
  return rows[0]?.hasAttribute('aria-rowindex') && rowCountOf(table) > rows.length
    ? stated('aria-rowindex', allRows(table).filter(isHeader).length + 1)
    : rows.map((_, index) => index);
}

/** Undefined unless scrolling renders other rows. */
function positionsIn(table: Element): Positions | undefined {
  const list = virtualRowsOf(table);
  return list && new Positions(list);
}

function rowOf(table: Element, inner: Element): number | undefined {
  const positions = positionsIn(table);
  if (positions) return positions.of(inner);
  const rows = dataRows(table);
  return numbersOf(table, rows)[rows.findIndex((row) => contains(row, inner))];
}

const noSuchRow = (rows: number, row: number): Miss =>
  new Miss(() => `the table has ${count(rows, 'row')}, so there is no row ${row} (rows count from 0)`);

async function rowAt(table: Element, row: number, operation: Operation): Promise<Element | Miss> {
  const item = await positionsIn(table)?.reach(row, operation);
  if (item instanceof Miss) return item;
  if (typeof item === 'number') return noSuchRow(item, row);
  const rows = dataRows(table);
  const found = item ? rows.find((each) => contains(item, each)) : rows[numbersOf(table, rows).indexOf(row)];
  if (found) return found;
  return item || rowCountOf(table) > Math.max(row, rows.length)
    ? new Unanswerable(() => `the table does not render row ${row}`)
    : noSuchRow(rows.length, row);
}

async function rowWithKey(table: Element, key: string, operation: Operation): Promise<Element | Miss> {
  const keys = new Set<string>();
  const look = (): Element | undefined => {
    const rows = dataRows(table);
    for (const each of rows.flatMap((row) => rowKeyOf(row) ?? [])) keys.add(each);
    return rows.find((row) => rowKeyOf(row) === key);
  };
  const rendered = look();
  if (rendered) return rendered;
  if (keys.size === 0 && dataRows(table).length > 0)
    return new Unanswerable(() => 'its rows have no data-row-key');
  const list = virtualRowsOf(table);
  if (list) {
    const rows = foundListOf(list);
    const scrollBack = rememberPlace(rows, operation);
    const length = rows.whyTooLong();
    for await (const _ of (length ? rows.seek?.(key, operation) : rows.sweep(operation)) ?? []) {
      const found = look();
      if (found) return found;
    }
    await scrollBack();
    if (length)
      return new Unanswerable(
        () => `no row was found with the key ${quote(key)}, and the grid ${length}. Filter it first`,
      );
  }
  return new Miss(() => `the table has no row with the key ${quote(key)}.${suggest(key, keys, 'Its keys')}`);
}

async function* tableViews(
  table: Element,
  { row = 0, rowKey, column }: RowTarget,
  operation: Operation,
): Views {
  const first = await (rowKey === undefined
    ? rowAt(table, row, operation)
    : rowWithKey(table, rowKey, operation));
  if (first instanceof Miss) return first;
  const isWide = columnScrollerOf(table) !== undefined;
  const names = new Set<string>();
  const inView = column === undefined ? undefined : cellIn(table, first, column, names);
  if (inView || (column === undefined && !isWide)) {
    yield inView ? [inView] : partsOf(table, first);
    return undefined;
  }
  const position = rowOf(table, first);
  for await (const _ of sweepColumns(table, operation)) {
    // Scrolling sideways may render the row anew, or drop it if it is out of view.
    const found = await (position === undefined && rowKey !== undefined
      ? rowWithKey(table, rowKey, operation)
      : rowAt(table, position ?? row, operation));
    if (found instanceof Miss) return found;
    const cells = column === undefined ? cellsOf(found) : [cellIn(table, found, column, names) ?? []].flat();
    if (cells.length === 0) continue;
    yield cells;
    if (column !== undefined) return undefined;
  }
  return column === undefined
    ? undefined
    : new Unanswerable(
        () => `the table has no column ${quote(column)}.${suggest(column, names, 'Its columns')}`,
      );
}

/** A cell that reaches down from above is part of what this row says. */
function partsOf(table: Element, row: Element): Element[] {
  const cells = [...new Set(cellsByColumn(row, allRows(table)))].filter((cell) => cell !== undefined);
  return cells.every((cell) => contains(row, cell)) ? [row] : cells;
}

/** Adds the names that it comes across to `seen`. */
function cellIn(table: Element, found: Element, column: string, seen: Set<string>): Element | undefined {
  const everyRow = rowsWithHead(table);
  const layout = cellsByColumn(found, everyRow);
  const headers = namesByColumn(everyRow);
  const position = (same: (name: string) => boolean): number =>
    headers.findIndex((names) => names.some(same));
  const exact = position((name) => sameText(name, column));
  for (const name of [...cellsOf(found).flatMap(keysOf), ...headers.flat()]) seen.add(name);
  return (
    cellsOf(found).find((each) => keysOf(each).includes(column)) ??
    layout[exact >= 0 ? exact : position((name) => sameText(name.toLowerCase(), column.toLowerCase()))]
  );
}

export function tableWidget(element: Element): Widget {
  return {
    get grid(): Grid {
      const positions = positionsIn(element);
      return {
        element,
        rowCount: () => rowCountOf(element),
        countRows: positions && ((operation) => positions.count(operation)),
        reachableRowCount: () => dataRows(element).length,
        columnNames: () => headings(element),
        views: (target, operation) => tableViews(element, target, operation),
        rowOf: (inner) => rowOf(element, inner),
      };
    },
    get windowed() {
      return tableWindowOf(element, (inner) => rowOf(element, inner));
    },
  };
}

/** A cell of a grid whose columns come and go as it scrolls. */
export function cellWidget(cell: Element): Widget | undefined {
  const id = cell.getAttribute('aria-colindex');
  return id === null ? undefined : { column: { id, pinnedLast: false } };
}
