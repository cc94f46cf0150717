/** Lists that are virtual from left to right. They are not scrolled, so what is absent from one proves nothing. */

import { childrenOf, closest, matching, parentOf } from '../../page/dom.js';
import { closestWith } from '../../page/traits.js';
import { isPlacedByScript } from './structure.js';

const FEWEST_ITEMS = 3;

function keepsRoomSideways(sizer: Element): boolean {
  const scroller = parentOf(sizer);
  if (sizer.childElementCount < FEWEST_ITEMS || !scroller) return false;
  const items = childrenOf(sizer);
  if (!items.every(isPlacedByScript) || !/auto|scroll/.test(getComputedStyle(scroller).overflowX))
    return false;
  const boxes = items.map((item) => item.getBoundingClientRect());
  const length = Math.max(...boxes.map(({ right }) => right)) - Math.min(...boxes.map(({ left }) => left));
  const widths = boxes.map(({ width }) => width);
  return (
    length >= scroller.clientWidth &&
    widths.reduce((sum, width) => sum + width) >= 0.8 * length &&
    sizer.getBoundingClientRect().width - length >= Math.min(...widths)
  );
}

export const hasSidewaysList = (roots: Element[]): boolean =>
  matching(roots, '[style*=width]').some(
    (sizer) =>
      keepsRoomSideways(sizer) && !closestWith(sizer, 'virtualGrid') && !closest(sizer, '[aria-colcount]'),
  );
