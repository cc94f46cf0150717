/** Which frames a target may be in, and what the target is to each of them. */

import { containsInAnyCase } from '../base/text/matching.js';
import { contains } from '../page/dom.js';
import { readFrames, reportOf, shownFrames, wakeFrames } from '../page/frames.js';
import { Miss } from '../page/miss.js';
import { Operation } from '../page/operation.js';
import { namesContent, namesPlace, namesRow, placeOf, rowTextOf, type Target } from '../protocol/target.js';
import { findRoots } from './find.js';
import { gridIn } from './grids.js';
import { layers } from './layers.js';
import { nearestTo } from './near.js';
import { asSurface, findPlace } from './places.js';

export interface InFrame {
  frame: HTMLIFrameElement;
  /** Without the keys that named the place around the frame. */
  target: Target;
}

export const ALL_OF_FRAME: Target = { css: 'body' };
const OUTERMOST_FIRST = ['blockId', 'role', 'css', 'label'] as const;

const isWithin = (roots: Element[], frame: Element): boolean => roots.some((root) => contains(root, frame));

/** Undefined when the target's place is around the frame, and the target is not in the frame. */
async function asSeenFrom(frame: Element, target: Target, operation: Operation): Promise<Target | undefined> {
  const place = placeOf(target);
  const inner = { ...target };
  const outer: Target = {};
  let around: Element[] | undefined;
  for (const key of OUTERMOST_FIRST.filter((each) => place[each] !== undefined)) {
    // With words, `css` and `label` name a place.
    const found = findPlace({ ...outer, [key]: place[key], text: '' });
    if (found instanceof Miss || !isWithin(found.flat(), frame)) break;
    [outer[key], inner[key], around] = [place[key], undefined, found.flat()];
  }
  if (!around || namesPlace(inner)) return inner;
  if (!namesRow(target)) return namesContent(inner) ? inner : undefined;
  if (!gridIn(around)) return { ...inner, ...ALL_OF_FRAME };
  const { row, rowKey, column, ...content } = inner;
  const containing = rowTextOf(target);
  const cells = await findRoots(
    { ...outer, row, rowKey, column, containing },
    Operation.under(operation.terms),
  );
  const isInRow = !(cells instanceof Miss) && isWithin(cells.roots, frame);
  return isInRow && namesContent(target) ? content : undefined;
}

/** The frames that go with the text of `near` as wholes, since it stands outside them. */
async function framesNear(frames: HTMLIFrameElement[], near: string): Promise<Element[]> {
  await readFrames();
  return nearestTo(frames.map(asSurface), near, layers().at(-1) ?? [])
    .map(({ element }) => element)
    .filter((frame) => !containsInAnyCase(reportOf(frame)?.whole.source ?? near, near));
}

/** In the order of the document. */
export async function framesFor(target: Target, operation: Operation): Promise<InFrame[]> {
  const frames = shownFrames();
  const beside =
    target.near === undefined || frames.length === 0 ? [] : await framesNear(frames, target.near);
  const found: InFrame[] = [];
  for (const frame of frames) {
    const inner = await asSeenFrom(frame, target, operation);
    if (inner) found.push({ frame, target: beside.includes(frame) ? { ...inner, near: undefined } : inner });
  }
  return found;
}

export function wakeFramesFor(places: InFrame[], { mayScroll }: Operation): boolean {
  return mayScroll && wakeFrames(places.map(({ frame }) => frame));
}
