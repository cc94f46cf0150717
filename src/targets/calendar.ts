/** The calendar that a plain input opens when it gets the focus. */

import { closest, contains, elementAt, parentOf, queryAll, selfAndAncestors } from '../page/dom.js';
import { guardPress } from '../page/guard.js';
import type { Plan } from '../page/operation.js';
import { closestWith } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import { closestControl, looksClickable } from './controls.js';
import { isPositionedApart } from './layers.js';

const CALENDAR = '[role=grid], [class*=calendar i], [class*=datepicker i]';

export const looksLikeDate = (text: string): boolean => /\d[-./]\d+[-./]\d|\p{L}.*\b\d{4}$/u.test(text);

/** Those that float over the page, apart from the field. */
export function floatingCalendars(field: Element): Element[] {
  const floats = (calendar: Element): boolean =>
    [...selfAndAncestors(calendar)].some((node) => !contains(node, field) && isPositionedApart(node));
  return queryAll(CALENDAR).filter(
    (each) => /26\D*27\D*28/.test(each.textContent ?? '') && isShown(each) && floats(each),
  );
}

/** The first of two inputs that share a calendar. Closing that while the second is empty would drop both. */
export function awaitsEndOfRange(field: Element): boolean {
  const [start, end, third] = queryAll<HTMLInputElement>('input', parentOf(field) ?? field);
  if (start !== field || end?.value !== '' || third || !isShown(end)) return false;
  const share = (name: string): boolean =>
    Boolean(start.getAttribute(name)) && start.getAttribute(name) === end.getAttribute(name);
  return share('aria-controls') || (share('class') && /range/i.test(start.className));
}

/** Some close only on a press elsewhere. It goes to the bare box around the field, and its click is kept from the app. */
export async function* pressBeside(field: Element): Plan {
  const { left, right, top, bottom } = field.getBoundingClientRect();
  const dialog = closestWith(field, 'dialog');
  const isBare = (hit: Element | null): boolean =>
    hit !== null &&
    contains(hit, field) &&
    (!dialog || contains(dialog, hit)) &&
    !closest(hit, 'label, tr, [role=row]') &&
    !closestControl(hit) &&
    !looksClickable(hit);
  const y = (top + bottom) / 2;
  const point = [
    { x: right + 60, y },
    { x: left - 8, y },
    { x: right - 8, y: top - 8 },
  ].find((each) => isBare(elementAt(each)));
  if (!point) return;
  guardPress(isBare);
  yield { kind: 'click', ...point, count: 1, decisive: true };
}
