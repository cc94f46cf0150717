/** A list of any make that renders only the items near its viewport. */

import { LIMITS } from '../base/limits.js';
import { containsInAnyCase, sameText } from '../base/text/matching.js';
import { contains } from '../page/dom.js';
import { CutShort } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { renderedText } from '../page/rendered-text.js';
import { scrollAndRender } from './scrolling.js';
import { type ListParts, measuresOf } from './virtual/measures.js';
import type { Windowed } from './windowed.js';

interface LabelledList extends ListParts {
  /** The labels of all the items, where the library keeps them. */
  labels?(): string[];
}

export function virtualListOf(list: LabelledList): Windowed {
  const { element, items, labels } = list;
  const { scroller, spanOf, whole, leastGap, rendersFirst, rendersLast } = measuresOf(list);
  const scrollTo = (top: number, operation: Operation): Promise<boolean> =>
    scrollAndRender(scroller, { top }, operation);

  return {
    element,
    noun: 'list',
    scrollers: () => [scroller],
    showsAll: () => items().length === 0 || (rendersFirst() && rendersLast()),
    whyTooLong() {
      const { from, to } = whole();
      return to - from > LIMITS.sweptScreens * scroller.clientHeight
        ? `is over ${LIMITS.sweptScreens} screens long, and no more are read through`
        : undefined;
    },
    async *sweep(operation) {
      for (let readTo = whole().from; ; ) {
        // Items that state no number are counted on from one that the last view had too.
        await scrollTo(list.extent ? readTo - 2 * leastGap() : readTo, operation);
        const viewEnd = (): number => Math.min(scroller.scrollTop + scroller.clientHeight, whole().to);
        // The list may render late. A gap that is still there once it has settled is one that a person sees too.
        const { from, to } = spanOf(items());
        const gap = Math.max(rendersFirst() ? 0 : from - readTo, rendersLast() ? 0 : viewEnd() - to);
        if (gap >= leastGap()) await operation.settle({ includeTimers: true });
        if (operation.expired) throw new CutShort(() => 'the list could not be read to its end in the time');
        yield;
        const next = Math.max(spanOf(items()).to, viewEnd());
        if (next <= readTo || whole().to - next < leastGap()) return;
        readTo = next;
      }
    },
    likelyRows(text) {
      const all = labels?.() ?? [];
      const rowsWhere = (test: typeof sameText): number[] =>
        all.flatMap((label, row) => (test(label, text) ? row : []));
      return all.length === 0
        ? undefined
        : [...new Set([...rowsWhere(sameText), ...rowsWhere(containsInAnyCase)])];
    },
    showsOnlyData() {
      const all = labels?.() ?? [];
      return (
        all.length > 0 &&
        !all.includes('') &&
        items().every((item) => all.includes(renderedText(item).source))
      );
    },
    async *visit(row, operation) {
      const { from, to } = whole();
      await scrollTo(
        from + ((to - from) * row) / (labels?.().length || 1) - scroller.clientHeight / 2,
        operation,
      );
      yield;
    },
    placeOf(inner) {
      const item = items().find((each) => contains(each, inner)) ?? inner;
      const index = item.getAttribute('data-index') ?? item.getAttribute('aria-posinset');
      return { row: index === null ? Math.round(spanOf([item]).from) : Number(index) };
    },
  };
}
