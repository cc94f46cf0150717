/** A list, whose items are counted and named as a table's rows are. */

import { count } from '../base/text/wording.js';
import { childrenOf, closest, contains, parentOf, queryAll } from '../page/dom.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { showsSomething } from '../page/visibility.js';
import type { Grid } from './grid.js';
import { Positions } from './virtual/positions.js';
import { virtualLists } from './virtual/structure.js';

export const LIST = ':is(ul, ol, menu):not([role]), [role=list]';

function itemsOf(list: Element): Element[] {
  const own = queryAll('li:not([role]), [role=listitem]', list).filter(
    (item) => closest(parentOf(item) ?? list, LIST) === list,
  );
  // A list of links or buttons often has no item around each.
  const hasLooseItems = childrenOf(list).some((child) => child.matches('a, button, [role=button]'));
  return (own.length === 0 || hasLooseItems ? childrenOf(list) : own).filter(showsSomething);
}

export function listGridOf(element: Element): Grid {
  const virtual = virtualLists().find(
    (list) => contains(element, list.element) && closest(list.element, LIST) === element,
  );
  const positions = virtual && new Positions(virtual);
  const rowCount = (): number => itemsOf(element).length;
  return {
    element,
    rowCount: () => (positions ? Number.POSITIVE_INFINITY : rowCount()),
    reachableRowCount: rowCount,
    countRows: positions && ((operation) => positions.count(operation)),
    columnNames: () => [],
    async *views({ row = 0, rowKey, column }, operation) {
      if (rowKey !== undefined || column !== undefined)
        return new Unanswerable(
          () => 'a list has no columns or row keys. Name its item by row or by its text',
        );
      const found = positions ? await positions.reach(row, operation) : (itemsOf(element)[row] ?? rowCount());
      if (found instanceof Miss) return found;
      if (typeof found === 'number')
        return new Miss(
          () => `the list has ${count(found, 'item')}, so there is no row ${row} (rows count from 0)`,
        );
      yield [found];
      return undefined;
    },
    rowOf(inner) {
      if (positions) return positions.of(inner);
      const row = itemsOf(element).findIndex((item) => contains(item, inner));
      return row < 0 ? undefined : row;
    },
  };
}
