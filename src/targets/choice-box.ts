/** What a person sees of a dropdown whose own element is hidden, or is only a part of it. */

import {
  childrenOf,
  closest,
  contains,
  isTag,
  parentOf,
  queryAll,
  queryFirst,
  selfAndAncestors,
} from '../page/dom.js';
import { selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';

const MOST_LEVELS = 4;
const NARROWEST_PX = 12;
const PAGE_PART = 'body, main, form, dialog, [role=dialog], h1, h2, h3, h4, h5, h6';

export const isWideEnough = (element: Element): boolean =>
  isShown(element) && element.getBoundingClientRect().width >= NARROWEST_PX;

export function siblingOf(element: Element, step: 1 | -1): Element | undefined {
  const parent = parentOf(element);
  const all = parent ? childrenOf(parent) : [];
  return all[all.indexOf(element) + step];
}

function hasEdge(element: Element, part?: string): boolean {
  const style = getComputedStyle(element, part);
  if (part && style.content === 'none') return false;
  return Number.parseFloat(style.borderBottomWidth) > 0 || style.boxShadow !== 'none';
}

/** The frame may be drawn by an empty child that lies over the whole. */
const isFramed = (element: Element): boolean =>
  hasEdge(element) ||
  hasEdge(element, '::before') ||
  childrenOf(element).some((child) => isTag(child, 'fieldset') && hasEdge(child));

/** The elements around a field that hold nothing of another, nearest first. */
export function wrappersOf(field: Element): Element[] {
  const isForeign = (other: Element): boolean =>
    !contains(other, field) && !contains(field, other) && !closest(other, '[role=listbox]') && isShown(other);
  const others = `${PAGE_PART}, [role=combobox], select, ${selectorFor('field')}`;
  const wrappers: Element[] = [];
  for (const node of selfAndAncestors(parentOf(field))) {
    if (wrappers.length === MOST_LEVELS || node.matches(PAGE_PART) || queryAll(others, node).some(isForeign))
      break;
    wrappers.push(node);
  }
  return wrappers;
}

/** The box that holds a combobox's input, and its chips or its chosen label. */
export function boxAround(input: Element): Element {
  const isWhole = isWideEnough(input);
  if (isWhole && isFramed(input)) return input;
  const wrappers = wrappersOf(input).filter(isShown);
  const hasNoLabel = (wrapper: Element): boolean => queryFirst('label', wrapper) === null;
  return wrappers.find(isFramed) ?? (isWhole ? input : (wrappers.slice(0, 3).findLast(hasNoLabel) ?? input));
}

const NAMED_AS_DROPDOWN = /select|chosen|choices|dropdown|combo/i;

/** What a library shows in place of a native select that it has hidden: the element after it, or one around it. */
export function standInOf(select: Element): Element | undefined {
  if (isWideEnough(select)) return undefined;
  // This one only carries the value of the button before it into a form.
  if (siblingOf(select, -1)?.matches('button[role=combobox]')) return undefined;
  const [next, opener] = [siblingOf(select, 1), selectorFor('dropdown', 'listOpener')];
  const follows =
    next &&
    !next.matches('select, label, i, svg') &&
    !queryFirst('select', next) &&
    (next.matches(opener) ||
      NAMED_AS_DROPDOWN.test(next.getAttribute('class') ?? '') ||
      (select.hasAttribute('tabindex') && queryFirst(opener, next) !== null));
  // A transparent select that lies over its styled box takes the clicks itself.
  const isOverlay =
    select.checkVisibility({ visibilityProperty: true }) &&
    select.clientWidth >= NARROWEST_PX &&
    getComputedStyle(select).pointerEvents !== 'none';
  if (isOverlay) return undefined;
  const around = [...selfAndAncestors(parentOf(select))]
    .slice(0, 2)
    .find((node) => node.matches('[role=combobox], [aria-haspopup], .ui.dropdown'));
  return [around, follows ? next : undefined].find((each) => each !== undefined && isShown(each));
}

/** The hidden select for which the element, or something around it, stands in. */
export function selectBehind(element: Element): HTMLSelectElement | undefined {
  if (isTag(element, 'select')) return standInOf(element) && element;
  const near = [...selfAndAncestors(element)].slice(0, MOST_LEVELS + 2).map((node) => siblingOf(node, -1));
  return [...near, queryFirst('select', element)]
    .filter((each) => isTag(each, 'select'))
    .find((select) => {
      const standIn = standInOf(select);
      return standIn !== undefined && contains(standIn, element);
    });
}
