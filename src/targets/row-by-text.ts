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

/** In order. Of a grid that renders only some rows, it stops looking once it has `enough`. */
export async function rowsHolding(
  grid: Grid,
  text: string,
  enough: number,
  operation: Operation,
): Promise<number[]> {
  const rows = new Set<number>();
  const look = (): void => {
    for (const holder of elementsWithText([grid.element], (shown) => containsInAnyCase(shown, text)))
      rows.add(grid.rowOf(holder) ?? -1);
    rows.delete(-1);
  };
  const windowed = windowedIn([grid.element]).find(({ element }) => element === grid.element);
  if (!windowed || !operation.mayScroll) look();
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
