import { selfAndAncestors } from '../page/dom.js';
import { forgetLastLook, type Operation } from '../page/operation.js';
import { hasTrait } from '../page/traits.js';
import { nextFrame } from '../page/turns.js';

export const scrollsDown = (element: Element): boolean =>
  element.scrollHeight > element.clientHeight + 1 &&
  (hasTrait(element, 'scrolledByScript') || /auto|scroll/.test(getComputedStyle(element).overflowY));

/** What scrolls the element up and down: itself, one around it, or the page. */
export const scrollerAround = (element: Element): Element =>
  [...selfAndAncestors(element)].find(scrollsDown) ?? (document.scrollingElement as Element);

/** Returns whether it moved. The page hears of it in the next frame, and renders in the ones after. */
export async function scrollAndRender(
  scroller: Element,
  to: ScrollToOptions,
  operation: Operation,
): Promise<boolean> {
  if (!operation.mayScroll) return false;
  const { scrollTop, scrollLeft } = scroller;
  scroller.scrollTo({ ...to, behavior: 'instant' });
  if (scroller.scrollTop === scrollTop && scroller.scrollLeft === scrollLeft) return false;
  await nextFrame();
  await operation.rendered();
  forgetLastLook();
  return true;
}
