/** From a target to the element that it means. */

import { Covers } from '../page/covers.js';
import { contains } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { closestWith } from '../page/traits.js';
import { describeHidden } from '../page/visibility.js';
import { contentOf, namesContent, namesPlace, namesRow, type Target, wordsOf } from '../protocol/target.js';
import { blockIdOf } from './block-ids.js';
import { asControl, type Control, controlsIn } from './controls.js';
import { everyMatch } from './every-match.js';
import { describeTie, explainMiss } from './explain-match.js';
import { matchText } from './matches.js';
import { controlNames } from './names.js';
import { noOwnControl } from './own-controls.js';
import { findPlace, labelNamesGrid } from './places.js';
import { noteOnLength } from './sweeping.js';
import { scopeOf, search, tooFew } from './views.js';
import { isInWindowed } from './virtual/structure.js';

export interface Found extends Control {
  /** All that matched, when the target did not say which. */
  tied?: Control[];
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
    if (
      nth !== undefined &&
      !namesRow(target) &&
      matches.slice(0, nth + 1).some(({ surface }) => isInWindowed(surface))
    )
      countedIn = roots;
    if (match && !isInWindowed(match.surface))
      foundOutsideGrids.add(target.text ?? target.containing ?? target.label ?? '');
    if (match) return { ...match, tied: nth === undefined ? matches : undefined };
    // The first layer that has a match wins, even when it has too few.
    return most > 0 && (target.blockId === undefined || countedIn) ? tooFew(most, nth ?? 0) : undefined;
  };
  const { text, containing } = wordsOf(target);
  const found = await search(
    scope.views({ text: target.near ?? text ?? containing ?? target.label, isPageWide: !namesPlace(target) }),
    look,
    (match) => (match instanceof Miss ? undefined : match.surface),
  );
  if (countedIn) return nthAlong(countedIn, target, forAction, operation);
  if (found) return found;
  if (most > 0) return tooFew(most, nth ?? 0);
  if (target.control !== undefined) return noOwnControl(target);
  const roots = [...searched];
  return new Miss(
    () => explainMiss(roots, [...names, ...controlNames(roots)], target, forAction) + noteOnLength(roots),
  );
}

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

export const picksElement = (target: Target): boolean => namesContent(target) && !labelNamesGrid(target);

/** A field or a check that is named as a person would, and fits several, may be about another than was meant. */
export function noticeTie(target: Target, { tied = [] }: Found, operation: Operation): void {
  const { label, role, css } = contentOf(target);
  if (tied.length > 1 && (label ?? role ?? css ?? target.near) !== undefined)
    operation.notice({ kind: 'ambiguous-target', message: describeTie(target, tied) });
}

/** The elements of a block, row or cell, as far as one view shows them; or the one match. Unless `isStrict`, any match will do. */
export async function findRoots(
  target: Target,
  operation: Operation,
  { isStrict = true } = {},
): Promise<{ roots: Element[]; nth?: number } | Miss> {
  if (picksElement(target)) {
    const found = await findByText(target, false, operation);
    if (found instanceof Miss) return found;
    if (isStrict) noticeTie(target, found, operation);
    const { element, surface } = found;
    // A widget's real input may lie beside what is seen of it.
    return {
      roots: contains(surface, element) || contains(element, surface) ? [surface] : [surface, element],
    };
  }
  const scope = scopeOf(target, operation);
  if (scope instanceof Miss) return scope;
  const found = await search(scope.views(), (roots) => ({ roots, nth: scope.nth }));
  return found ?? new Miss(() => 'it is not in the page');
}

/** For reading: each match of a label, role or selector. A text that is the target means its first match. */
export async function findEach(target: Target, operation: Operation): Promise<Element[][] | Miss> {
  const { label, role, css } = contentOf(target);
  if (!picksElement(target) || (label ?? role ?? css) === undefined) {
    const roots = await findVisible(target, operation);
    return roots instanceof Miss ? roots : [roots];
  }
  const found = await findByText(target, false, operation);
  if (found instanceof Miss) return found;
  if ((label ?? target.near) !== undefined) noticeTie(target, found, operation);
  // What must not be there may be behind a dialog too.
  const place = operation.sweeps === 'all' && found.tied && !namesRow(target) ? findPlace(target) : [];
  const behind = place instanceof Miss ? [] : matchText(place.flat(), target, false);
  return [...new Set([...(found.tied ?? [found]), ...behind].map(({ surface }) => surface))].map(
    (surface) => [surface],
  );
}

export async function findVisible(target: Target, operation: Operation): Promise<Element[] | Miss> {
  const found = await findRoots(target, operation, { isStrict: false });
  if (found instanceof Miss) return found;
  if (found.nth) return tooFew(1, found.nth);
  return !namesContent(target) && new Covers().hideAll(found.roots)
    ? new Miss(() => describeHidden('covered'))
    : found.roots;
}

export async function findControl(target: Target, operation: Operation): Promise<Found | Miss> {
  if (picksElement(target)) {
    const match = await findByText(target, true, operation);
    // A block that is known by its title is clicked as one that is known by its id.
    const [inner] =
      match instanceof Miss || !match.isGroup || blockIdOf(match.element) === undefined
        ? []
        : controlsIn([match.element]);
    return inner ?? match;
  }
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
