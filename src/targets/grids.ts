/** The grid or table in a place. */

import { isTag, matching, queryFirst } from '../page/dom.js';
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

/** Older pages lay out their forms in tables. Those have fields, and no headings. */
export function withoutLayoutTables(grids: Grid[]): Grid[] {
  const laysOut = (grid: Grid): boolean =>
    isTag(grid.element, 'table') &&
    grid.columnNames().length === 0 &&
    queryFirst('select, textarea, input:not([type=checkbox], [type=hidden])', grid.element) !== null;
  const others = grids.filter((grid) => !laysOut(grid));
  return others.some((grid) => grid.columnNames().length > 0) ? others : grids;
}
