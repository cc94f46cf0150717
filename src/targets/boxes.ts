/** Where things are, in the viewport's pixels. */

import {
  childrenOf,
  elementAt,
  pageBody,
  pageRoot,
  parentOf,
  queryAll,
  selfAndAncestors,
} from '../page/dom.js';
import { fontsLoaded } from '../page/fonts.js';
import { isInFrame } from '../page/frame-channel.js';
import { shownFrames } from '../page/frames.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { closestWith } from '../page/traits.js';
import { nextFrame } from '../page/turns.js';
import type { Box, Point } from '../protocol/messages.js';
import { namesContent, namesRow, type Target } from '../protocol/target.js';
import { checkInFrame } from './anywhere.js';
import { blockIdOf } from './block-ids.js';
import { findBlock } from './blocks.js';
import { blocksAround, renderedBy } from './dialog-owner.js';
import { findVisible } from './find.js';
import { outOfFrame } from './frame-pointer.js';
import { framesFor } from './frame-scope.js';
import { whereIs } from './frame-search.js';
import { layers } from './layers.js';
import { matchText } from './matches.js';

function boxAround(elements: Element[]): Box {
  // A dialog's own block leaves a strip in the page, and a wrapper around floating content has no height.
  const isSolid = ({ width, height }: DOMRect): boolean => width > 1 && height > 1;
  const rectsOf = (element: Element): DOMRect[] => {
    const rect = element.getBoundingClientRect();
    return isSolid(rect) ? [rect] : childrenOf(element).flatMap(rectsOf);
  };
  const solid = elements.flatMap(rectsOf);
  const rects = solid.length > 0 ? solid : elements.map((element) => element.getBoundingClientRect());
  const x = Math.floor(Math.min(...rects.map(({ left }) => left)));
  const y = Math.floor(Math.min(...rects.map(({ top }) => top)));
  const right = Math.ceil(Math.max(...rects.map((rect) => rect.right)));
  const bottom = Math.ceil(Math.max(...rects.map((rect) => rect.bottom)));
  return { x, y, width: Math.max(right - x, 1), height: Math.max(bottom - y, 1) };
}

function boxOutOf(frame: HTMLIFrameElement, { x, y, width, height }: Box): Box {
  const [from, to] = [outOfFrame(frame, { x, y }), outOfFrame(frame, { x: x + width, y: y + height })];
  const [left, top] = [Math.floor(from.x), Math.floor(from.y)];
  return { x: left, y: top, width: Math.ceil(to.x) - left, height: Math.ceil(to.y) - top };
}

/** Undefined when the target means this document. */
async function boxInFrame(
  name: string,
  target: Target,
  operation: Operation,
): Promise<Box | Miss | undefined> {
  const { chosen } = shownFrames().length > 0 ? await whereIs(target, 'sight', operation) : {};
  if (!chosen) return undefined;
  chosen.frame.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const box = await checkInFrame<Box>(chosen, name, [], operation);
  // A frame of another process scrolls the page around it a moment later.
  await nextFrame();
  return box instanceof Miss ? box : boxOutOf(chosen.frame, box);
}

/** Scrolls the target into view. */
export async function boxOf(target: Target, operation: Operation): Promise<Box | Miss> {
  const framed = await boxInFrame('boxOf', target, operation);
  if (framed) return framed;
  const roots = await findVisible(target, operation);
  if (roots instanceof Miss) return roots;
  roots[0]?.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  return boxAround(roots);
}

function isCutOff(root: Element): boolean {
  const box = boxAround([root]);
  if (isInFrame && (box.width > innerWidth + 2 || box.height > innerHeight + 2)) return true;
  for (const parent of selfAndAncestors(parentOf(root))) {
    if (parent === pageRoot()) break;
    const { overflowX, overflowY } = getComputedStyle(parent);
    const frame = parent.getBoundingClientRect();
    const scrolls = (overflow: string): boolean => /auto|scroll/.test(overflow) && parent !== pageBody();
    const cutAcross =
      scrolls(overflowX) &&
      parent.scrollWidth > parent.clientWidth + 1 &&
      (box.x < frame.left - 2 || box.x + box.width > frame.right + 2);
    const cutDown =
      scrolls(overflowY) &&
      parent.scrollHeight > parent.clientHeight + 1 &&
      (box.y < frame.top - 2 || box.y + box.height > frame.bottom + 2);
    if (cutAcross || cutDown) return true;
    if (getComputedStyle(parent).position === 'fixed') break;
  }
  return false;
}

/** Misses when a scroller cuts the target off, since a picture would show something else in that part. */
export async function wholeBoxOf(target: Target, operation: Operation): Promise<Box | Miss> {
  const framed = await boxInFrame('wholeBoxOf', target, operation);
  if (framed) return framed;
  const box = await boxOf(target, operation);
  const roots = await findVisible(target, operation);
  if (roots instanceof Miss || !roots.some(isCutOff)) return box;
  return new Miss(
    () =>
      'it lies in a scrolling area that can only show a part of it. Name a smaller target, or give a larger viewport',
  );
}

async function boxesHere(target: Target, operation: Operation): Promise<Box[] | Miss> {
  const first = await findVisible(target, operation);
  if (first instanceof Miss) return first;
  if (target.nth !== undefined || namesRow(target)) return [boxAround(first)];
  const appearances = target.blockId === undefined ? layers() : findBlock(target.blockId);
  if (appearances instanceof Miss) return appearances;
  if (!namesContent(target)) return appearances.map(boxAround);
  return matchText(appearances.flat(), target, false).map(({ surface }) => boxAround([surface]));
}

/** The box of every match, unless the target says which one. */
export async function boxesOf(target: Target, operation: Operation): Promise<Box[] | Miss> {
  const here = await boxesHere(target, operation);
  if (shownFrames().length === 0) return here;
  const places =
    target.nth === undefined
      ? await framesFor(target, operation)
      : [(await whereIs(target, 'sight', operation)).chosen ?? []].flat();
  const framed: Box[] = [];
  for (const place of places) {
    const boxes = await checkInFrame<Box[]>(place, 'boxesOf', [], operation);
    if (!(boxes instanceof Miss)) framed.push(...boxes.map((box) => boxOutOf(place.frame, box)));
  }
  return framed.length === 0 ? here : [...(here instanceof Miss ? [] : here), ...framed];
}

/** The blocks that hold the points, the one with the most first. */
export function blocksAt(points: Point[]): string[] {
  const wrappers = queryAll('*')
    .filter((element) => blockIdOf(element) !== undefined)
    .map((element) => ({ element, rect: element.getBoundingClientRect() }));
  const tally = new Map<string, number>();
  for (const { x, y } of points) {
    const hit =
      elementAt({ x, y }) ??
      wrappers.findLast(({ rect }) => x >= rect.left && x < rect.right && y >= rect.top && y < rect.bottom)
        ?.element;
    // A dialog may also come from a block that is no dialog itself.
    const dialog = hit && closestWith(hit, 'dialog');
    const blockId = blocksAround(hit ?? null)[0] ?? (dialog && renderedBy(dialog));
    if (blockId) tally.set(blockId, (tally.get(blockId) ?? 0) + 1);
  }
  return [...tally].sort((a, b) => b[1] - a[1]).map(([blockId]) => blockId);
}

export interface Scene {
  /** Of the target, when there is one. */
  box?: Box;
  covered: Box[];
  scroll: Point;
  viewport: { width: number; height: number };
}

/** Where a picture's target and masks are, once its fonts have loaded. */
export async function measureScene(
  target: Target | undefined,
  masks: Target[],
  operation: Operation,
): Promise<Scene | Miss> {
  await fontsLoaded();
  const box = target && (await wholeBoxOf(target, operation));
  if (box instanceof Miss) return box;
  const covered: Box[] = [];
  for (const mask of masks) {
    const boxes = await boxesOf(mask, operation);
    if (boxes instanceof Miss) return boxes.expecting('what is to be masked to be visible');
    covered.push(...boxes);
  }
  const scroll = { x: Math.round(scrollX), y: Math.round(scrollY) };
  return { box, covered, scroll, viewport: { width: innerWidth, height: innerHeight } };
}
