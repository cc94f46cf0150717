/** A grid's own elements, and its two scrollers. */
import { closest, queryAll } from '../../page/dom.js';

export const AG_GRID = '.ag-root-wrapper';

/** Leaves out what belongs to a detail grid inside this one. */
export function own<T extends Element>(grid: Element, selector: string): T[] {
  return queryAll<T>(selector, grid).filter((element) => closest(element, AG_GRID) === grid);
}

export function verticalScroller(grid: Element): HTMLElement | undefined {
  return own<HTMLElement>(grid, '.ag-grid-viewport, .ag-body-viewport')[0];
}

export function horizontalScroller(grid: Element): HTMLElement | undefined {
  return own<HTMLElement>(grid, '.ag-grid-viewport, .ag-center-cols-viewport')[0];
}
