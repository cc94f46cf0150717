/** Where a list's rendered items lie in the room that is kept for all of them. */

import { scrollerAround } from '../scrolling.js';

export interface ListParts {
  /** Holds the items. Without `extent`, it is as high as all of them would be, or scrolls over that height. */
  element: Element;
  /** Those that are rendered. */
  items(): Element[];
  /** The boxes that keep room for the others. */
  extent?(): Element[];
}

/** In pixels from the top of what scrolls. */
export interface Span {
  from: number;
  to: number;
}

export interface Measures {
  scroller: Element;
  spanOf(elements: Element[]): Span;
  whole(): Span;
  /** Padding is less than an item, and a gap that is left for items is not. */
  leastGap(): number;
  rendersFirst(): boolean;
  rendersLast(): boolean;
  /** How much of the list that is in view has no item. */
  gapInView(): number;
}

export const SLACK_PX = 2;

function pitchOf(item: Element): number {
  const { marginTop, marginBottom } = getComputedStyle(item);
  return (
    item.getBoundingClientRect().height +
    Math.max(Number.parseFloat(marginTop), Number.parseFloat(marginBottom))
  );
}

export function measuresOf({ element, items, extent }: ListParts): Measures {
  const scroller = scrollerAround(element);
  const isPage = scroller === document.scrollingElement;
  const spanOf = (elements: Element[]): Span => {
    const boxes = elements.map((each) => each.getBoundingClientRect()).filter(({ height }) => height > 0);
    const origin =
      (isPage ? 0 : scroller.getBoundingClientRect().top + scroller.clientTop) - scroller.scrollTop;
    return {
      from: Math.min(...boxes.map(({ top }) => top)) - origin,
      to: Math.max(...boxes.map(({ bottom }) => bottom)) - origin,
    };
  };
  const whole = (): Span => {
    const boxes = extent ? [...extent(), ...items()] : [element];
    return boxes.includes(scroller) ? { from: 0, to: scroller.scrollHeight } : spanOf(boxes);
  };
  const leastGap = (): number => Math.max(Math.min(...items().map(pitchOf)) - SLACK_PX, SLACK_PX);
  /** A header or a footer may fill the room at either end. That shows once the end is in view. */
  const isFilled = (from: number, to: number): boolean => {
    const box = isPage ? 0 : scroller.scrollTop;
    return (
      to - from < leastGap() ||
      (extent?.().includes(scroller) === true &&
        from >= box - SLACK_PX &&
        to <= box + scroller.clientHeight + SLACK_PX &&
        to - from < scroller.clientHeight / 2)
    );
  };
  return {
    scroller,
    spanOf,
    whole,
    leastGap,
    rendersFirst: () => isFilled(whole().from, spanOf(items()).from),
    rendersLast: () => isFilled(spanOf(items()).to, whole().to),
    gapInView() {
      const [all, rendered] = [whole(), spanOf(items())];
      const from = Math.max(all.from, scroller.scrollTop);
      const to = Math.min(all.to, scroller.scrollTop + scroller.clientHeight);
      return Math.max(Math.min(rendered.from, to) - from, to - Math.max(rendered.to, from), 0);
    },
  };
}
