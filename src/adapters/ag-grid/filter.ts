/** Typing in a column's filter: the floating one under its heading, or else the one in its menu. */

import { suggest } from '../../base/text/nearest.js';
import { quote } from '../../base/text/wording.js';
import { matching, queryAll } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan, Probe } from '../../page/operation.js';
import { isShown } from '../../page/visibility.js';
import { type Control, controlsIn, whyBlocked } from '../../targets/controls.js';
import { approach, clickOn } from '../../targets/pointer.js';
import { columnIdOf, columnNames, sweepColumns } from './columns.js';
import { own } from './viewport.js';

const OPENER =
  '.ag-header-cell-filter-button, .ag-floating-filter-button button, .ag-header-cell-menu-button';

/** The heading and, when it has one, the floating filter, which only its position ties to the column. */
function headerCells(grid: Element, columnId: string): Element[] {
  const heading = own(grid, '.ag-header-cell[col-id]').find(
    (cell) => cell.getAttribute('col-id') === columnId,
  );
  const left = (cell: Element): number => Math.round(cell.getBoundingClientRect().left);
  return heading
    ? [
        ...new Set([
          heading,
          ...own(grid, '.ag-floating-filter').filter((cell) => left(cell) === left(heading)),
        ]),
      ]
    : [];
}

async function reachHeader(grid: Element, column: string, operation: Operation): Promise<Element[] | Miss> {
  const cells = (): Element[] => headerCells(grid, columnIdOf(grid, column));
  if (cells().length === 0)
    for await (const _ of sweepColumns(grid, operation)) if (cells().length > 0) break;
  return cells().length > 0
    ? cells()
    : new Miss(
        () => `the grid has no column ${quote(column)}.${suggest(column, columnNames(grid), 'Its columns')}`,
      );
}

function firstField(roots: Element[]): Control | Miss {
  const field = [...controlsIn(roots, ['field'])].find((each) => !whyBlocked(each));
  return field ?? new Miss(() => 'that column has no filter to type in');
}

export async function* filterColumn(
  grid: Element,
  column: string,
  type: (locate: Probe<Control>) => Plan,
  operation: Operation,
): Plan {
  const cells = await operation.until(() => reachHeader(grid, column, operation));
  const menu = (): Element[] => queryAll('.ag-popup-child .ag-filter').filter(isShown);
  const isFloating = !(firstField(cells) instanceof Miss);
  if (!isFloating) {
    // The button may only show under the pointer.
    const [heading] = cells as [Element];
    yield {
      kind: 'hover',
      ...(yield* approach(() => ({ element: heading, surface: heading }), operation)).point,
    };
    const opener = (): Control | Miss => {
      const buttons = matching(cells, OPENER).filter(isShown);
      const button = buttons.find((each) => !each.matches('.ag-header-cell-menu-button')) ?? buttons[0];
      return button
        ? { element: button, surface: button }
        : new Miss(() => 'that column has no filter to type in');
    };
    yield* clickOn(opener, operation);
  }
  yield* type(() => firstField(isFloating ? cells : menu()));
  // A filter with an Apply button waits for Enter. One without waits for a pause in the typing.
  yield { kind: 'confirm', decisive: true };
  await operation.settle({ includeTimers: true });
  if (menu().length > 0) yield { kind: 'press', key: 'Escape', decisive: true };
}
