/** The calendar that a plain input opens when it gets the focus. */

import { contains, queryAll, selfAndAncestors } from '../page/dom.js';
import { isShown } from '../page/visibility.js';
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
