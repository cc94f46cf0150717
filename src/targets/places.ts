/** Where a target says to search: a block, a container's role, a selector or a named group. */

import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { contains, matching, parentOf, queryFirst, selfAndAncestors } from '../page/dom.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { selectorFor } from '../page/traits.js';
import { showsSomething } from '../page/visibility.js';
import { isContainerRole } from '../protocol/roles.js';
import { contentOf, namesContent, namesRow, placeOf, type Target } from '../protocol/target.js';
import { findBlock, isEmptyBlock, type Roots } from './blocks.js';
import { gridIn } from './grids.js';
import { groupNames, groupsLabelled } from './label-search.js';
import { layers } from './layers.js';
import { nearestTo } from './near.js';
import { elementsWithRole, roleOf } from './roles.js';

export function isOnlyBlock(target: Target): boolean {
  const { role, css, label } = placeOf(target);
  return (role ?? css ?? label) === undefined;
}

export const asSurface = (element: Element): { element: Element; surface: Element } => ({
  element,
  surface: element,
});

export function matchingCss(roots: Element[], css: string): Element[] {
  try {
    return matching(roots, css);
  } catch {
    throw new Unanswerable(() => `the browser does not take ${quote(css)} for a CSS selector`);
  }
}

/** Those of the front layer first. One that lies inside another is left to that one. */
export function byLayer(elements: Element[]): Element[][] {
  const all = new Set(elements);
  const outermost = elements.filter(
    (element) => ![...selfAndAncestors(parentOf(element))].some((around) => all.has(around)),
  );
  const stack = layers();
  const layerOf = (element: Element): number =>
    stack.findIndex((roots) => roots.some((root) => contains(root, element)));
  return stack
    .map((_, index) => outermost.filter((element) => layerOf(element) === index))
    .filter((layer) => layer.length > 0);
}

/** With rows, a `label` is the grid's name if a grid has it, and otherwise that of a control in the row. */
export function labelNamesGrid(target: Target): boolean {
  const { label } = contentOf(target);
  if (label === undefined || !namesRow(target)) return false;
  const places = findPlace({ ...target, label: undefined });
  return (
    !(places instanceof Miss) && groupsLabelled(places.flat(), label).some(({ element }) => gridIn([element]))
  );
}

const isDisplayed = (element: Element): boolean =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** Each appearance of the place. With `mayBeEmpty`, also those that are displayed and have nothing in them. */
export function findPlace(target: Target, { mayBeEmpty = false } = {}): Roots[] | Miss {
  const { blockId, role, css, label = labelNamesGrid(target) ? target.label : undefined } = placeOf(target);
  const block = blockId === undefined ? [layers().at(-1) ?? []] : findBlock(blockId);
  const near = !namesContent(target) || namesRow(target) ? target.near : undefined;
  if (block instanceof Miss || (role ?? css ?? label ?? near) === undefined) return block;
  const page = block.flat();
  const shows = mayBeEmpty ? isDisplayed : showsSomething;
  let found = page;
  if (role !== undefined) found = elementsWithRole(found, role).filter(shows);
  if (css !== undefined) found = matchingCss(found, css).filter(shows);
  if (label !== undefined) found = groupsLabelled(found, label, shows).map(({ element }) => element);
  if (near !== undefined && found.length > 0) {
    const around = (role ?? css ?? label) === undefined ? (layers().at(-1) ?? []) : page;
    found = nearestTo(found.map(asSurface), near, around).map(({ element }) => element);
    if (found.length === 0) return new Miss(() => `none is in the row or card of ${quote(near)}`);
  }
  if (found.length > 0) return found.map((element) => [element]);
  return new Miss(() => {
    const roles = matching(page, '*')
      .filter((element) => isContainerRole(roleOf(element)) && showsSomething(element))
      .map((element) => roleOf(element) ?? '');
    const others =
      label !== undefined
        ? suggest(label, groupNames(page), 'Named groups')
        : role !== undefined && !roles.includes(role)
          ? suggest(role, roles, 'The containers here')
          : '';
    return `no such ${role ?? 'element'} is visible.${others}`;
  });
}

/** Displayed, with nothing to show. */
export function isEmptyPlace(target: Target): boolean {
  const { label, ...others } = contentOf(target);
  if (Object.values(others).some((key) => key !== undefined)) return false;
  if (isOnlyBlock(target) && label === undefined) return isEmptyBlock(target.blockId ?? '');
  const found = findPlace(target, { mayBeEmpty: true });
  const roots = found instanceof Miss ? [] : found.flat();
  const places =
    label === undefined ? roots : groupsLabelled(roots, label, isDisplayed).map(({ element }) => element);
  return (
    places.length > 0 &&
    places.every((element) => !element.textContent?.trim() && !queryFirst(selectorFor('picture'), element))
  );
}
