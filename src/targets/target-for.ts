/** From an element back to a target that means it and nothing else, in the words that a person would choose. */

import { closest, contains, parentOf, selfAndAncestors } from '../page/dom.js';
import { withFrozenPage } from '../page/frozen.js';
import { Miss } from '../page/miss.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, INPUTS, selectorFor } from '../page/traits.js';
import { isContainerRole, ROLES } from '../protocol/roles.js';
import { formatTarget, namesContent, namesPlace, type Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import type { Control } from './controls.js';
import { shownOf } from './controls.js';
import { blocksAround } from './dialog-owner.js';
import { gridIn } from './grids.js';
import { bestLabels } from './labels.js';
import { layers } from './layers.js';
import { matchText } from './matches.js';
import { hasWords, textOf } from './names.js';
import { byLayer, findPlace, isOnlyBlock } from './places.js';
import { roleOf } from './roles.js';
import { allControls, elementsWithText } from './text-search.js';

const LONGEST_WORDS = 80;
const MOST_ANCHOR_LEVELS = 6;
const ANCHORS_A_LEVEL = 3;

const isShort = (words: string | undefined): words is string => !!words && words.length <= LONGEST_WORDS;

/** What an action would find now, with no scrolling: the matches of the first layer that has any. */
export function matchesNow(target: Target): Control[] {
  const place = namesPlace(target) ? findPlace(target) : undefined;
  if (place instanceof Miss) return [];
  const groups = !place ? layers() : isOnlyBlock(target) ? [place.flat()] : byLayer(place.flat());
  for (const roots of groups) {
    const matches = namesContent(target) ? matchText(roots, target, true) : allControls(roots);
    if (matches.length > 0) return matches;
  }
  return [];
}

function namesFor(control: Control): Target[] {
  const words = textOf(control);
  const byText = hasWords(words) && isShort(words.source) ? [{ text: words.source }] : [];
  const byLabel = bestLabels(control)
    .filter(isShort)
    .map((label) => ({ label }));
  // What an input shows is its value, which changes.
  return control.element.matches(selectorFor(...INPUTS)) ? byLabel : [...byText, ...byLabel.slice(0, 1)];
}

/** Texts around it that are not its own, nearest first. */
function anchorsFor({ surface }: Control): string[] {
  const anchors = new Set<string>();
  for (const around of [...selfAndAncestors(parentOf(surface))].slice(0, MOST_ANCHOR_LEVELS)) {
    const texts = elementsWithText([around], (shown) => /[\p{L}\p{N}]/u.test(shown))
      .filter(
        (holder) =>
          !contains(surface, holder) &&
          !contains(holder, surface) &&
          !closest(holder, 'button, [role=button]'),
      )
      .slice(0, ANCHORS_A_LEVEL)
      .map((holder) => renderedText(holder).source);
    // Names tell rows apart for longer than numbers do.
    for (const text of texts
      .filter(isShort)
      .sort((a, b) => Number(/\p{L}/u.test(b)) - Number(/\p{L}/u.test(a))))
      anchors.add(text);
  }
  return [...anchors];
}

/** The plainest first. */
function* candidatesFor(control: Control): Generator<Target> {
  const { element } = control;
  const blockId = blocksAround(element)[0];
  const own = roleOf(element);
  const role = own && ROLES.includes(own) && !isContainerRole(own) ? own : undefined;
  const names = namesFor(control);
  const containers = [...selfAndAncestors(parentOf(element))].map(roleOf).filter(isContainerRole);
  if (blockId !== undefined) yield { blockId };
  for (const name of names) {
    yield name;
    if (blockId !== undefined) yield { blockId, ...name };
    if (role) yield { ...name, role };
  }
  const [name = role ? { role } : undefined] = names;
  if (!name) return;
  const isInItem =
    closest(element, 'tr, li, [role=row], [role=listitem]') !== null && !closest(element, 'nav');
  const inContainers =
    names.length > 0 ? containers.map((container) => ({ role: container, ...name })) : [name];
  if (!isInItem || names.length === 0) yield* inContainers;
  for (const near of anchorsFor(control)) yield { ...name, near };
  if (isInItem) yield* inContainers;
}

/** For the control that an element is, or is a part of. Undefined when it cannot be seen. */
export function targetFor(element: Element): Target | undefined {
  const [control] = shownOf([closestWith(element, 'control') ?? element]);
  return control && targetForControl(control);
}

/** By its row and column. In a grid that renders only some rows, `nth` would have to scroll through them all. */
function targetInRow(control: Control): Target | undefined {
  const { element } = control;
  const [row, cell] = [closestWith(element, 'row'), closestWith(element, 'cell')];
  const blockId = blocksAround(element)[0];
  const place = blockId === undefined ? { role: 'grid' } : { blockId };
  const found = findPlace(place);
  const grid = found instanceof Miss ? undefined : gridIn(found.flat());
  const index = grid?.rowOf(element);
  if (!row || index === undefined) return undefined;
  for (const name of namesFor(control)) {
    const [first, second] = matchText([row], name, true);
    if (!second && first?.element === element) return { ...place, row: index, ...name };
  }
  const column = cell && widgetPart(cell, 'column')?.id;
  return cell && column && allControls([cell]).length === 1 ? { ...place, row: index, column } : undefined;
}

function targetForControl(control: Control): Target | undefined {
  return withFrozenPage(() => {
    const isIt = ({ element }: Control): boolean => element === control.element;
    for (const target of candidatesFor(control)) {
      const [first, second] = matchesNow(target);
      if (first && !second && isIt(first)) return target;
    }
    const inRow = targetInRow(control);
    if (inRow) return inRow;
    const role = roleOf(control.element);
    const counted = [
      ...namesFor(control),
      ...(role && ROLES.includes(role) && !isContainerRole(role) ? [{ role }] : []),
      { css: CSS.escape(control.element.localName) },
    ];
    for (const target of counted) {
      const nth = matchesNow(target).findIndex(isIt);
      if (nth >= 0) return { ...target, nth };
    }
    return undefined;
  });
}

export const targetsOf = (controls: Control[]): string[] =>
  withFrozenPage(() =>
    controls.map(targetForControl).flatMap((target) => (target ? formatTarget(target) : [])),
  );
