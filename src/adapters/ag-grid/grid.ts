/** AG Grid renders only the rows and columns near its viewport, so finding one may mean scrolling. */

import { LIMITS } from '../../base/limits.js';
import { suggest } from '../../base/text/nearest.js';
import { count, quote } from '../../base/text/wording.js';
import { closest } from '../../page/dom.js';
import { CutShort, Miss, Unanswerable } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import type { Grid, RowTarget, Views } from '../../targets/grid.js';
import type { Windowed } from '../../targets/windowed.js';
import {
  cellsOf,
  columnDefinitions,
  columnIdOf,
  columnNames,
  showsEveryColumn,
  sweepColumns,
} from './columns.js';
import { filterColumn } from './filter.js';
import { indexOf, reachRow, renderedRows, rowOf, rowRange, rowsWithData, rowWithKey } from './rows.js';
import { horizontalScroller, verticalScroller } from './viewport.js';

async function* sweepGrid(grid: Element, operation: Operation): AsyncGenerator<void> {
  const { first, length } = rowRange(grid);
  for (let index = first; index < first + length; ) {
    const parts = await reachRow(grid, index, operation);
    if (parts.length === 0 || operation.expired)
      throw new (operation.expired ? CutShort : Unanswerable)(
        () => `the grid could not be read from row ${index - first} on in the time`,
      );
    const rendered = new Set(renderedRows(grid).map(indexOf));
    if (showsEveryColumn(grid, parts)) yield;
    else yield* sweepColumns(grid, operation);
    while (rendered.has(index)) index += 1;
  }
}

async function* viewsOf(
  grid: Element,
  { row: numbered = 0, rowKey, column }: RowTarget,
  operation: Operation,
): Views {
  const { first, length } = rowRange(grid);
  const row = rowKey === undefined ? numbered : rowWithKey(grid, rowKey, first, length);
  if (row instanceof Miss) return row;
  if (row >= length)
    return new Miss(
      () => `the grid has ${count(length, 'row')}, so there is no row ${row} (rows count from 0)`,
    );
  const index = first + row;
  const parts = (): Element[] => renderedRows(grid).filter((part) => indexOf(part) === index);
  if ((await reachRow(grid, index, operation)).length === 0)
    return new Unanswerable(() => `the grid does not render row ${row}`);

  if (column === undefined) {
    // A row that spans the grid, such as a group's, has no cells.
    const view = (): Element[] => (cellsOf(parts()).length > 0 ? cellsOf(parts()) : parts());
    if (showsEveryColumn(grid, parts())) yield view();
    else for await (const _ of sweepColumns(grid, operation)) yield view();
    return undefined;
  }

  const columnId = columnIdOf(grid, column);
  const seen = new Set<string>();
  const cell = (): Element | undefined => {
    const cells = cellsOf(parts());
    for (const each of cells) seen.add(each.getAttribute('col-id') ?? '');
    return cells.find((each) => each.getAttribute('col-id') === columnId);
  };
  if (!cell() && !showsEveryColumn(grid, parts())) {
    for await (const _ of sweepColumns(grid, operation)) if (cell()) break;
  }
  const found = cell();
  if (found) {
    yield [found];
    return undefined;
  }
  const hidden = columnDefinitions(grid).some(
    ({ colId, field, hide }) => hide && (colId ?? field) === columnId,
  );
  return hidden
    ? new Miss(() => 'that column is hidden')
    : new Unanswerable(
        () => `the grid has no column ${quote(column)}.${suggest(column, seen, 'Its columns')}`,
      );
}

export function agGridOf(element: Element): Grid {
  const rowCount = (): number => rowRange(element).length;
  return {
    element,
    rowCount,
    reachableRowCount: rowCount,
    columnNames: () => columnNames(element),
    views: (target, operation) => viewsOf(element, target, operation),
    rowOf: (inner) => rowOf(element, inner),
    filter: (column, type, operation) => filterColumn(element, column, type, operation),
  };
}

export function agWindowOf(grid: Element): Windowed {
  return {
    element: grid,
    noun: 'grid',
    scrollers: () => [verticalScroller(grid), horizontalScroller(grid)].filter((each) => each !== undefined),
    showsAll() {
      const rows = renderedRows(grid);
      const parts = rows.filter((row) => rows[0] && indexOf(row) === indexOf(rows[0]));
      return (
        rows.length === 0 ||
        (new Set(rows.map(indexOf)).size >= rowRange(grid).length && showsEveryColumn(grid, parts))
      );
    },
    whyTooLong() {
      const { length } = rowRange(grid);
      const rows = Number.isFinite(length) ? length : 'an unknown number of';
      return length > LIMITS.sweptRows
        ? `has ${rows} rows, and at most ${LIMITS.sweptRows} are read through`
        : undefined;
    },
    sweep: (operation) => sweepGrid(grid, operation),
    likelyRows: (text) => rowsWithData(grid, text),
    async *visit(row, operation) {
      const parts = await reachRow(grid, rowRange(grid).first + row, operation);
      // The columns that are in view come first, which saves scrolling back to them.
      yield;
      if (!showsEveryColumn(grid, parts)) yield* sweepColumns(grid, operation);
    },
    placeOf: (inner) => ({
      row: rowOf(grid, inner) ?? -1,
      column: closest(inner, '[col-id]')?.getAttribute('col-id'),
    }),
  };
}
