/** Controls that only show under the pointer, such as a row's Remove button. */

import { containsInAnyCase, sameText } from '../base/text/matching.js';
import { closest, matching, pageBody, pageRoot, queryAll, selfAndAncestors } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { selectorFor } from '../page/traits.js';
import { isShown, whyHidden } from '../page/visibility.js';
import {
  namesContent,
  namesPlace,
  namesRow,
  placeOf,
  rowTextOf,
  type Target,
  wordsOf,
} from '../protocol/target.js';
import { wrappersOf } from './block-ids.js';
import { findRoots } from './find.js';
import { elementsWithText } from './text-search.js';

function answersTo(element: Element, target: Target): boolean {
  const { text = target.label, containing } = wordsOf(target);
  const names = [element.textContent, element.getAttribute('aria-label'), element.getAttribute('title')];
  return names.some(
    (name) => name && (text === undefined ? containsInAnyCase(name, containing ?? '') : sameText(name, text)),
  );
}

function shownAround(element: Element): Element | undefined {
  const around = [...selfAndAncestors(element)].find(isShown);
  return around === pageBody() || around === pageRoot() ? undefined : around;
}

/** Whether the target is a row's control that keeps its place while it is not drawn, as those that show on hover do. */
export function mayShowOnHover(target: Target): boolean {
  if ((target.text ?? target.label) === undefined) return false;
  const roots = target.blockId === undefined ? queryAll('body') : wrappersOf(target.blockId);
  const waitsInRow = (control: Element): boolean => {
    const row = closest(control, `li, ${selectorFor('row')}`);
    const reason = whyHidden(control);
    return (
      row !== null &&
      isShown(row) &&
      (reason === 'invisible' || reason === 'transparent' || reason === 'transparent-parent')
    );
  };
  return (
    !namesRow(target) &&
    matching(roots, selectorFor('control')).some(
      (control) => answersTo(control, target) && waitsInRow(control),
    )
  );
}

/** Where a person would put the pointer to make the target show, likeliest first. */
export async function placesToHover(target: Target, operation: Operation): Promise<Element[]> {
  const { row, rowKey, column, near } = target;
  const place = { ...placeOf(target), row, rowKey, column, containing: rowTextOf(target) };
  const scope = namesPlace(target) ? await findRoots(place, operation) : undefined;
  const roots = scope instanceof Miss ? [] : (scope?.roots ?? [pageBody() ?? []].flat());
  const wrappers = scope instanceof Miss && !namesRow(target) ? wrappersOf(place.blockId ?? '') : [];
  const controls = namesContent(target) ? matching(roots, selectorFor('control', 'clickable')) : [];
  const hidden = [
    ...wrappers,
    ...controls.filter((control) => answersTo(control, target) && !isShown(control)),
  ];
  if (near !== undefined)
    return elementsWithText(roots, (shown) => containsInAnyCase(shown, near)).slice(0, 3);
  // Some apps only render the control once the pointer is there.
  return [...hidden.flatMap((element) => shownAround(element) ?? []), ...(scope ? roots : [])].slice(0, 3);
}
