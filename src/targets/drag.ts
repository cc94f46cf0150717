/** The drag step. The same moves serve native drag and drop and libraries that follow the pointer. */

import { canScroll } from '../page/covers.js';
import {
  eventTarget,
  isElement,
  observePage,
  pageBody,
  pageRoot,
  parentOf,
  selfAndAncestors,
} from '../page/dom.js';
import { hadEffect, watchEffects } from '../page/effects.js';
import { guardPointer } from '../page/guard.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import type { Point } from '../protocol/messages.js';
import { describeTarget, type Target } from '../protocol/target.js';
import { aimAt, describeCover, reaches } from './aim.js';
import { noticeAmbiguity } from './click.js';
import type { Control } from './controls.js';
import { type Found, findByText, findRoots, picksElement } from './find.js';

import { gripOf } from './grip.js';
import { approach, hoverToReveal } from './pointer.js';
import { tooFew } from './views.js';

// Libraries start a drag only after the pointer has gone some way, and Chromium after 4 pixels.
const FIRST_MOVES = [2, 6, 12];
// Some look where the pointer is on an interval of 50 ms.
const DWELL_MS = 70;
// In this share of a scroller, at each end, libraries scroll it by themselves.
const SCROLLING_EDGE = 0.22;
const INSET = 4;

/** The item or area itself, and never the first control in it. */
async function findWhole(target: Target, operation: Operation): Promise<Found | Miss> {
  if (picksElement(target)) return findByText(target, false, operation);
  const found = await findRoots(target, operation);
  if (found instanceof Miss) return found;
  if (found.nth) return tooFew(1, found.nth);
  const surface = found.roots[0] as Element;
  return { element: surface, surface };
}

const middleOf = ({ x, y, width, height }: DOMRect): Point => ({ x: x + width / 2, y: y + height / 2 });

const scrollersAround = (element: Element): Element[] =>
  [...selfAndAncestors(parentOf(element))].filter(canScroll);

const frameOf = (scroller: Element): DOMRect =>
  scroller === pageRoot() ? new DOMRect(0, 0, innerWidth, innerHeight) : scroller.getBoundingClientRect();

function bringToMiddle(place: Element): void {
  const { x, y } = middleOf(place.getBoundingClientRect());
  const isAtEdge = (at: number, from: number, size: number): boolean =>
    Math.abs((at - from) / size - 0.5) > 0.5 - SCROLLING_EDGE;
  const frames = scrollersAround(place).map(frameOf);
  if (frames.some((frame) => isAtEdge(x, frame.x, frame.width) || isAtEdge(y, frame.y, frame.height)))
    place.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
}

/** Puts the item's middle on the place's, as far as the pointer can stay inside. The dragged item defeats a hit test. */
function dropPoint(place: Element, heldAt: Point): Point {
  const box = place.getBoundingClientRect();
  const frames = [box, frameOf(pageRoot() as Element), ...scrollersAround(place).map(frameOf)];
  const within = (at: number, from: 'left' | 'top', to: 'right' | 'bottom'): number => {
    const least = Math.max(...frames.map((frame) => frame[from]));
    const most = Math.min(...frames.map((frame) => frame[to]));
    const inset = Math.min(INSET, (most - least) / 2);
    return Math.min(Math.max(at, least + inset), most - inset);
  };
  const { x, y } = middleOf(box);
  return { x: within(x + heldAt.x, 'left', 'right'), y: within(y + heldAt.y, 'top', 'bottom') };
}

/** Presses on the item's grip. Gives the point, and how far that is from the item's middle. */
async function* takeHold(locate: Probe<Control>, operation: Operation): Plan<{ from: Point; heldAt: Point }> {
  let item: Control | undefined;
  const locateGrip = async (): Promise<Control | Miss> => {
    const found = await locate();
    if (found instanceof Miss) return found;
    item = found;
    return gripOf(found);
  };
  // A handle may only show under the pointer.
  yield { kind: 'hover', ...(yield* approach(locate, operation)).point };
  await operation.settle();
  for (;;) {
    const { control, point } = yield* approach(locateGrip, operation);
    const middle = middleOf((item as Control).surface.getBoundingClientRect());
    const guard = guardPointer((hit) => reaches(control, hit), false);
    yield { kind: 'hold', ...point };
    if (guard.outcome !== 'missed')
      return { from: point, heldAt: { x: point.x - middle.x, y: point.y - middle.y } };
    yield { kind: 'hover', x: -1, y: -1 };
    yield { kind: 'release' };
    await operation.retry(new Miss(() => 'it kept moving or changing under the pointer'));
  }
}

async function* carryTo(place: Element, heldAt: Point, operation: Operation): Plan {
  bringToMiddle(place);
  const to = dropPoint(place, heldAt);
  const scrolled = scrollersAround(place).map((scroller) => ({
    scroller,
    at: { top: scroller.scrollTop, left: scroller.scrollLeft },
  }));
  // A native drag enters the place with its first move, and is over it with its second.
  for (const short of [2, 1, 0]) {
    // The library may have scrolled on while the pointer was still near an edge.
    for (const { scroller, at } of scrolled) scroller.scrollTo({ ...at, behavior: 'instant' });
    yield { kind: 'hover', x: to.x - short, y: to.y };
    await operation.rendered();
    await operation.pause();
  }
  for (const until = performance.now() + DWELL_MS; performance.now() < until; ) await operation.pause();
}

/** Whether the page shows in any way that something is being dragged. */
function watchPickUp(): () => boolean {
  let isPickedUp = false;
  const observer = new MutationObserver(() => (isPickedUp = true));
  observePage(observer, { childList: true, attributes: true });
  const starts: Event[] = [];
  const onStart = (event: Event): void => void (isElement(eventTarget(event)) && starts.push(event));
  window.addEventListener('dragstart', onStart, true);
  return () => {
    observer.disconnect();
    window.removeEventListener('dragstart', onStart, true);
    return isPickedUp || starts.some((event) => !event.defaultPrevented);
  };
}

export async function* drag(source: Target, destination: Target, operation: Operation): Plan {
  const locator = (target: Target) => async (): Promise<Found | Miss> => {
    const found = await findWhole(target, operation);
    if (!(found instanceof Miss)) noticeAmbiguity(target, found, operation);
    return found;
  };
  const locateSource = locator(source);
  const aboutPlace = (why: () => string): Miss => new Miss(() => `as for the place to drop it, ${why()}`);
  watchEffects();
  yield* hoverToReveal(source, locateSource, operation);
  await operation.until(locateSource);
  // A place may only appear once the drag has begun. One that is there must not be covered.
  const early = await operation.until(async () => {
    const found = await locator(destination)();
    if (found instanceof Miss) return undefined;
    const aim = aimAt(found);
    return 'point' in aim ? found : aboutPlace(() => describeCover(found, aim.cover));
  });

  const textBefore = pageBody()?.textContent;
  const { from, heldAt } = yield* takeHold(locateSource, operation);
  const wasPickedUp = watchPickUp();
  // A drag may start only after the press has lasted a moment.
  await operation.settle({ includeTimers: true });
  const side = heldAt.x > 0 ? -1 : 1;
  for (const distance of FIRST_MOVES) {
    yield { kind: 'hover', x: from.x + side * distance, y: from.y };
    await operation.rendered();
  }
  await operation.pause();
  const place = early?.surface.isConnected
    ? early
    : await operation.until(async () => {
        const found = await locator(destination)();
        return found instanceof Miss ? aboutPlace(() => found.explain().seen) : found;
      });
  yield* carryTo(place.surface, heldAt, operation);
  const isPickedUp = wasPickedUp();
  yield { kind: 'release', decisive: true };
  await operation.settle({ includeTimers: true });

  // What is drawn on a canvas cannot be compared.
  if (pageBody()?.textContent !== textBefore || place.surface.matches('canvas') || hadEffect(true)) return;
  if (!isPickedUp) throw new Miss(() => 'nothing was picked up. If it has a handle, make that the target');
  operation.notice({
    kind: 'doubtful',
    message: `The drop on ${describeTarget(destination)} changed nothing.`,
  });
}
