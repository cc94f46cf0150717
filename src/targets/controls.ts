/** What takes input, where a person sees it, and whether it would take any now. */

import {
  childrenOf,
  closest,
  contains,
  isTag,
  labelledControl,
  labelsOf,
  matching,
  parentOf,
  queryAll,
  queryFirst,
  selfAndAncestors,
} from '../page/dom.js';
import { once } from '../page/frozen.js';
import { Miss } from '../page/miss.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor, type Trait } from '../page/traits.js';
import { isShown, showsSomething, whyHidden } from '../page/visibility.js';
import { boxAround, isWideEnough, standInOf } from './choice-box.js';

/** A control, and the element that a person sees and clicks to work it. */
export interface Control {
  element: Element;
  surface: Element;
  /** A press must land on it, and on nothing in it that takes clicks for itself. */
  isSelf?: boolean;
  /** It is no control, but a named thing that may hold some. */
  isGroup?: boolean;
}

export const isTickBox = (element: Element): element is HTMLInputElement =>
  isTag(element, 'input') && (element.type === 'checkbox' || element.type === 'radio');

export const isFileInput = (element: unknown): element is HTMLInputElement =>
  isTag(element, 'input') && element.type === 'file';

/** It alone does. Behind a dialog, the whole page may. */
const ignoresPointer = (element: Element): boolean =>
  getComputedStyle(element).pointerEvents === 'none' &&
  getComputedStyle(parentOf(element) ?? element).pointerEvents !== 'none';

/** Widgets hide their real input: it is transparent or has no size, under a label or a styled box. */
function surfaceOf(element: Element): Element | undefined {
  const box = hasTrait(element, 'editorKeys')
    ? closestWith(element, 'drawnEditor')
    : isTag(element, 'input') && closestWith(element, 'inputBox');
  if (box) return isShown(box) ? box : undefined;
  const standIn = isTag(element, 'select') ? standInOf(element) : undefined;
  if (standIn) return standIn;
  if (
    isTag(element, 'input') &&
    hasTrait(element, 'dropdown') &&
    (!isWideEnough(element) || ignoresPointer(element))
  ) {
    const around = element.checkVisibility({ visibilityProperty: true }) ? boxAround(element) : element;
    return isShown(around) ? around : undefined;
  }
  if (isShown(element)) return element;
  const isRendered = element.checkVisibility({ visibilityProperty: true });
  const isDrawnByLabel =
    isTickBox(element) || isFileInput(element) || (hasTrait(element, 'tick') && isRendered);
  const labels = isDrawnByLabel ? labelsOf(element) : [];
  const label =
    labels.length > 0 && [closest(element, 'label'), ...labels].find((each) => each && isShown(each));
  const takesClicks = !whyHidden(element, { mayBeTransparent: true }) && !ignoresPointer(element);
  // A link in a label takes the click for itself.
  if (label) return takesClicks && isTickBox(element) && queryFirst('a[href]', label) ? element : label;
  // A slider's thumb stands for the input in it.
  const around =
    element.matches('input[type=range]') && element.checkVisibility() ? [...selfAndAncestors(element)] : [];
  const thumb = around.slice(1, 3).find(isShown);
  if (thumb) return thumb;
  const overlays = isTickBox(element) || isTag(element, 'select');
  if (overlays && !whyHidden(element, { mayBeTransparent: true })) return element;
  return isTickBox(element) && isRendered ? drawingOf(element) : undefined;
}

const WIDEST_SWITCH_PX = 120;

/** The small box in which a switch or a tick is drawn, beside its input that has no size. */
function drawingOf(input: Element): Element | undefined {
  const box = parentOf(input);
  const isOwn =
    box &&
    queryAll(selectorFor('control'), box).length === 1 &&
    box.getBoundingClientRect().width <= WIDEST_SWITCH_PX;
  const isDrawn = (part: Element): boolean => {
    const { backgroundColor, borderTopWidth } = getComputedStyle(part);
    const isPainted = backgroundColor !== 'rgba(0, 0, 0, 0)' || borderTopWidth !== '0px';
    return part !== input && showsSomething(part) && (isPainted || renderedText(part).source === '');
  };
  return isOwn && childrenOf(box).some(isDrawn) ? box : undefined;
}

/** Those that a person can see, of the given kinds; by default, every control. */
export function* controlsIn(roots: readonly Element[], kinds: Trait[] = ['control']): Generator<Control> {
  for (const element of matching(roots, selectorFor(...kinds))) {
    const surface = surfaceOf(element);
    if (surface) yield { element, surface };
  }
}

export const closestControl = (element: Element): Element | null =>
  closestWith(element, 'control', 'sideControl');

/** The control that a click on this element works, or else the element itself. */
export function asControl(surface: Element): Control {
  return { element: closestWith(surface, 'control') ?? labelledControl(surface) ?? surface, surface };
}

const BLOCKED_BECAUSE = {
  loading: 'it is still loading',
  disabled: 'it is disabled',
  inert: 'it is in an inert part of the page',
};

export type BlockedReason = keyof typeof BLOCKED_BECAUSE;

export const blockedMiss = (reason: BlockedReason): Miss => new Miss(() => BLOCKED_BECAUSE[reason]);

/** Why the control would ignore input. */
export function whyBlocked({ element }: Control): BlockedReason | undefined {
  if (closestWith(element, 'loading')) return 'loading';
  // Not by an ancestor: what is in the legend of a disabled fieldset still works.
  return element.matches(':disabled') || closestWith(element, 'disabled') ? 'disabled' : undefined;
}

export function isTicked(element: Element): boolean {
  return isTickBox(element) && !hasTrait(element, 'ticksByAria')
    ? element.checked
    : hasTrait(element, 'selected');
}

/** Whether it tells that it is not chosen, as well as that it is. */
export const saysIfChosen = (element: Element): boolean =>
  isTickBox(element) || element.matches('[aria-checked], [aria-selected], [aria-pressed]');

/** Each widget once: a dropdown's box may hold a search field, a button, or the combobox that stands in for it. */
export function withoutParts(controls: Control[]): Control[] {
  const wholes = controls.filter(({ element }) => hasTrait(element, 'dropdown'));
  const isPartOf = (part: Control, whole: Control): boolean =>
    part !== whole &&
    !hasTrait(whole.surface, 'inputBox') &&
    contains(whole.surface, part.surface) &&
    (whole.surface !== part.surface || isTag(whole.element, 'select'));
  return controls.filter((part) => !wholes.some((whole) => isPartOf(part, whole)));
}

/** Clickable only by a handler, which the page shows through the cursor or an attribute. */
export function looksClickable(element: Element): boolean {
  return closestWith(element, 'clickable') !== null || getComputedStyle(element).cursor === 'pointer';
}

export function textInField(field: Element): string {
  return isTag(field, 'input') || isTag(field, 'textarea') ? field.value : renderedText(field).source;
}

/** As controls where they are ones, since a widget hides its real input. */
export function shownOf(elements: Element[]): Control[] {
  const shown = (element: Element): Control | undefined => {
    if (!hasTrait(element, 'control'))
      return showsSomething(element) ? { element, surface: element } : undefined;
    for (const control of controlsIn([element])) return control.element === element ? control : undefined;
    return undefined;
  };
  return elements.flatMap((element) => once(shownOf, element, () => shown(element)) ?? []);
}
