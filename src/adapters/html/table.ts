/** Tables that have their rows in the page. Other adapters add theirs with the `table`, `row` and `cell` selectors. */

import { sameText } from '../../base/text/matching.js';
import { suggest } from '../../base/text/nearest.js';
import { count, quote } from '../../base/text/wording.js';
import { closest, contains, parentOf, queryAll, queryFirst } from '../../page/dom.js';
import { Miss, Unanswerable } from '../../page/miss.js';
import { renderedText } from '../../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor } from '../../page/traits.js';
import { showsSomething } from '../../page/visibility.js';
import type { Grid, RowTarget, Views } from '../../targets/grid.js';
import { cellsByColumn, cellsOf } from './table-layout.js';

/** Attributes by which tables of any make name their columns. */
const KEYS = ['data-col-key', 'data-field', 'data-column', 'data-col', 'data-key', 'col-id'];

function allRows(table: Element): Element[] {
  const nested = (row: Element): boolean => contains(table, closestWith(parentOf(row) ?? table, 'row'));
  return queryAll(selectorFor('row'), table).filter((row) => !nested(row));
}

function isHeader(row: Element): boolean {
  const first = queryFirst(selectorFor('cell'), row);
  if (!first?.matches('th, [role=columnheader]')) return row.matches('thead > *');
  return (
    row.matches('thead > *') ||
    cellsOf(row).every((cell) => cell.matches('th:not([scope=row]), [role=columnheader]'))
  );
}

function dataRows(table: Element): Element[] {
  return allRows(table).filter((row) => !hasTrait(row, 'extraRow') && !isHeader(row) && showsSomething(row));
}

/** With the rows that a virtual table says it has and does not render. Infinite when it does not know. */
function rowCountOf(table: Element): number {
  const stated = Number(
    (closest(table, '[aria-rowcount]') ?? queryFirst('[aria-rowcount]', table))?.getAttribute(
      'aria-rowcount',
    ),
  );
  if (stated < 0) return Number.POSITIVE_INFINITY;
  return dataRows(table).length + Math.max((stated || 0) - allRows(table).length, 0);
}

const rowKeyOf = (row: Element): string | null =>
  row.getAttribute('data-row-key') ?? row.getAttribute('data-row-id') ?? row.getAttribute('row-id');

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
  const header = allRows(table).findLast(isHeader);
  return (header ? cellsOf(header) : []).map((cell) => keysOf(cell)[0] ?? renderedText(cell).source);
}

async function* tableViews(table: Element, { row = 0, rowKey, column }: RowTarget): Views {
  const rows = dataRows(table);
  const numbered = rows.some((each) => hasTrait(each, 'numberedRow'));
  const keyed = rows.find((each) => rowKeyOf(each) === rowKey);
  if (rowKey !== undefined && !keyed) {
    const keys = rows.flatMap((each) => rowKeyOf(each) ?? []);
    if (rows.length > 0 && keys.length === 0) return new Unanswerable(() => 'its rows have no data-row-key');
    return new Miss(
      () => `the table has no row with the key ${quote(rowKey)}.${suggest(rowKey, keys, 'Its keys')}`,
    );
  }
  const found =
    keyed ?? (numbered ? rows.find((each) => each.getAttribute('data-row-index') === `${row}`) : rows[row]);
  if (!found && rowCountOf(table) > Math.max(row, rows.length))
    return new Unanswerable(() => `the table does not render row ${row}`);
  if (!found)
    return new Miss(
      () => `the table has ${count(rows.length, 'row')}, so there is no row ${row} (rows count from 0)`,
    );
  const everyRow = allRows(table);
  const layout = cellsByColumn(found, everyRow);
  if (column === undefined) {
    // A cell that reaches down from above is part of what this row says.
    const cells = [...new Set(layout)].filter((cell) => cell !== undefined);
    yield cells.every((cell) => contains(found, cell)) ? [found] : cells;
    return undefined;
  }
  const headers = namesByColumn(everyRow);
  const position = (same: (name: string) => boolean): number =>
    headers.findIndex((names) => names.some(same));
  const exact = position((name) => sameText(name, column));
  const cell =
    cellsOf(found).find((each) => keysOf(each).includes(column)) ??
    layout[exact >= 0 ? exact : position((name) => sameText(name.toLowerCase(), column.toLowerCase()))];
  if (cell) {
    yield [cell];
    return undefined;
  }
  const names = [...cellsOf(found).flatMap(keysOf), ...headers.flat()];
  return new Unanswerable(
    () => `the table has no column ${quote(column)}.${suggest(column, names, 'Its columns')}`,
  );
}

export function tableOf(element: Element): Grid {
  return {
    element,
    rowCount: () => rowCountOf(element),
    reachableRowCount: () => dataRows(element).length,
    columnNames: () => headings(element),
    views: (target) => tableViews(element, target),
    rowOf(inner) {
      const rows = dataRows(element);
      const row = rows.find((each) => contains(each, inner));
      return (
        row && (hasTrait(row, 'numberedRow') ? Number(row.getAttribute('data-row-index')) : rows.indexOf(row))
      );
    },
  };
}
