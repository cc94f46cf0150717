/** The target key `label`: what a person calls a control. */

import { computeAccessibleName } from 'dom-accessibility-api';
import { normalise, sameText } from '../base/text/matching.js';
import {
  byId,
  childNodesOf,
  childrenOf,
  closest,
  contains,
  isElement,
  isTag,
  isText,
  labelledControl,
  labelsOf,
  matching,
  parentOf,
  queryAll,
  queryFirst,
  selfAndAncestors,
} from '../page/dom.js';
import { once } from '../page/frozen.js';
import { Miss } from '../page/miss.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, INPUTS, selectorFor } from '../page/traits.js';
import { isShown, showsSomething } from '../page/visibility.js';
import { blockModel } from './block-model.js';
import { findBlock } from './blocks.js';
import { type Control, controlsIn, withoutParts } from './controls.js';
import { accessibleNames, hasWords, ownLabels, textOf } from './names.js';

const TOOLTIPS = [
  'placeholder',
  'aria-placeholder',
  'data-placeholder',
  'title',
  'data-tooltip',
  'data-tip',
  'data-original-title',
  'data-bs-title',
  'data-bs-original-title',
];
const NAMING = ['aria-label', 'alt', 'value', 'label', 'title', 'placeholder'];
const FEW_CONTROLS = 300;
const NAMED =
  '[aria-label], [aria-labelledby], fieldset, table, figure, output, progress, meter, img[alt], iframe[title], dd';
const ICON_CLASS = /^(?:fa|bi|lucide|icon|glyphicon|mdi|ti|ri|pi)-(?!solid$|regular$|fw$|lg$|\dx$)(.+)$/;
const LONGEST_CAPTION = 80;
const MOST_CAPTION_LEVELS = 5;

/** Without the marks that say "required" or "goes on". */
export const bare = (name: string): string => normalise(name).replace(/^\*\s*|[\s*:：]+$/g, '');

const isInput = (element: Element): boolean => element.matches(selectorFor(...INPUTS));

const referenced = (element: Element, attribute: string): Element[] =>
  (element.getAttribute(attribute) ?? '').split(/\s+/).flatMap((id) => (id && byId(id, element)) || []);

/** A label's words, and those of its first line alone, without the control that it may wrap. */
function wordsOfLabel(label: Element): string[] {
  const holdsInput = (node: Node): boolean =>
    isElement(node) && (isInput(node) || queryAll('*', node).some(isInput));
  const pieces = [...childNodesOf(label)]
    .filter((node) => !holdsInput(node))
    .map((node) => (isElement(node) ? renderedText(node).source : (node.textContent ?? '')));
  const { source, styled } = renderedText(label);
  return [source, styled, pieces.join(' '), pieces.find((piece) => bare(piece) !== '') ?? ''];
}

function ownNames({ element }: Control): string[] {
  const labels = [
    ...referenced(element, 'aria-labelledby').filter((each) => !contains(element, each)),
    ...ownLabels(element),
  ];
  // A dialog hides the page behind it from screen readers, and a widget its real input.
  const name = computeAccessibleName(element, {
    hidden: closest(element, '[aria-hidden=true]') !== null || !element.checkVisibility(),
  });
  const isBorrowed = ownLabels(element).length < labelsOf(element).length;
  const isHint =
    TOOLTIPS.some((hint) => element.getAttribute(hint) === name) &&
    element.getAttribute('aria-label') !== name;
  // A dropdown's name may run on with its value, so its label comes first.
  const words = labels.flatMap(wordsOfLabel);
  const own = isBorrowed || isHint ? [] : [name];
  return hasTrait(element, 'dropdown')
    ? [...labels.flatMap((label) => wordsOfLabel(label).slice(2, 3)), ...own, ...words]
    : [...own, ...words];
}

function hints({ element, surface }: Control): string[] {
  const tips = referenced(element, 'aria-describedby').filter(
    (each) => hasTrait(each, 'tooltip') || /placeholder/i.test(each.id),
  );
  const parent = parentOf(surface);
  const holders = [element, surface, ...(parent && childrenOf(parent).length === 1 ? [parent] : [])];
  return [
    ...holders.flatMap((holder) => TOOLTIPS.map((hint) => holder.getAttribute(hint) ?? '')),
    ...queryAll('[data-placeholder]', element).map((each) => each.getAttribute('data-placeholder') ?? ''),
    ...tips.map((tip) => tip.textContent ?? ''),
    ...(isInput(element) || hasWords(textOf({ element, surface }))
      ? []
      : accessibleNames({ element, surface })),
  ];
}

/** The words just before a field, or just after a box that is ticked. No other field lies between. */
function captionOf({ element, surface }: Control): string[] {
  const sides = hasTrait(element, 'tick') ? [1, -1] : [-1];
  for (const node of [...selfAndAncestors(surface)].slice(0, MOST_CAPTION_LEVELS)) {
    const parent = parentOf(node);
    const siblings = parent ? once(captionOf, parent, () => [...childNodesOf(parent)]) : [];
    for (const side of sides) {
      for (let at = siblings.indexOf(node) + side; siblings[at]; at += side) {
        const sibling = siblings[at] as Node;
        if (
          isElement(sibling) &&
          [...controlsIn([sibling])].some((each) => each.element !== element && isInput(each.element))
        )
          return [];
        if (
          isElement(sibling) &&
          labelledControl(sibling) &&
          labelledControl(sibling) !== element &&
          isShown(labelledControl(sibling) as Element)
        )
          return [];
        const text = isElement(sibling)
          ? renderedText(sibling)
          : { source: isText(sibling) ? sibling.data : '', styled: '' };
        if (hasWords(text))
          return normalise(text.source).length > LONGEST_CAPTION ? [] : [text.source, text.styled];
      }
    }
  }
  return [];
}

/** What an icon is called by its font or library, such as "trash". */
function iconNames({ surface }: Control): string[] {
  return matching([surface], 'i, svg, span, use').flatMap((icon) => [
    ...[...icon.classList].map((name) => ICON_CLASS.exec(name)?.[1] ?? ''),
    icon.getAttribute('data-icon') ?? '',
    /^(.+)Icon$/.exec(icon.getAttribute('data-testid') ?? '')?.[1] ?? '',
    isTag(icon, 'span') || isTag(icon, 'i')
      ? ''
      : (/#(?:icon-)?(.+)$/.exec(icon.getAttribute('href') ?? '')?.[1] ?? ''),
  ]);
}

function standIns(control: Control): string[] {
  const { element } = control;
  const shown = hasTrait(element, 'dropdown') && !isTag(element, 'select') ? [textOf(control).source] : [];
  return isInput(element) ? [...captionOf(control), ...shown] : iconNames(control);
}

/** As controls where they are ones, since a widget hides its real input. */
export function shownOf(elements: Element[]): Control[] {
  const shown = (element: Element): Control | undefined => {
    if (!hasTrait(element, 'control'))
      return showsSomething(element) ? { element, surface: element } : undefined;
    for (const control of controlsIn([element])) return control.element === element ? control : undefined;
    return undefined;
  };
  return elements.flatMap((element) => once(shownOf, element, () => shown(element)) ?? []);
}

const cleaned = (names: string[]): string[] => [...new Set(names.map(bare).filter(Boolean))];

/** Its names, then its hints, then what stands for a name that it lacks. */
export function labelTiers(control: Control): string[][] {
  return once(labelTiers, control.element, () => {
    const [names, tips] = [cleaned(ownNames(control)), cleaned(hints(control))];
    const last = names.some((name) => hasWords({ source: name, styled: name })) ? [] : standIns(control);
    return [names, tips, cleaned(last)];
  });
}

/** The names to call it by, best first. A label that goes on with a hint is best known by its start. */
export function bestLabels(control: Control): string[] {
  const best = labelTiers(control).flatMap(([whole = '', ...others]) => [
    ...others.filter((name) => whole.startsWith(name)).slice(-1),
    whole,
  ]);
  return best.filter((name) => hasWords({ source: name, styled: name }));
}

function nameOfGroup(element: Element): string {
  const term =
    element.localName === 'dd'
      ? childrenOf(parentOf(element) as Element).findLast(
          (each) =>
            each.localName === 'dt' &&
            (each.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING) > 0,
        )
      : undefined;
  const [first] = childrenOf(element);
  const heading = term ?? (first?.matches('legend, caption, figcaption') ? first : undefined);
  const title = hasTrait(element, 'dialog') ? queryFirst(selectorFor('dialogTitle'), element) : null;
  return once(nameOfGroup, element, () =>
    bare(
      computeAccessibleName(element) ||
        element.getAttribute('aria-label') ||
        ((heading ?? title) && renderedText((heading ?? title) as Element).source) ||
        '',
    ),
  );
}

/** A name is costly to work out. Only what has a word of it somewhere near can have it. */
function mayBeNamed(label: string): (element: Element) => boolean {
  const words = label
    .toLowerCase()
    .split(/[^a-z0-9]+/)
    .filter(Boolean);
  const rawText = (element: Element): string =>
    once(mayBeNamed, element, () => {
      const all = childrenOf(element).length > 0 ? matching([element], '*') : [element];
      const slotted = all.flatMap((each) => (isTag(each, 'slot') ? each.assignedNodes() : []));
      const attributes = all.flatMap((each) => NAMING.map((name) => each.getAttribute(name) ?? ''));
      return [element, ...slotted]
        .map(({ textContent }) => textContent)
        .concat(attributes)
        .join(' ')
        .toLowerCase();
    });
  const holds = (...elements: Element[]): boolean => {
    const text = elements.map(rawText).join(' ');
    return words.every((word) => text.includes(word));
  };
  const labels = queryAll<HTMLLabelElement>('label').filter((each) => holds(each));
  // Inputs may share an id.
  const labelled = new Set<Element | string>(
    labels.flatMap(({ control }) => (control ? [control, control.id || control] : [])),
  );
  return (element) =>
    labelled.has(element) ||
    labelled.has(element.id) ||
    holds(element, ...referenced(element, 'aria-labelledby'));
}

function blocksTitled(roots: Element[], label: string): Control[] {
  return blockModel.blockIds().flatMap((blockId) => {
    const appearances = sameText(bare(blockModel.block(blockId)?.title() ?? ''), label)
      ? findBlock(blockId)
      : [];
    const [surface] = appearances instanceof Miss ? [] : appearances.flat();
    return surface && roots.some((root) => contains(root, surface))
      ? { element: surface, surface, isGroup: true }
      : [];
  });
}

/** Things that are named and are no control: a group of inputs, a region, a grid, an output. */
export function groupsLabelled(roots: Element[], given: string, shows = showsSomething): Control[] {
  const label = bare(given);
  const named = matching(roots, `${NAMED}, ${selectorFor('dialog')}`).filter(
    (element) => !hasTrait(element, 'control') && sameText(nameOfGroup(element), label) && shows(element),
  );
  // An icon lends its name to the control around it.
  const groups = named.filter(
    (element) => !closestWith(element, 'control') || queryFirst(selectorFor('control'), element),
  );
  return groups.length > 0
    ? groups.map((element) => ({ element, surface: element, isGroup: true }))
    : blocksTitled(roots, label);
}

/** Those of the elements that can be seen and are best known by this name; failing those, the groups. */
export function withLabel(elements: Element[], groups: () => Control[], given: string): Control[] {
  const label = bare(given);
  const inTier = (candidates: Control[], tier: number): Control[] =>
    candidates.filter((control) => labelTiers(control)[tier]?.some((name) => sameText(name, label)));
  const named = inTier(shownOf(elements.filter(mayBeNamed(label))), 0);
  // A link or a heading's button that only says the same words comes after a field.
  const inputs = named.filter(({ element }) => isInput(element));
  if (inputs.length > 0) return withoutParts(inputs);
  const inGroups = groups();
  const holdsInputs = inGroups.some(({ element }) => queryAll(selectorFor('control'), element).some(isInput));
  if (named.length > 0 && !holdsInputs) return named;
  if (inGroups.length > 0) return inGroups;
  const controls = shownOf(elements);
  const isHinted = (control: Control): boolean =>
    cleaned([...hints(control), ...standIns(control)]).some((name) => sameText(name, label));
  const candidates = controls.length > FEW_CONTROLS ? controls.filter(isHinted) : controls;
  return [0, 1, 2].map((tier) => inTier(candidates, tier)).find((found) => found.length > 0) ?? [];
}

export const groupNames = (roots: Element[]): string[] =>
  matching(roots, NAMED).filter(showsSomething).map(nameOfGroup);
