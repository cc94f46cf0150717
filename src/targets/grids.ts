/** The grid or table in a place. */

import { isTag, matching, queryAll, queryFirst } from '../page/dom.js';
import { selectorFor } from '../page/traits.js';
import { showsSomething } from '../page/visibility.js';
import { widgetPart } from './adapter.js';
import { blockIdOf } from './block-ids.js';
import type { Grid } from './grid.js';
import { LIST, listGridOf } from './list-grid.js';

export const NO_GRID = 'the block holds no grid or table';

export function gridsIn(roots: Element[], kind: 'virtualGrid' | 'table'): Grid[] {
  return matching(roots, selectorFor(kind)).flatMap((element) => widgetPart(element, 'grid') ?? []);
}

export const isDrawn = ({ element }: Grid): boolean => showsSomething(element);

export function gridIn(roots: Element[]): Grid | undefined {
  const list = roots.find((root) => root.matches(LIST) && blockIdOf(root) === undefined);
  if (list) return listGridOf(list);
  const virtual = gridsIn(roots, 'virtualGrid').find(isDrawn);
  if (virtual) return virtual;
  const tables = gridsIn(roots, 'table').filter(isDrawn);
  // A fixed header is often a table of its own.
  return tables.find((table) => table.reachableRowCount() > 0) ?? tables[0];
}

const FIELD = 'select, textarea, input:not([type=checkbox], [type=hidden])';

/** Older pages lay out their forms in tables. Those have no headings, and a label in each row that has a field. */
export function withoutLayoutTables(grids: Grid[]): Grid[] {
  const laysOut = (grid: Grid): boolean => {
    if (!isTag(grid.element, 'table') || grid.columnNames().length > 0) return false;
    const rows = queryAll('tr', grid.element).filter((row) => queryFirst(FIELD, row));
    return rows.length > 0 && rows.every((row) => queryAll('label', row).some(showsSomething));
  };
  const others = grids.filter((grid) => !laysOut(grid));
  return others.some((grid) => grid.columnNames().length > 0) ? others : grids;
}
