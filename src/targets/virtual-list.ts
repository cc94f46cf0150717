/** A list of any make that renders only the items near its viewport. */

import { LIMITS } from '../base/limits.js';
import { containsInAnyCase, sameText } from '../base/text/matching.js';
import { contains, selfAndAncestors } from '../page/dom.js';
import { Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { renderedText } from '../page/rendered-text.js';
import { hasTrait } from '../page/traits.js';
import { scrollAndRender } from './sweeping.js';
import type { Windowed } from './windowed.js';

export interface ListParts {
  /** Is as high as all the items would be, or scrolls over that height. */
  element: Element;
  /** Those that are rendered. */
  items(): Element[];
  /** The labels of all the items, where the library keeps them. */
  labels?(): string[];
}

const SLACK_PX = 2;

const scrollsDown = (element: Element): boolean =>
  element.scrollHeight > element.clientHeight + 1 &&
  (hasTrait(element, 'scrolledByScript') || /auto|scroll/.test(getComputedStyle(element).overflowY));

function pitchOf(item: Element): number {
  const { marginTop, marginBottom } = getComputedStyle(item);
  return (
    item.getBoundingClientRect().height +
    Math.max(Number.parseFloat(marginTop), Number.parseFloat(marginBottom))
  );
}

export function virtualListOf({ element, items, labels }: ListParts): Windowed {
  const page = document.scrollingElement as Element;
  const scroller = [...selfAndAncestors(element)].find(scrollsDown) ?? page;
  /** From the top of what scrolls. */
  const offsetOf = (y: number): number =>
    y +
    scroller.scrollTop -
    (scroller === page ? 0 : scroller.getBoundingClientRect().top + scroller.clientTop);
  const spanOf = (elements: Element[]): { from: number; to: number } => {
    const boxes = elements.map((each) => each.getBoundingClientRect()).filter(({ height }) => height > 0);
    return {
      from: offsetOf(Math.min(...boxes.map(({ top }) => top))),
      to: offsetOf(Math.max(...boxes.map(({ bottom }) => bottom))),
    };
  };
  const whole = (): { from: number; to: number } =>
    element === scroller ? { from: 0, to: scroller.scrollHeight } : spanOf([element]);
  /** Padding is less than an item, and a gap that is left for items is not. */
  const leastGap = (): number => Math.max(Math.min(...items().map(pitchOf)) - SLACK_PX, SLACK_PX);

  const scrollTo = (top: number, operation: Operation): Promise<boolean> =>
    scrollAndRender(scroller, { top }, operation);

  return {
    element,
    noun: 'list',
    scrollers: () => [scroller],
    showsAll() {
      const [all, rendered] = [whole(), spanOf(items())];
      return items().length === 0 || Math.max(rendered.from - all.from, all.to - rendered.to) < leastGap();
    },
    whyTooLong() {
      const { from, to } = whole();
      return to - from > LIMITS.sweptScreens * scroller.clientHeight
        ? `is over ${LIMITS.sweptScreens} screens long, and no more are read through`
        : undefined;
    },
    async *sweep(operation) {
      for (let readTo = whole().from; ; ) {
        await scrollTo(readTo, operation);
        const viewEnd = (): number => Math.min(scroller.scrollTop + scroller.clientHeight, whole().to);
        // The list may render late. A gap that is still there once it has settled is one that a person sees too.
        const { from, to } = spanOf(items());
        if (Math.max(from - readTo, viewEnd() - to) >= leastGap())
          await operation.settle({ includeTimers: true });
        if (operation.expired)
          throw new Unanswerable(() => 'the list could not be read to its end in the time');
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
