/** A table whose header stays in place is often two tables: one with the headings, and one with the rows. */

import { isTag, parentOf, queryAll, queryFirst, selfAndAncestors } from '../page/dom.js';

const MOST_LEVELS = 6;

export interface SplitTable {
  head: Element;
  /** The nearest element around both. */
  whole: Element;
}

const isOnlyHead = (table: Element): boolean => queryFirst('th', table) !== null && !queryFirst('td', table);
const isOnlyBody = (table: Element): boolean => !queryFirst(':scope > thead th', table);

/** For either half. A third table may hold the totals. */
export function splitTableOf(table: Element): SplitTable | undefined {
  if (!isTag(table, 'table') || !(isOnlyHead(table) || isOnlyBody(table))) return undefined;
  for (const whole of [...selfAndAncestors(parentOf(table))].slice(0, MOST_LEVELS)) {
    const [head, body, ...others] = queryAll('table:not(td *)', whole);
    if (!head || !body) continue;
    const isPair = isOnlyHead(head) && !isOnlyHead(body) && isOnlyBody(body) && others.length < 2;
    const { left, bottom } = head.getBoundingClientRect();
    const box = body.getBoundingClientRect();
    const touches = Math.abs(box.left - left) < 3 && box.top < bottom + 3;
    return isPair && touches && [head, body].includes(table) ? { head, whole } : undefined;
  }
  return undefined;
}
