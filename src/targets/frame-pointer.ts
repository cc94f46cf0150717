/** From a point in a frame to the point of this document at which a press reaches it. */

import { canScroll } from '../page/covers.js';
import { elementAt, parentOf, selfAndAncestors } from '../page/dom.js';
import { describeFrame } from '../page/frames.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { nextFrame } from '../page/turns.js';
import type { Point } from '../protocol/messages.js';
import { describeCover } from './aim.js';
import { asSurface } from './places.js';
import { clearAway } from './pointer.js';

// Sticky bars cover different parts of the view.
const PARTS_OF_VIEW = [0.5, 0.8, 0.2];

export function outOfFrame(frame: HTMLIFrameElement, { x, y }: Point): Point {
  const { left, top, width, height } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: left + ((frame.clientLeft + Number.parseFloat(paddingLeft) + x) * width) / (frame.offsetWidth || 1),
    y: top + ((frame.clientTop + Number.parseFloat(paddingTop) + y) * height) / (frame.offsetHeight || 1),
  };
}

/** `scrollIntoView` is no use here, since a frame may be taller than the view. */
function scrollToPoint(frame: HTMLIFrameElement, inner: Point, part: number): void {
  const scroll = (scroller: Element | Window, { left, top, width, height }: DOMRect): void => {
    const { x, y } = outOfFrame(frame, inner);
    const across = x < left || x >= left + width ? x - left - width / 2 : 0;
    scroller.scrollBy({ left: across, top: y - top - height * part, behavior: 'instant' });
  };
  for (const around of selfAndAncestors(parentOf(frame)))
    if (around !== document.scrollingElement && canScroll(around))
      scroll(around, around.getBoundingClientRect());
  scroll(window, new DOMRect(0, 0, innerWidth, innerHeight));
}

/** Where each frame was when it was last seen to be drawn there. */
const drawnAt = new WeakMap<Element, string>();

/** The browser sends input to another process's frame by where it last drew it. */
async function holdsStill(frame: HTMLIFrameElement): Promise<boolean> {
  const place = (): string => {
    const { left, top, width, height } = frame.getBoundingClientRect();
    return `${left} ${top} ${width} ${height}`;
  };
  const before = place();
  if (drawnAt.get(frame) === before) return true;
  await nextFrame();
  await nextFrame();
  drawnAt.set(frame, before);
  return place() === before;
}

/** Waits until the frame is what lies at that point of it. False when the frame has gone. */
export async function* uncover(frame: HTMLIFrameElement, inner: Point, operation: Operation): Plan<boolean> {
  const hit = (): Element | null => elementAt(outOfFrame(frame, inner));
  const cleared = new WeakSet<Element>();
  while (frame.checkVisibility()) {
    for (const part of PARTS_OF_VIEW) if (hit() !== frame) scrollToPoint(frame, inner, part);
    const cover = hit();
    if (cover === frame) {
      if ((await holdsStill(frame)) && hit() === frame) return true;
      await operation.retry(new Miss(() => `it is in ${describeFrame(frame)}, which kept moving`));
      continue;
    }
    if (cover && !cleared.has(cover)) {
      cleared.add(cover);
      yield* clearAway(cover, asSurface(frame), operation);
    }
    await operation.retry(new Miss(() => describeCover(asSurface(frame), cover)));
  }
  return false;
}
