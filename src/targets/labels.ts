/** What a person calls a control: its label, its hints, or what stands for those. */

import { computeAccessibleName } from 'dom-accessibility-api';
import { normalise } from '../base/text/matching.js';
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
  selfAndAncestors,
} from '../page/dom.js';
import { once } from '../page/frozen.js';
import { renderedText } from '../page/rendered-text.js';
import { hasTrait, INPUTS, selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import { type Control, controlsIn } from './controls.js';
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
const ICON_CLASS = /^(?:fa|bi|lucide|icon|glyphicon|mdi|ti|ri|pi)-(?!solid$|regular$|fw$|lg$|\dx$)(.+)$/;
const LONGEST_CAPTION = 80;
const MOST_CAPTION_LEVELS = 5;

/** Without the marks that say "required" or "goes on". */
export const bare = (name: string): string => normalise(name).replace(/^\*\s*|[\s*:：]+$/g, '');

export const isInput = (element: Element): boolean => element.matches(selectorFor(...INPUTS));

export const referenced = (element: Element, attribute: string): Element[] =>
  (element.getAttribute(attribute) ?? '').split(/\s+/).flatMap((id) => (id && byId(id, element)) || []);

/** A label's words, and those of its first line alone, without the control that it may wrap. */
function wordsOfLabel(label: Element): string[] {
  const holdsInput = (node: Node): boolean =>
    isElement(node) && (isInput(node) || queryAll('*', node).some(isInput));
  const nodes = [...childNodesOf(label)].filter((node) => !holdsInput(node));
  const pieces = nodes.map((node) =>
    isElement(node) ? renderedText(node).source : (node.textContent ?? ''),
  );
  const first = pieces.findIndex((piece) => bare(piece) !== '');
  const startsHint = (node: Node, at: number): boolean =>
    at > first &&
    isElement(node) &&
    (node.matches('small, br') ||
      !getComputedStyle(node).display.startsWith('inline') ||
      bare(pieces[at] ?? '') !== normalise(pieces[at] ?? ''));
  const end = nodes.findIndex(startsHint);
  const { source, styled } = renderedText(label);
  return [source, styled, pieces.join(' '), pieces.slice(0, end < 0 ? undefined : end).join(' ')];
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

export function hints({ element, surface }: Control): string[] {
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

export function standIns(control: Control): string[] {
  const { element } = control;
  const shown = hasTrait(element, 'dropdown') && !isTag(element, 'select') ? [textOf(control).source] : [];
  return isInput(element) ? [...captionOf(control), ...shown] : iconNames(control);
}

export const cleaned = (names: string[]): string[] => [...new Set(names.map(bare).filter(Boolean))];

/** Its names, then its hints, then what stands for a name that it lacks. */
export function labelTiers(control: Control): string[][] {
  return once(labelTiers, control.element, () => {
    const [names, tips] = [cleaned(ownNames(control)), cleaned(hints(control))];
    // A code editor names its own field, with words that nobody sees.
    const isNamed =
      !hasTrait(control.element, 'editorKeys') &&
      names.some((name) => hasWords({ source: name, styled: name }));
    const last = isNamed ? [] : standIns(control);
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
