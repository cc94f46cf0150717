/** A table whose header stays in place is often two tables: one with the headings, and one with the rows. */

import { isTag, parentOf, queryAll, queryFirst, selfAndAncestors } from '../page/dom.js';

const MOST_LEVELS = 6;

export interface SplitTable {
  head: Element;
  /** What stands for both: the element around them, unless that says more than they do. */
  whole: Element;
}

const isOnlyHead = (table: Element): boolean =>
  queryFirst('th', table) !== null && !queryFirst('td, thead ~ tbody', table);
const lettersIn = (element: Element): number => (element.textContent ?? '').replace(/\s/g, '').length;
const lacksHead = (table: Element): boolean => !queryFirst(':scope > thead th', table);

/** For either half. A third table may hold the totals. */
export function splitTableOf(table: Element): SplitTable | undefined {
  if (!isTag(table, 'table') || !(isOnlyHead(table) || lacksHead(table))) return undefined;
  for (const around of [...selfAndAncestors(parentOf(table))].slice(0, MOST_LEVELS)) {
    const [head, body, ...others] = queryAll('table:not(td *)', around);
    if (!head || !body) continue;
    const isPair = isOnlyHead(head) && !isOnlyHead(body) && lacksHead(body) && others.length < 2;
    const { left, bottom } = head.getBoundingClientRect();
    const box = body.getBoundingClientRect();
    const touches = Math.abs(box.left - left) < 3 && box.top < bottom + 3;
    if (!isPair || !touches || ![head, body].includes(table)) return undefined;
    const inTables = [head, body, ...others].reduce((sum, each) => sum + lettersIn(each), 0);
    const half = queryFirst('td', body) ? body : head;
    return { head, whole: lettersIn(around) === inTables ? around : half };
  }
  return undefined;
}
