/** What a closed dropdown shows as chosen: a label, chips, or the text of its input. */

import { containsText, normalise, sameText } from '../../base/text/matching.js';
import {
  contains,
  focusedElement,
  isTag,
  matching,
  parentOf,
  queryAll,
  queryFirst,
  selfAndAncestors,
} from '../../page/dom.js';
import { hasTrait } from '../../page/traits.js';
import { isShown } from '../../page/visibility.js';
import { type Held, heldByChoice } from '../../targets/adapter.js';
import {
  boxAround,
  isWideEnough,
  selectBehind,
  siblingOf,
  standInOf,
  wrappersOf,
} from '../../targets/choice-box.js';
import { isPositionedApart } from '../../targets/layers.js';
import { joinRuns, type Run, textRuns } from '../../targets/text-runs.js';
import { textBeforeTyping } from './typed-text.js';

export interface Parts {
  /** All that a person sees of it while it is closed. */
  box: Element;
  input?: HTMLInputElement;
  /** The hidden select that it stands in for. */
  select?: HTMLSelectElement;
}

export function partsOf(element: Element): Parts {
  const select = selectBehind(element);
  const box = (select && standInOf(select)) ?? (isTag(element, 'input') ? boxAround(element) : element);
  const inputs = matching(
    [box],
    'input:not([type=hidden], [type=checkbox], [type=radio], [aria-hidden=true])',
  );
  const input = isTag(element, 'input')
    ? element
    : inputs.find((each) => each.checkVisibility() && !isInList(each, box));
  return { box, select, input: input as HTMLInputElement | undefined };
}

/** Some mark up the row of what is chosen as a listbox too. It comes before the input, or all in it is selected. */
function holdsChosen(list: Element): boolean {
  if (isPositionedApart(list)) return false;
  const next = siblingOf(list, 1);
  const [input] = next ? matching([next], 'input[role=combobox]') : [];
  const offersOptions =
    queryFirst('[aria-selected=false]', list) !== null ||
    (list.id !== '' && input?.getAttribute('aria-controls') === list.id);
  const leadsInput = input !== undefined && !offersOptions;
  return leadsInput || queryFirst('[role=option]:not([aria-selected=true])', list) === null;
}

const isList = (part: Element): boolean =>
  (part.matches('[role=listbox], [role=menu]') && !holdsChosen(part)) ||
  (isPositionedApart(part) && queryFirst('ul, ol, .item, [role=listbox]', part) !== null);

const isInList = (element: Element, box: Element): boolean =>
  [...selfAndAncestors(element)].some(
    (node) => node !== box && contains(box, node) && isPositionedApart(node) && isList(node),
  );

const NO_VALUE = `label, legend, svg, style, select, [aria-live], [role=log], [role=status], [role=alert], [role=tooltip],
  [slot=prefix], [slot=suffix], [class*=adornment i], [class*=icon i]:not(:has(*), [class*=label i]), .default.text, .chosen-default`;
const REMOVER =
  ':is([aria-label*=remove i], [aria-label*=delete i], [title*=remove i], [class*=remove i], [class*=delete i], [class*=close i], [part~=remove-button]):not([class*=removable i], [class*=deletable i])';

/** Class names with a colon or a bracket are conditions, which an element has whether or not they hold. */
function isPlaceholder(part: Element): boolean {
  if (hasTrait(part, 'chosenLabel')) return false;
  return (
    part.matches(
      '[data-placeholder=""], [data-placeholder=true], [data-placeholder-shown], [id$=placeholder]',
    ) || [...part.classList].some((name) => /^[\w-]*placeholder$/i.test(name))
  );
}

const hasContent = ({ text }: Run): boolean => /[^\s×✕✖▾▼▲▴⌄]/.test(normalise(text));

function runsIn(box: Element): Run[] {
  const names = (box.getAttribute('aria-labelledby') ?? '').split(/\s+/);
  // Of several names, the one that is not the value is its label.
  const isOwnLabel = (part: Element): boolean =>
    names.length > 1 && names.includes(part.id) && /label/i.test(part.id);
  const skips = (part: Element): boolean =>
    part.matches(`${NO_VALUE}, button${REMOVER}`) || isPlaceholder(part) || isList(part) || isOwnLabel(part);
  return isPlaceholder(box)
    ? []
    : textRuns(box, skips).filter((run) => hasContent(run) || run.text.trim() === '');
}

/** A chosen thing, with the button that removes it. */
export interface Chip {
  label: string;
  remover?: Element;
}

function chipsIn(box: Element, input: Element | undefined): Chip[] {
  const runs = runsIn(box);
  const groups = new Map<Element, Run[]>();
  for (const run of runs.filter(hasContent)) {
    const around = [...selfAndAncestors(run.holder)].filter(
      (node) => node !== box && contains(box, node) && !contains(node, input ?? null),
    );
    const chip = around.find((node) => queryFirst(REMOVER, node)) ?? (input && around.at(-1)) ?? box;
    groups.set(
      chip,
      runs.filter(
        ({ holder }) => contains(chip, holder) && (chip !== box || !input || holder === run.holder),
      ),
    );
  }
  return [...groups].map(([chip, own]) => ({
    label: joinRuns(own),
    remover: chip === box ? undefined : queryAll(REMOVER, chip).find(isShown),
  }));
}

/** Some keep their chips in a row before or after the box. */
export function chipsOf({ box, input }: Parts): Chip[] {
  const inside = chipsIn(box, input);
  if (inside.length > 0 || input?.value !== '') return inside;
  const beside = wrappersOf(box)
    .slice(0, 2)
    .map((wrapper) => chipsIn(wrapper, input).filter(({ remover }) => remover));
  return beside.find((chips) => chips.length > 0) ?? [];
}

/** One with a button to open it keeps only its options. One without is a field that makes suggestions. */
function takesOnlyOptions(input: HTMLInputElement, box: Element): boolean {
  const around = box === input ? (parentOf(input) ?? box) : box;
  const opener =
    'button:is([aria-haspopup], [aria-expanded], [class*=popup i], [class*=toggle i]), [class*=chevron i]';
  return queryFirst(opener, around) !== null;
}

/** The text of its input, unless that is a search. */
export function chosenText({ box, input, select }: Parts): string {
  if (!input || select || !isWideEnough(input)) return '';
  const before = input === focusedElement() ? textBeforeTyping(input) : undefined;
  if (before === undefined) return input.value;
  // An input that grows with its text is only there to search in.
  const onlySearches =
    takesOnlyOptions(input, box) ||
    (/grid/.test(getComputedStyle(parentOf(input) ?? input).display) && box !== input);
  return onlySearches ? before : input.value;
}

/** The select has the labels in full. Where the stand-in shows something else, that counts. */
function readStandIn(parts: Parts, select: HTMLSelectElement): Held {
  const labelsOf = (options: Iterable<HTMLOptionElement>): string[] =>
    [...options].filter(({ value }) => value !== '').map(({ label }) => normalise(label));
  const [chosen, offered] = [labelsOf(select.selectedOptions), labelsOf(select.options)];
  const chips = chipsIn(parts.box, parts.input).map(({ label }) => label);
  const others = chips.filter((chip) => offered.includes(chip) && !chosen.includes(chip));
  const text = chips.join(' ');
  const agrees =
    others.length === 0 &&
    (chosen.every((label) => containsText(text, label)) ||
      (select.multiple && chips.every((chip) => !offered.includes(chip)) && text !== ''));
  const values = Array.from(select.selectedOptions, ({ value }) => value);
  return agrees
    ? { ...heldByChoice(chosen, select.multiple, select.multiple ? values : values[0]), offered }
    : heldByChoice(chips, select.multiple);
}

export function readShown(parts: Parts): Held {
  if (parts.select) return readStandIn(parts, parts.select);
  const chips = chipsOf(parts);
  const labels = chips.map(({ label }) => label);
  if (chips.some(({ remover }) => remover) || labels.length > 1) return { shown: labels };
  const shown = chosenText(parts) || (labels[0] ?? '');
  // Several choices may be written as one line, or as chips that cannot be removed.
  const runs = runsIn(parts.box)
    .filter(hasContent)
    .map(({ text }) => normalise(text));
  const pieces = runs.length > 1 ? runs.filter((run) => run !== ',') : shown.split(', ');
  return { shown, pieces: pieces.length > 1 ? pieces : undefined };
}

export const chosenLabels = (parts: Parts): string[] =>
  [readShown(parts).shown].flat().map(String).filter(Boolean);

/** Whether it is certain, without opening it, that the label is chosen. */
export function showsAsChosen(parts: Parts, label: string): boolean {
  const { input } = parts;
  const isTyped = input && textBeforeTyping(input) !== undefined && sameText(input.value, label);
  return !isTyped && chosenLabels(parts).some((chosen) => sameText(chosen, label));
}
