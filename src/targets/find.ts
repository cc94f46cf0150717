/** From a target to the element that it means. */

import { Covers } from '../page/covers.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { closestWith } from '../page/traits.js';
import { describeHidden } from '../page/visibility.js';
import { namesContent, namesRow, type Target, wordsOf } from '../protocol/target.js';
import { asControl, type Control, controlsIn } from './controls.js';
import { everyMatch } from './every-match.js';
import { controlNames } from './names.js';
import { noOwnControl } from './own-controls.js';
import { noteOnLength } from './sweeping.js';
import { explainNoMatch, matchText } from './text-search.js';
import { scopeOf, search, tooFew } from './views.js';

export interface Found extends Control {
  /** How many matched when the target did not say which. */
  matchCount?: number;
}

const foundOutsideGrids = new Set<string>();

/** Whether a step has found this text on this page, and not in a grid. */
export const wasFoundOutsideGrids = (text: string): boolean => foundOutsideGrids.has(text);

export async function findByText(
  target: Target,
  forAction: boolean,
  operation: Operation,
): Promise<Found | Miss> {
  const scope = scopeOf(target, operation);
  if (scope instanceof Miss) return scope;
  const searched = new Set<Element>();
  // A row's cells are gone once the grid scrolls on, so their names are noted on the way.
  const names: string[] = [];
  const { nth } = scope;
  let most = 0;
  let countedIn: Element[] | undefined;
  const look = (roots: Element[]): Found | Miss | undefined => {
    for (const root of roots) searched.add(root);
    if (namesRow(target)) names.push(...controlNames(roots));
    const matches = matchText(roots, target, forAction);
    const match = matches[nth ?? 0];
    most = Math.max(most, matches.length);
    if (nth !== undefined && !namesRow(target) && matches.some(isInWindowed)) countedIn = roots;
    if (match && !isInWindowed(match)) foundOutsideGrids.add(target.text ?? target.containing ?? '');
    if (match) return { ...match, matchCount: nth === undefined ? matches.length : undefined };
    // The first layer that has a match wins, even when it has too few.
    return most > 0 && (target.blockId === undefined || countedIn) ? tooFew(most, nth ?? 0) : undefined;
  };
  const { text, containing } = wordsOf(target);
  const found = await search(
    scope.views({ text: text ?? containing, isPageWide: target.blockId === undefined }),
    look,
    (match) => (match instanceof Miss ? undefined : match.surface),
  );
  if (countedIn) return nthAlong(countedIn, target, forAction, operation);
  if (found) return found;
  if (most > 0) return tooFew(most, nth ?? 0);
  if (target.control !== undefined) return noOwnControl(target);
  const roots = [...searched];
  return new Miss(
    () => explainNoMatch(roots, [...names, ...controlNames(roots)], target, forAction) + noteOnLength(roots),
  );
}

const isInWindowed = ({ surface }: Control): boolean =>
  closestWith(surface, 'virtualGrid', 'virtualList') !== null;

/** Rows that are not rendered count too. */
async function nthAlong(
  roots: Element[],
  target: Target,
  forAction: boolean,
  operation: Operation,
): Promise<Found | Miss> {
  let passed = 0;
  for await (const match of everyMatch(roots, () => matchText(roots, target, forAction), operation))
    if (passed++ === target.nth) return match;
  return tooFew(passed, target.nth ?? 0);
}

/** The elements of a block, row or cell, as far as one view shows them; or the match of `text` or `containing`. */
export async function findRoots(
  target: Target,
  operation: Operation,
): Promise<{ roots: Element[]; nth?: number } | Miss> {
  if (namesContent(target)) {
    const found = await findByText(target, false, operation);
    return found instanceof Miss ? found : { roots: [found.surface] };
  }
  const scope = scopeOf(target, operation);
  if (scope instanceof Miss) return scope;
  const found = await search(scope.views(), (roots) => ({ roots, nth: scope.nth }));
  return found ?? new Miss(() => 'it is not in the page');
}

export async function findVisible(target: Target, operation: Operation): Promise<Element[] | Miss> {
  const found = await findRoots(target, operation);
  if (found instanceof Miss) return found;
  if (found.nth) return tooFew(1, found.nth);
  return !namesContent(target) && new Covers().hideAll(found.roots)
    ? new Miss(() => describeHidden('covered'))
    : found.roots;
}

export async function findControl(target: Target, operation: Operation): Promise<Found | Miss> {
  if (namesContent(target)) return findByText(target, true, operation);
  const found = await findRoots(target, operation);
  if (found instanceof Miss) return found;
  const { roots, nth = 0 } = found;
  let passed = 0;
  // An input's open popup may lie inside its block, and before it.
  for (const control of controlsIn(roots))
    if (!closestWith(control.element, 'inputPopup') && passed++ === nth) return control;
  const [root] = roots;
  return root && nth === 0 ? asControl(root) : tooFew(passed, nth, 'visible control', 'visible controls');
}
