/** From an element back to a target that means it and nothing else, in the words that a person would choose. */

import { containsInAnyCase } from '../base/text/matching.js';
import { closest, contains, parentOf, selfAndAncestors } from '../page/dom.js';
import { withFrozenPage } from '../page/frozen.js';
import { Miss } from '../page/miss.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, INPUTS, selectorFor } from '../page/traits.js';
import { isContainerRole, ROLES } from '../protocol/roles.js';
import { formatTarget, namesContent, namesPlace, type Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import type { Control } from './controls.js';
import { shownOf } from './controls.js';
import { blocksAround } from './dialog-owner.js';
import type { Grid } from './grid.js';
import { gridIn } from './grids.js';
import { bestLabels } from './labels.js';
import { layers } from './layers.js';
import { matchText } from './matches.js';
import { hasWords, textOf } from './names.js';
import { byLayer, findPlace, isOnlyBlock } from './places.js';
import { roleOf } from './roles.js';
import { windowedIn } from './sweeping.js';
import { allControls, elementsWithText } from './text-search.js';

const LONGEST_WORDS = 80;
const MOST_ANCHOR_LEVELS = 6;
const ANCHORS_A_LEVEL = 3;

const IN_LIST = /\.\d+(\.|$)/;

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
  if (!hasTrait(control.element, 'control') && byText[0]) return [...byText, { containing: byText[0].text }];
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
function* candidatesFor(control: Control, blockId: string | undefined): Generator<Target> {
  const { element } = control;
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

/** Where an element is in a grid. */
interface GridPlace {
  place: Target;
  grid: Grid;
  index: number;
  column?: string;
}

function gridPlaceOf(element: Element): GridPlace | undefined {
  if (!closestWith(element, 'row')) return undefined;
  const blockId = blocksAround(element)[0];
  const place = blockId === undefined ? { role: 'grid' } : { blockId };
  const found = findPlace(place);
  const grid = found instanceof Miss ? undefined : gridIn(found.flat());
  const index = grid?.rowOf(element);
  const cell = closestWith(element, 'cell');
  return grid && index !== undefined
    ? { place, grid, index, column: cell ? widgetPart(cell, 'column')?.id : undefined }
    : undefined;
}

const isAloneInCell = ({ element }: Control): boolean =>
  allControls([closestWith(element, 'cell') ?? element]).every((each) => each.element === element);

/** By its row and column. In a grid that renders only some rows, `nth` would have to scroll through them all. */
function targetInRow(control: Control): Target | undefined {
  const { element } = control;
  const at = gridPlaceOf(element);
  if (!at) return undefined;
  const { place, index, column } = at;
  for (const name of (hasTrait(element, 'control') && !element.matches(selectorFor(...INPUTS))) || !column
    ? namesFor(control)
    : []) {
    const [first, second] = matchText([closestWith(element, 'row') as Element], name, true);
    if (!second && first?.element === element) return { ...place, row: index, ...name };
  }
  return column && isAloneInCell(control) ? { ...place, row: index, column } : undefined;
}

/** By its column, and a text that no other row has, whether rendered or not. */
function targetByRowText(control: Control): Target | undefined {
  const at = gridPlaceOf(control.element);
  // Where columns only have numbers, `near` reads better.
  if (!at?.column || /^\d+$/.test(at.column) || !isAloneInCell(control)) return undefined;
  const { place, grid, index, column } = at;
  const texts = elementsWithText([grid.element], (shown) => /[\p{L}\p{N}]/u.test(shown)).map((holder) => ({
    row: grid.rowOf(holder),
    text: renderedText(holder).source,
  }));
  const [windowed] = windowedIn([grid.element]);
  const isOnlyHere = (text: string): boolean =>
    texts.every((other) => other.row === index || !containsInAnyCase(other.text, text)) &&
    (windowed?.likelyRows(text) ?? []).every((row) => row === index);
  const own = texts.find(({ row, text }) => row === index && isShort(text) && isOnlyHere(text));
  return own && { ...place, containing: own.text, column };
}

/** For a journey that is to last. `byContent` outlives a new order of rows, and `byPlace` new rows. Either may be missing. */
export function lastingTargets(control: Control): { byContent?: Target; byPlace?: Target } {
  return withFrozenPage(() => {
    const blockId = blocksAround(control.element)[0];
    const isInList = blockId !== undefined && IN_LIST.test(blockId);
    const isPlainCell =
      !hasTrait(control.element, 'control') && closestWith(control.element, 'cell') !== null;
    const byContent =
      targetByRowText(control) ?? firstThatMeans(control, isInList || isPlainCell ? undefined : blockId);
    const byPlace = isInList || !byContent ? targetForControl(control) : undefined;
    return { byContent, byPlace: targetInRow(control) ?? byPlace };
  });
}

function firstThatMeans(control: Control, blockId: string | undefined): Target | undefined {
  for (const target of candidatesFor(control, blockId)) {
    const [first, second] = matchesNow(target);
    if (first?.element === control.element && !second) return target;
  }
  return undefined;
}

export function targetForControl(control: Control): Target | undefined {
  return withFrozenPage(() => {
    const isIt = ({ element }: Control): boolean => element === control.element;
    const named = firstThatMeans(control, blocksAround(control.element)[0]) ?? targetInRow(control);
    if (named) return named;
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
