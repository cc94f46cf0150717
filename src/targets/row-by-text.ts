/** Finding a grid's row by what it says. */

import { containsInAnyCase } from '../base/text/matching.js';
import { suggest } from '../base/text/nearest.js';
import { count, quote } from '../base/text/wording.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { renderedText } from '../page/rendered-text.js';
import type { Target } from '../protocol/target.js';
import { describeTarget, placeOf } from '../protocol/target.js';
import type { Grid, Views } from './grid.js';
import { noteOnLength, rememberPlace, sweepAll, windowedIn } from './sweeping.js';
import { elementsWithText } from './text-search.js';
import type { Windowed } from './windowed.js';

const holdersIn = (grid: Grid, text: string): Element[] =>
  elementsWithText([grid.element], (shown) => containsInAnyCase(shown, text));

const renderedRowsHolding = (grid: Grid, text: string): number[] =>
  holdersIn(grid, text).flatMap((holder) => grid.rowOf(holder) ?? []);

const lastFound = new WeakMap<Operation, { element: Element; text: string; rows: number[] }>();

/** For a grid whose data is not known. It is read from the top, unless it is too long for that. */
async function rowsAlong(
  grid: Grid,
  windowed: Windowed,
  text: string,
  enough: number,
  operation: Operation,
): Promise<number[]> {
  const rows = new Set<number>();
  const isEnoughAt = async (stops: AsyncGenerator<unknown> | undefined): Promise<boolean> => {
    for await (const _ of stops ?? []) {
      for (const row of renderedRowsHolding(grid, text)) rows.add(row);
      if (rows.size >= enough - 1) return true;
    }
    return false;
  };
  // A step looks for its target several times, and need not start from the top again.
  const last = lastFound.get(operation);
  const lastRow = last?.element === grid.element && last.text === text ? last.rows[enough - 2] : undefined;
  if (last && lastRow !== undefined) {
    const isStillThere = (): boolean => renderedRowsHolding(grid, text).includes(lastRow);
    if (isStillThere()) return last.rows;
    for await (const _ of windowed.visit(lastRow, operation)) if (isStillThere()) return last.rows;
  }
  const scrollBack = rememberPlace(windowed, operation);
  // A guess may pass over earlier rows, so it cannot say which is the nth.
  const mayGuess = enough === 2 && windowed.whyTooLong() !== undefined && operation.sweeps !== 'none';
  const isReadable = windowed.whyTooLong() === undefined && operation.sweeps !== 'none';
  const isFound =
    (!isReadable && (await isEnoughAt(windowed.visit(0, operation)))) ||
    (mayGuess && (await isEnoughAt(windowed.seek?.(text, operation)))) ||
    (await isEnoughAt(isReadable ? windowed.sweep(operation) : sweepAll(windowed, operation)));
  const found = [...rows].sort((a, b) => a - b);
  if (isFound) lastFound.set(operation, { element: grid.element, text, rows: found });
  else await scrollBack();
  return found;
}

/** In order. Of a grid that renders only some rows, it stops looking once it has `enough`. */
export async function rowsHolding(
  grid: Grid,
  text: string,
  enough: number,
  operation: Operation,
): Promise<number[]> {
  const rows = new Set<number>();
  const look = (): void => {
    for (const row of renderedRowsHolding(grid, text)) rows.add(row);
  };
  const windowed = windowedIn([grid.element]).find(
    ({ element }) => element === grid.element || grid.countRows !== undefined,
  );
  if (!windowed || !operation.mayScroll) look();
  else if (windowed.seek) return rowsAlong(grid, windowed, text, enough, operation);
  else {
    const scrollBack = rememberPlace(windowed, operation);
    // The data may have the text in a field that is not shown, so each row is looked at.
    for (const row of enough === Infinity && !windowed.whyTooLong()
      ? []
      : (windowed.likelyRows(text) ?? [])) {
      if (rows.size >= enough || operation.expired) break;
      for await (const _ of windowed.visit(row, operation)) {
        look();
        if (rows.has(row)) break;
      }
    }
    // One more row is only wanted to warn of, which is not worth reading the whole grid.
    const isShort = (): boolean => rows.size < enough - 1;
    if (isShort()) look();
    for await (const _ of isShort() ? sweepAll(windowed, operation) : []) {
      look();
      if (!isShort()) break;
    }
    if (isShort()) await scrollBack();
  }
  return [...rows].sort((a, b) => a - b);
}

export async function* viewsOfRowHolding(grid: Grid, target: Target, operation: Operation): Views {
  const { containing: text = '', column, nth } = target;
  const rows = await rowsHolding(grid, text, (nth ?? 0) + 2, operation);
  const row = rows[nth ?? 0];
  if (row === undefined) {
    const seen =
      rows.length > 0
        ? `only ${count(rows.length, 'row')} can be found to hold ${quote(text)} (nth counts from 0)`
        : undefined;
    const cells = (): string[] =>
      elementsWithText([grid.element], (shown) => shown.trim() !== '').map(
        (cell) => renderedText(cell).styled,
      );
    return new Miss(
      () => seen ?? `no row holds ${quote(text)}.${suggest(text, cells())}${noteOnLength([grid.element])}`,
    );
  }
  if (nth === undefined && rows.length > 1) {
    const message = `More than one row of ${describeTarget(placeOf(target))} holds ${quote(text)}; the first was taken. Give more of its text, or nth.`;
    operation.notice({ kind: 'ambiguous-target', message });
  }
  return yield* grid.views({ row, column }, operation);
}
