/** Inputs as a person thinks of them. A dropdown with its buttons is one, and so is a date with its sections. */

import { partsOf } from '../adapters/aria/shown-value.js';
import { closest, contains, isTag, matching, parentOf, selfAndAncestors } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import { closestWith, hasTrait } from '../page/traits.js';
import type { Target } from '../protocol/target.js';
import { widgetPart } from '../targets/adapter.js';
import { blockModel } from '../targets/block-model.js';
import { type Control, controlsIn, textInField, withoutParts } from '../targets/controls.js';
import { blocksAround } from '../targets/dialog-owner.js';
import { bestLabels } from '../targets/labels.js';
import { readSections, SECTION, sectionsIn } from '../targets/sections.js';
import { targetForControl } from '../targets/target-for.js';

export interface WholeInput {
  kind: 'field' | 'dropdown' | 'sections' | 'slider';
  control: Control;
  /** All that a person sees of it. */
  box: Element;
}

/** A picker's box holds its icons, and the other end of a range. */
function boxOfField({ element, surface }: Control): Element {
  const hasParts = widgetPart(element, 'entry')?.opensFirst === true;
  return closestWith(element, 'numberBox') ?? (hasParts ? parentOf(element) : null) ?? surface;
}

/** The rail that a thumb slides on. */
function boxOfSlider({ surface }: Control): Element {
  const around = [...selfAndAncestors(surface)].slice(0, 3);
  const isWide = (node: Element): boolean => node.getBoundingClientRect().width > 60;
  return around.find(isWide) ?? surface;
}

export function wholeInputsIn(roots: Element[]): WholeInput[] {
  const keepsTypedText = ({ element }: Control): boolean =>
    hasTrait(element, 'field') && !hasTrait(element, 'searchField') && !element.hasAttribute('readonly');
  const dropdowns = withoutParts([...controlsIn(roots, ['dropdown'])])
    .filter((control) => !keepsTypedText(control))
    .map((control): WholeInput => {
      const box = closestWith(control.element, 'inputBox') ?? partsOf(control.element).box;
      return { kind: 'dropdown', control, box };
    });
  const groups = new Set<Element>();
  const others: WholeInput[] = [];
  for (const control of controlsIn(roots, ['field', 'slider'])) {
    const { element } = control;
    if (dropdowns.some(({ box }) => contains(box, element)) || hasTrait(element, 'searchField')) continue;
    if (element.matches(SECTION)) continue;
    const slides = hasTrait(element, 'slider') || element.matches('[type=range]');
    others.push({
      kind: slides ? 'slider' : 'field',
      control,
      box: (slides ? boxOfSlider : boxOfField)(control),
    });
  }
  for (const section of matching(roots, SECTION)) groups.add(closest(section, '[role=group]') ?? section);
  const dates = [...groups]
    .filter((group) => sectionsIn([group]))
    .map((box): WholeInput => ({ kind: 'sections', control: { element: box, surface: box }, box }));
  return [...dropdowns, ...others, ...dates];
}

/** Its text, or the labels that are chosen in it. None when it is empty. */
export function heldIn({ kind, control: { element } }: WholeInput): string[] {
  try {
    const sections = kind === 'sections' ? sectionsIn([element]) : undefined;
    const held = sections ? readSections(sections) : widgetPart(element, 'read')?.(undefined);
    return (held?.pieces ?? [held?.shown ?? textInField(element)].flat()).map(String).filter(Boolean);
  } catch (error) {
    if (error instanceof Miss) return [];
    throw error;
  }
}

export function holdsSeveral({ kind, control: { element } }: WholeInput): boolean {
  try {
    return kind === 'dropdown' && Array.isArray(widgetPart(element, 'read')?.(undefined).shown);
  } catch (error) {
    if (error instanceof Miss) return false;
    throw error;
  }
}

/** The input block that the element is a part of. */
export function inputBlockOf(element: Element): string | undefined {
  const [blockId] = blocksAround(element);
  return blockId !== undefined && blockModel.block(blockId)?.kind === 'input' ? blockId : undefined;
}

/** `all` are the page's inputs. */
export function targetOfInput(input: WholeInput, all: WholeInput[]): Target | undefined {
  const { kind, control } = input;
  const blockId = inputBlockOf(control.element);
  if (blockId === undefined) {
    const [label] = kind === 'sections' ? bestLabels(control) : [];
    return label === undefined ? targetForControl(control) : { label };
  }
  const alike = all.filter((each) => each.kind === kind && inputBlockOf(each.control.element) === blockId);
  return alike.length > 1
    ? { blockId, nth: alike.findIndex((each) => each.control.element === control.element) }
    : { blockId };
}

/** It takes no typing. A press on it may still open something. */
export const isReadOnly = ({ kind, control: { element } }: WholeInput): boolean =>
  kind === 'field' &&
  (isTag(element, 'input') || isTag(element, 'textarea')) &&
  element.readOnly &&
  !widgetPart(element, 'entry')?.opensFirst;
