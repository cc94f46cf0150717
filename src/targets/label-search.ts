/** The target key `label`: finding the control or group that has a name. */

import { computeAccessibleName } from 'dom-accessibility-api';
import { sameText } from '../base/text/matching.js';
import {
  childrenOf,
  contains,
  isTag,
  matching,
  parentOf,
  queryAll,
  queryFirst,
  selfAndAncestors,
} from '../page/dom.js';
import { once } from '../page/frozen.js';
import { Miss } from '../page/miss.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { isShown, showsSomething } from '../page/visibility.js';
import { blockModel } from './block-model.js';
import { findBlock } from './blocks.js';
import { asControl, type Control, isTickBox, looksClickable, shownOf, withoutParts } from './controls.js';
import { bare, cleaned, hints, isInput, labelTiers, referenced, standIns } from './labels.js';
import { hasWords, ownLabels, textOf } from './names.js';

const NAMING = ['aria-label', 'alt', 'value', 'label', 'title', 'placeholder'];
const FEW_CONTROLS = 300;
const NAMED =
  '[aria-label], [aria-labelledby], fieldset, table, figure, output, progress, meter, img[alt], iframe[title], dd';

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

/** A group's caption is often a second label of its first button. */
function groupCaptionedBy(input: Control, label: string): Control | undefined {
  const { element } = input;
  if (
    !isTickBox(element) ||
    element.name === '' ||
    ownLabels(element).length < 2 ||
    sameText(bare(textOf(input).source), label)
  )
    return undefined;
  const peers = queryAll(`input[name="${CSS.escape(element.name)}"]`, element.form ?? undefined);
  const around = [...selfAndAncestors(element)].find((node) => peers.every((peer) => contains(node, peer)));
  return around && peers.length > 1 ? { element: around, surface: around, isGroup: true } : undefined;
}

/** The words just before a field may be those of a link or a button, which then keeps its name. */
function isCaptionOf({ surface }: Control, field: Element): boolean {
  const around = [...selfAndAncestors(field)].find((node) => contains(node, surface));
  return (
    around !== undefined && sameText(bare(renderedText(around).source), bare(renderedText(surface).source))
  );
}

/** Icons that take clicks, and are named by a tooltip or by words for screen readers. They need be no control. */
export function iconsNamed(roots: Element[], given: string): Control[] {
  const isNamed = (element: Element): boolean =>
    [element.getAttribute('title'), hasTrait(element, 'actsOnClick') && element.textContent].some(
      (name) => name && sameText(bare(name.replace(/^[^\p{L}\p{N}]+/u, '')), bare(given)),
    );
  return matching(roots, `[title], ${selectorFor('actsOnClick')}`)
    .filter((element) => isNamed(element) && isShown(element) && !hasWords(renderedText(element)))
    .filter((element) => looksClickable(element) || hasTrait(element, 'control'))
    .map(asControl);
}

/** Those of the elements that can be seen and are best known by this name; failing those, the groups. */
export function withLabel(
  elements: Element[],
  groups: () => Control[],
  given: string,
  prefersInputs = false,
): Control[] {
  const label = bare(given);
  const inTier = (candidates: Control[], tier: number): Control[] =>
    candidates.filter((control) => labelTiers(control)[tier]?.some((name) => sameText(name, label)));
  const named = inTier(shownOf(elements.filter(mayBeNamed(label))), 0);
  // A link or a heading's button that only says the same words comes after a field.
  const inputs = named.filter(({ element }) => isInput(element));
  if (inputs.length === 1) return inputs.map((input) => groupCaptionedBy(input, label) ?? input);
  const inGroups = groups();
  // The parts of a date, or the thumbs of a range, each bear the name of the whole.
  const whole = inGroups.find((group) => inputs.every(({ element }) => contains(group.element, element)));
  if (inputs.length > 0) return whole ? [whole] : withoutParts(inputs);
  const holdsInputs = inGroups.some(({ element }) => queryAll(selectorFor('control'), element).some(isInput));
  if (named.length > 0 && !holdsInputs) {
    // A search box's placeholder often says what its button is called.
    // A field's caption may say what a link does.
    const fields = prefersInputs ? shownOf(elements.filter(isInput)).slice(0, FEW_CONTROLS) : [];
    const captioned = inTier(fields, 2).filter(
      ({ element }) => !named.some((each) => isCaptionOf(each, element)),
    );
    return [inTier(fields, 1), captioned].find((found) => found.length > 0) ?? named;
  }
  if (inGroups.length > 0) return inGroups;
  const controls = shownOf(elements);
  const isHinted = (control: Control): boolean =>
    cleaned([...hints(control), ...standIns(control)]).some((name) => sameText(name, label));
  const candidates = controls.length > FEW_CONTROLS ? controls.filter(isHinted) : controls;
  return [0, 1, 2].map((tier) => inTier(candidates, tier)).find((found) => found.length > 0) ?? [];
}

export const groupNames = (roots: Element[]): string[] =>
  matching(roots, NAMED).filter(showsSomething).map(nameOfGroup);
