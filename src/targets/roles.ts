/** ARIA roles, stated or implied. */

import { getRole } from 'dom-accessibility-api';
import { closest, isTag, matching } from '../page/dom.js';
import { once } from '../page/frozen.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { isFileInput } from './controls.js';
import { splitTableOf } from './split-table.js';

/** What a person would call by the same name. */
const ALSO: Record<string, string[] | undefined> = {
  grid: ['table', 'treegrid'],
  table: ['grid', 'treegrid'],
  dialog: ['alertdialog'],
  cell: ['gridcell'],
  gridcell: ['cell'],
  textbox: ['searchbox'],
  menuitem: ['menuitemcheckbox', 'menuitemradio'],
};

export function roleOf(element: Element): string | undefined {
  return once(roleOf, element, () => {
    const role = getRole(element) ?? undefined;
    if (role !== undefined && element.hasAttribute('role')) return role;
    if (hasTrait(element, 'dialog')) return 'dialog';
    if (isTag(element, 'summary') || isFileInput(element)) return 'button';
    if (isTag(element, 'th') && element.scope === 'row') return 'rowheader';
    // A header or footer is the page's own only outside its sections.
    if (/^(banner|contentinfo)$/.test(role ?? '') && closest(element, 'article, aside, main, nav, section'))
      return undefined;
    return role ?? (hasTrait(element, 'field') ? 'textbox' : undefined);
  });
}

export function hasRole(element: Element, role: string): boolean {
  const own = roleOf(element) ?? '';
  return own === role || (Object.hasOwn(ALSO, role) && ALSO[role]?.includes(own) === true);
}

/** No other tag implies a role. */
const MAY_HAVE_ROLE = ':not(div, span, slot, path), [role], [contenteditable]';

/** Seen or not. A grid is given whole, where its role is on an inner part. */
export function elementsWithRole(roots: Element[], role: string): Element[] {
  const all = roots.flatMap((root) =>
    once(elementsWithRole, root, () => matching([root], `${MAY_HAVE_ROLE}, ${selectorFor('dialog')}`)),
  );
  const found = all.filter((element) => hasRole(element, role));
  const isGrid = role === 'grid' || role === 'table';
  return [
    ...new Set(
      isGrid
        ? found.map(
            (element) => closestWith(element, 'virtualGrid') ?? splitTableOf(element)?.whole ?? element,
          )
        : found,
    ),
  ];
}
