/** Each match once and in the order shown, though a grid renders its rows anew as it scrolls. */

import { contains } from '../page/dom.js';
import { Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import type { Control } from './controls.js';
import { byDocumentOrder, rememberPlace, windowedIn } from './sweeping.js';
import type { Windowed } from './windowed.js';

async function* matchesAlong(
  windowed: Windowed,
  matchesNow: () => Control[],
  operation: Operation,
): AsyncGenerator<Control> {
  const seen = new Set<string>();
  const length = operation.sweeps === 'all' ? windowed.whyTooLong() : undefined;
  if (length && matchesNow().some(({ surface }) => contains(windowed.element, surface)))
    throw new Unanswerable(() => `some are in a ${windowed.noun} that ${length}. Filter it first`);
  const scrollBack = rememberPlace(windowed, operation);
  for await (const _ of length ? [] : windowed.sweep(operation)) {
    const placed = matchesNow()
      .filter(({ surface }) => contains(windowed.element, surface))
      .map((match) => ({ match, ...windowed.placeOf(match.surface) }))
      .sort((a, b) => a.row - b.row);
    const inThisView = new Map<string, number>();
    for (const { match, row, column } of placed) {
      const place = `${row} ${column}`;
      inThisView.set(place, (inThisView.get(place) ?? 0) + 1);
      const key = `${place} ${inThisView.get(place)}`;
      if (seen.has(key)) continue;
      seen.add(key);
      yield match;
    }
  }
  await scrollBack();
}

/** A match is on screen for as long as the caller does not ask for the next. */
export async function* everyMatch(
  roots: Element[],
  matchesNow: () => Control[],
  operation: Operation,
): AsyncGenerator<Control> {
  const windows = operation.mayScroll ? windowedIn(roots) : [];
  const outside = matchesNow().filter(({ surface }) =>
    windows.every(({ element }) => !contains(element, surface)),
  );
  for (const windowed of windows) {
    while (outside[0] && byDocumentOrder(outside[0].surface, windowed.element) < 0)
      yield outside.shift() as Control;
    yield* matchesAlong(windowed, matchesNow, operation);
  }
  yield* outside;
}
