import type { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import type { Target } from '../protocol/target.js';
import type { Control } from './controls.js';

/**
 * What is on screen of a target, one scroll position after another. Most targets have one view;
 * a row of a grid that only renders nearby columns has several.
 */
export type Views = AsyncGenerator<Element[], Miss | undefined, void>;

export type RowTarget = Pick<Target, 'row' | 'rowKey' | 'column'>;

/** A table or a data grid, of any library. */
export interface Grid {
  element: Element;
  /** As displayed, with the rows that are not rendered. Infinite when it does not know. */
  rowCount(): number;
  /** In place of `rowCount`, where only scrolling can tell. */
  countRows?(operation: Operation): Promise<number | Miss>;
  /** How many of them can be brought into the page. */
  reachableRowCount(): number;
  columnNames(): string[];
  views(target: RowTarget, operation: Operation): Views;
  /** The row that an element is in, as `row` counts. Undefined in a header or footer. */
  rowOf(element: Element): number | undefined;
  /** Types in a column's filter. `type` does the typing, in the field that it is given. */
  filter?(column: string, type: (locate: Probe<Control>) => Plan, operation: Operation): Plan;
}
