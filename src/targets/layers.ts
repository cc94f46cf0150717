/** The page as a stack: open popups, then dialogs, then everything else. */

import { quote } from '../base/text/wording.js';
import { byId, contains, elementAt, pageBody, queryAll, queryFirst, selfAndAncestors } from '../page/dom.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { isShown, showsSomething } from '../page/visibility.js';

const navigationBars = new WeakSet<Element>();
let rememberedAt: string | undefined;

/** A menu that is there before anybody has done anything on the page is part of it. */
export function rememberNavigationBars(): void {
  if (rememberedAt === location.pathname) return;
  rememberedAt = location.pathname;
  for (const menu of queryAll(selectorFor('menu'))) if (isShown(menu)) navigationBars.add(menu);
}

function hasOpenOwner(popup: Element): boolean {
  if (popup.id === '') return false;
  const id = CSS.escape(popup.id);
  return queryFirst(`[aria-expanded=true]:is([aria-controls~="${id}"], [aria-owns~="${id}"])`) !== null;
}

export const isPositionedApart = (element: Element): boolean =>
  ['absolute', 'fixed'].includes(getComputedStyle(element).position);

/** The innermost box around the element that floats free of `anchor`. */
export function floatingAround(element: Element, anchor: Element): Element | undefined {
  return [...selfAndAncestors(element)].find((node) => !contains(node, anchor) && isPositionedApart(node));
}

function floats(menu: Element): boolean {
  for (const node of [...selfAndAncestors(menu)].slice(0, 3)) {
    if (hasTrait(node, 'dialog')) return false;
    if (isPositionedApart(node)) return true;
  }
  return false;
}

function isOnTop(element: Element): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const x = (Math.max(left, 0) + Math.min(right, innerWidth)) / 2;
  const y = (Math.max(top, 0) + Math.min(bottom, innerHeight)) / 2;
  return contains(element, elementAt({ x, y }));
}

function isPopupMenu(menu: Element): boolean {
  if (closestWith(menu, 'popup', 'menuBar') || !floats(menu) || !isShown(menu)) return false;
  return hasOpenOwner(menu) || (rememberedAt !== undefined && !navigationBars.has(menu) && isOnTop(menu));
}

export function openPopups(): Element[] {
  return [
    ...queryAll(selectorFor('popup')).filter(isShown),
    ...queryAll(selectorFor('menu')).filter(isPopupMenu),
  ];
}

function stackingLevel(element: Element): number {
  if (element.matches(':modal')) return Number.MAX_SAFE_INTEGER;
  let level = 0;
  for (const node of selfAndAncestors(element))
    level = Number.parseInt(getComputedStyle(node).zIndex, 10) || level;
  return level;
}

/** Front-most first. */
export function openDialogs(): Element[] {
  const open = queryAll(selectorFor('dialog')).filter(
    (dialog) => !closestWith(dialog, 'popup') && showsSomething(dialog),
  );
  if (open.length < 2) return open;
  const ranked = open.reverse().map((dialog) => ({
    dialog,
    level: stackingLevel(dialog),
    inert: Number(dialog.matches(':modal') && !isOnTop(dialog)),
  }));
  return ranked.sort((a, b) => b.level - a.level || a.inert - b.inert).map(({ dialog }) => dialog);
}

/** Each layer's roots, front-most first. */
export function layers(): Element[][] {
  const [popups, body] = [openPopups(), pageBody()];
  return [
    ...(popups.length > 0 ? [popups] : []),
    ...openDialogs().map((dialog) => [dialog]),
    ...(body ? [[body]] : []),
  ];
}

export function describeDialog(dialog: Element): string {
  const heading =
    byId(dialog.getAttribute('aria-labelledby') ?? '', dialog) ??
    queryFirst(selectorFor('dialogTitle'), dialog);
  const title = (heading && renderedText(heading).styled) || dialog.getAttribute('aria-label');
  return `the open dialog ${quote(title || renderedText(dialog).styled, 60)}`;
}
