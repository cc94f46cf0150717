/** Counting a grid's rows, and bringing one into the page. */

import { containsInAnyCase } from '../../base/text/matching.js';
import { suggest } from '../../base/text/nearest.js';
import { quote } from '../../base/text/wording.js';
import { toJsonText, toPlain } from '../../base/values/plain.js';
import { contains } from '../../page/dom.js';
import { Miss, Unanswerable } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import { scrollAndRender } from '../../targets/scrolling.js';
import { own, verticalScroller } from './viewport.js';

const ROW = '.ag-row[row-index]:not(.ag-opacity-zero)';

export const indexOf = (row: Element): number => Number(row.getAttribute('row-index'));

/** Rows pinned to the top or bottom have indexes such as `t-0`, and no number. */
export function renderedRows(grid: Element): HTMLElement[] {
  return own<HTMLElement>(grid, ROW).filter((row) => Number.isInteger(indexOf(row)));
}

function pagingNumber(grid: Element, name: string): number | undefined {
  const [label] = own(grid, `.ag-paging-panel:not(.ag-hidden) :is([ref="${name}"], [data-ref="${name}"])`);
  const digits = label?.textContent?.replace(/\D/g, '');
  return digits ? Number(digits) : undefined;
}

/** The rows of the page that is shown, as `row-index` numbers them. */
export function rowRange(grid: Element): { first: number; length: number } {
  const [from, to] = [pagingNumber(grid, 'lbFirstRowOnPage'), pagingNumber(grid, 'lbLastRowOnPage')];
  if (from !== undefined && to !== undefined)
    return { first: Math.max(from - 1, 0), length: from && to - from + 1 };
  const rows = renderedRows(grid);
  const stated = Number(own(grid, '[aria-rowcount]')[0]?.getAttribute('aria-rowcount'));
  if (rows.length === 0) return { first: 0, length: 0 };
  if (!(stated > 0)) return { first: 0, length: Number.POSITIVE_INFINITY };
  const distinct = (selector: string, attribute: string): number =>
    new Set(own(grid, selector).map((row) => row.getAttribute(attribute))).size;
  const headers = distinct('.ag-header-row', 'aria-rowindex');
  return {
    first: 0,
    length: stated - headers - distinct('.ag-row:is([row-index^="t-"], [row-index^="b-"])', 'row-index'),
  };
}

export async function reachRow(grid: Element, index: number, operation: Operation): Promise<Element[]> {
  const scroller = verticalScroller(grid);
  // Rows may differ in height, so each jump is an estimate from the nearest row that is there.
  for (let jumps = 0; ; jumps += 1) {
    const rows = renderedRows(grid);
    const parts = rows.filter((row) => indexOf(row) === index);
    const [near] = rows.sort((a, b) => Math.abs(indexOf(a) - index) - Math.abs(indexOf(b) - index));
    if (parts.length > 0 || !scroller || !near || jumps >= 20) return parts;
    const height = rows.reduce((sum, row) => sum + row.offsetHeight, 0) / rows.length;
    const offset = near.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    const top = scroller.scrollTop + offset + (index - indexOf(near)) * height - scroller.clientHeight / 2;
    if (await scrollAndRender(scroller, { top }, operation)) continue;
    // The grid ignores scrolling just after it has moved its own scrollbar, and only hears of a further move.
    if (!(await scrollAndRender(scroller, { top: scroller.scrollTop - 1 }, operation))) return [];
  }
}

interface RowModel {
  getRowNode(id: string): { rowIndex: number | null } | undefined;
  getRow(index: number): { data?: unknown } | undefined;
}

/** The grid keeps its own objects on each row's element. They only say where to scroll. */
function rowModelOf(grid: Element): RowModel | undefined {
  const kept = Object.entries(renderedRows(grid)[0] ?? {}).find(([key]) => key.startsWith('__AG_'))?.[1];
  return kept?.renderedRow?.beans?.rowModel;
}

/** As `row` counts them. */
export function rowsWithData(grid: Element, text: string): number[] | undefined {
  const model = rowModelOf(grid);
  const { first, length } = rowRange(grid);
  if (!model || !Number.isFinite(length)) return undefined;
  const holds = (value: unknown): boolean =>
    containsInAnyCase(typeof value === 'string' ? value : toJsonText(toPlain(value) ?? ''), text);
  return Array.from({ length }, (_, row) => row).filter((row) =>
    Object.values(model.getRow(first + row)?.data ?? {}).some(holds),
  );
}

export function rowOf(grid: Element, element: Element): number | undefined {
  const row = renderedRows(grid).find((each) => contains(each, element));
  return row && indexOf(row) - rowRange(grid).first;
}

export function rowWithKey(grid: Element, key: string, first: number, length: number): number | Miss {
  const rows = renderedRows(grid);
  const rendered = rows.find((row) => row.getAttribute('row-id') === key);
  if (rendered) return indexOf(rendered) - first;
  const model = rowModelOf(grid);
  if (!model && new Set(rows.map(indexOf)).size < length)
    return new Unanswerable(
      () => `no rendered row has the key ${quote(key)}, and the others cannot be read. Give its "row"`,
    );
  const node = model?.getRowNode(key);
  // A row that is filtered out may keep its last index.
  const row = node?.rowIndex != null && model?.getRow(node.rowIndex) === node ? node.rowIndex - first : -1;
  if (row >= 0 && row < length) return row;
  return new Miss(
    () =>
      `the grid shows no row with the key ${quote(key)}.${suggest(
        key,
        rows.map((each) => each.getAttribute('row-id') ?? ''),
        'Some of its keys',
      )}`,
  );
}
