/** Where on the screen a press reaches an element, or what is in the way. */

import { listOf, quote } from '../base/text/wording.js';
import { canScroll } from '../page/covers.js';
import {
  childrenOf,
  closest,
  contains,
  elementAt,
  isTag,
  labelledControl,
  parentOf,
  selfAndAncestors,
} from '../page/dom.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import type { Point } from '../protocol/messages.js';
import { blockIdOf, enclosingBlockId } from './block-ids.js';
import { blockModel } from './block-model.js';
import { type Control, closestControl } from './controls.js';
import { describeDialog, openDialogs, openPopups } from './layers.js';
import { controlNames } from './names.js';

export type Aim = { point: Point } | { cover: Element | null };

const SPOTS: [across: number, down: number][] = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.2],
  [0.5, 0.8],
  [0.06, 0.5],
  [0.94, 0.5],
  [0.06, 0.15],
  [0.94, 0.85],
];

/** Whether something between the hit and the surface would act on a click there. */
function isOnInnerControl(surface: Element, hit: Element): boolean {
  const inner = [...selfAndAncestors(hit)].filter((node) => node !== surface && contains(surface, node));
  return inner.some((node) => {
    const blockId = blockIdOf(node);
    if (blockId !== undefined) return node !== hit && blockModel.block(blockId)?.handles('onClick');
    return (
      node.matches(`label, ${selectorFor('control', 'sideControl', 'clickable', 'inputBox')}`) &&
      node !== ownBoxOf(surface)
    );
  });
}

/** A wrapper is often far wider than the block in it, and the handler is on that. */
function ownBoxOf(surface: Element): Element {
  const [only, second] = blockIdOf(surface) === undefined ? [] : childrenOf(surface).filter(isShown);
  return only && !second && blockIdOf(only) === undefined && !hasTrait(only, 'control') ? only : surface;
}

const LATTICE = [0.5, 0.35, 0.65, 0.2, 0.8, 0.1, 0.9, 0.03, 0.97];
const FINE_SPOTS = LATTICE.flatMap((down) => LATTICE.map((across): [number, number] => [across, down]));

export function reaches({ element, surface, isSelf }: Control, hit: Element): boolean {
  if (isSelf) return contains(ownBoxOf(surface), hit) && !isOnInnerControl(surface, hit);
  if (contains(surface, hit) || labelledControl(hit) === element) return true;
  // A button's words often have `pointer-events: none`, and the pointer then hits the button around them.
  return contains(hit, surface) && contains(element, hit);
}

function* pointsOn({ surface, isSelf }: Control): Generator<Point> {
  const spots = isSelf ? FINE_SPOTS : isTag(surface, 'label') ? [...SPOTS, ...FINE_SPOTS] : SPOTS;
  const range = new Range();
  range.selectNodeContents(surface);
  // A wrapper is often far wider than what it holds, and the handler is on the content.
  const content = closestControl(surface) || isSelf ? [] : [...range.getClientRects()].slice(0, 1);
  for (const box of [...content, ...(isSelf ? ownBoxOf(surface) : surface).getClientRects()]) {
    const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
    const [width, height] = [Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top];
    if (width < 1 || height < 1) continue;
    for (const [across, down] of spots) yield { x: left + width * across, y: top + height * down };
  }
}

function aimFromHere(control: Control): Aim {
  let cover: Element | null = null;
  let overInner: Point | undefined;
  for (const point of pointsOn(control)) {
    const hit = elementAt(point);
    if (!hit || !reaches(control, hit)) {
      cover ??= hit;
      continue;
    }
    // A control inside the target, such as the cross on a tag, would take the click for itself.
    const inner = closestControl(hit);
    if (
      !inner ||
      inner === control.element ||
      contains(inner, control.surface) ||
      !contains(control.surface, inner)
    )
      return { point };
    if (isTag(control.surface, 'label') && inner.matches('a[href]')) cover ??= hit;
    else overInner ??= point;
  }
  return overInner ? { point: overInner } : { cover };
}

export function aimAt(control: Control): Aim {
  let aim = aimFromHere(control);
  // Sticky headers and pinned columns cover different parts at different scroll positions.
  for (const side of ['nearest', 'center', 'end', 'start'] as const) {
    if ('point' in aim) break;
    control.surface.scrollIntoView({ block: side, inline: side, behavior: 'instant' });
    aim = aimFromHere(control);
  }
  return 'point' in aim || !aim.cover || closestWith(aim.cover, 'dialog', 'popup')
    ? aim
    : (aimThroughGap(control) ?? aim);
}

/** Bars at both ends may leave a gap that is at neither end nor the middle. */
function aimThroughGap(control: Control): Aim | undefined {
  const scroller = [...selfAndAncestors(parentOf(control.surface))].find(canScroll);
  if (!scroller) return undefined;
  const { scrollTop, clientHeight } = scroller;
  for (let tenths = 1; tenths < 10; tenths += 1) {
    scroller.scrollTo({ top: scrollTop - (clientHeight * tenths) / 10, behavior: 'instant' });
    const aim = aimFromHere(control);
    if ('point' in aim) return aim;
  }
  scroller.scrollTo({ top: scrollTop, behavior: 'instant' });
  return undefined;
}

export function describeCover({ surface, isSelf }: Control, cover: Element | null): string {
  if (!cover) return 'it cannot be scrolled into view';
  if (isSelf && contains(surface, cover)) return 'the controls in it cover all of it';
  if (getComputedStyle(surface).pointerEvents === 'none' && openDialogs().length === 0) {
    return 'it takes no clicks (pointer-events: none)';
  }
  const withControls = (name: string, layer: Element): string => {
    const controls = controlNames([layer]).filter(Boolean);
    return `it is covered by ${name}${controls.length > 0 ? ` (controls: ${listOf(controls)})` : ''}`;
  };
  const popup = openPopups().find((layer) => contains(layer, cover) && !contains(layer, surface));
  if (popup) return withControls('an open popup', popup);
  const [dialog] = openDialogs();
  if (dialog && !contains(dialog, surface)) return withControls(describeDialog(dialog), dialog);
  if (closest(surface, '[inert]')) return 'it is in an inert part of the page';
  const blockId = enclosingBlockId(cover);
  const { styled } = renderedText(cover);
  const tag = [cover.localName + (cover.id ? `#${cover.id}` : ''), ...[...cover.classList].slice(0, 2)].join(
    '.',
  );
  return `it is covered by <${tag}>${styled ? ` ${quote(styled, 60)}` : ''}${blockId ? ` in block ${quote(blockId)}` : ''}`;
}
