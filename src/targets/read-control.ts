/** What an input holds, and whether it would take more. */

import { sameText } from '../base/text/matching.js';
import { listOf } from '../base/text/wording.js';
import { readPath } from '../base/values/path.js';
import { toPlain } from '../base/values/plain.js';
import { closest, isTag, labelledControl, matching, queryFirst } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { Miss, Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, INPUTS, selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import type { Target } from '../protocol/target.js';
import { namesContent } from '../protocol/target.js';
import { type Held, heldByChoice, readComposite, widgetPart } from './adapter.js';
import { enclosingBlockId } from './block-ids.js';
import { blockModel } from './block-model.js';
import {
  type BlockedReason,
  type Control,
  closestControl,
  controlsIn,
  isTickBox,
  isTicked,
  textInField,
  whyBlocked,
  withoutParts,
} from './controls.js';
import { everyMatch } from './every-match.js';
import { findControl, findRoots, noticeTie } from './find.js';
import { nameOf } from './names.js';
import { readGroup } from './read-group.js';
import { elementsWithText } from './text-search.js';
import { tooFew } from './views.js';

function heldByTicks(first: Element, group: Control[], blockValue: unknown): Held {
  if (group.length === 1) return { shown: isTicked(first) };
  const radio = hasTrait(first, 'radio');
  const ticked = group.filter(({ element }) => isTicked(element));
  const values = ticked.map(({ element }) => element.getAttribute('value'));
  return {
    ...heldByChoice(ticked.map(nameOf), !radio, blockValue ?? (radio ? values[0] : values)),
    offered: group.map(nameOf),
  };
}

function heldIn({ element }: Control, group: Control[], blockValue: unknown): Held {
  if (hasTrait(element, 'tick')) return heldByTicks(element, group, blockValue);
  return (
    widgetPart(element, 'read')?.(blockValue) ?? {
      shown: hasTrait(element, 'field') ? textInField(element) : renderedText(element).styled,
      numeric: hasTrait(element, 'numeric'),
      secret: hasTrait(element, 'password'),
    }
  );
}

/** A list of cards or a tree, whose chosen one may be scrolled away. Any of its lines stands for it. */
async function readCards(
  roots: Element[],
  blockValue: unknown,
  operation: Operation,
): Promise<Held | undefined> {
  const cards = (): Element[] =>
    matching(roots, selectorFor('cardChoice')).filter(
      (card) => isShown(card) && !closestWith(card, 'dropdownPart'),
    );
  if (cards().length === 0) return undefined;
  const chosenNow = (): Control[] =>
    cards()
      .filter(isTicked)
      .map((card) => ({ element: card, surface: card }));
  const [labels, lines]: [string[], string[]] = [[], []];
  for await (const { element } of everyMatch(roots, chosenNow, operation)) {
    labels.push(renderedText(element).styled);
    lines.push(
      ...elementsWithText([element], (shown) => shown.trim() !== '').map((line) => renderedText(line).styled),
    );
    if (blockValue != null && !Array.isArray(blockValue)) break;
  }
  return {
    ...heldByChoice(labels, labels.length > 1, blockValue),
    lines: labels.length === 1 ? lines : undefined,
  };
}

/** A block of our framework that has one holds no value. */
const menuButtonsIn = (roots: Element[]): Control[] =>
  [...controlsIn(roots, ['listOpener'])].filter(
    ({ element }) => roots.includes(element) || !framework.isPresent(),
  );

function contradictsItself(element: Element): boolean {
  const box = closest(element, ':is([role=checkbox], [role=radio], [role=switch])[aria-checked]:not(input)');
  const input = box && [...controlsIn([box])].find((each) => isTickBox(each.element))?.element;
  return Boolean(box && input && isTicked(box) !== isTicked(input));
}

export async function readValue(target: Target, operation: Operation): Promise<Held | Miss> {
  const found = await findRoots(target, operation);
  if (found instanceof Miss) return found;
  const { roots, nth } = found;
  const { blockId = '' } = target;
  const labelled = namesContent(target) ? roots.flatMap((root) => labelledControl(root) ?? []) : [];
  const all = withoutParts([...controlsIn([...roots, ...labelled], INPUTS)]);
  const holders = new Set(all.map(({ element }) => enclosingBlockId(element)));
  if (nth === undefined && holders.size > 1)
    return new Miss(
      () => `it holds the inputs of several blocks (${listOf([...holders].map(String))}). Name one`,
    );
  const cards =
    nth === undefined
      ? await readCards(roots, toPlain(blockModel.block(blockId)?.value), operation)
      : undefined;
  if (cards) return cards;
  const chosen = nth === undefined ? await readGroup(roots, all.length > 0, operation) : undefined;
  if (chosen) return chosen;
  const composite = nth === undefined ? readComposite(roots) : undefined;
  // A slider that has not been set still shows a position.
  if (composite) return readPath(framework.state(), blockId) === null ? { shown: '' } : composite;
  // A phone number's input comes after the selector of its region.
  const typed = all.filter(({ surface }) => !hasTrait(surface, 'inputBox'));
  const controls = typed.length > 0 && nth === undefined ? typed : all;
  const control = (all.length > 0 ? controls : menuButtonsIn(roots))[nth ?? 0];
  if (!control)
    return all.length > 0
      ? tooFew(all.length, nth ?? 0, 'input', 'inputs')
      : new Miss(() => 'it has no input. For what it reads, use expect.text');
  const group = nth === undefined ? controls.filter(({ element }) => hasTrait(element, 'tick')) : [control];
  const isBox = ({ element }: Control): boolean => isTag(element, 'input') && element.maxLength === 1;
  if (nth === undefined && controls.length > 1 && controls.every(isBox))
    return {
      shown: controls.map(({ element }) => textInField(element)).join(''),
      secret: hasTrait(control.element, 'password'),
    };
  if (contradictsItself(control.element))
    return new Unanswerable(() => 'its input and the box around that disagree on whether it is ticked');
  const block = blockModel.block(blockId);
  const held = heldIn(control, group, toPlain(block?.value));
  const isOwnName = target.label !== undefined && sameText(String(held.shown), target.label);
  if (isOwnName && hasTrait(control.element, 'dropdown') && !control.element.matches('input, select'))
    return new Unanswerable(() => 'it shows its own name, which is no value');
  return held.behind === undefined ? held : { offered: block?.optionLabels(), ...held };
}

const isInert = (element: Element): boolean =>
  closest(element, '[inert]') !== null ||
  getComputedStyle(element).getPropertyValue('interactivity') === 'inert' ||
  (queryFirst(':modal') !== null && closest(element, ':modal') === null);

function whyAllAreBlocked(controls: Control[]): BlockedReason | null {
  const reasons = controls.map(whyBlocked);
  if (reasons.includes(undefined)) return controls.every(({ element }) => isInert(element)) ? 'inert' : null;
  return reasons[0] ?? null;
}

/** Why the target's control would ignore input; null when it would not. A group is blocked when all of it is. */
export async function readBlocked(
  target: Target,
  operation: Operation,
): Promise<BlockedReason | null | Miss> {
  const control = await findControl(target, operation);
  if (control instanceof Miss) return control;
  noticeTie(target, control, operation);
  const members = control.isGroup ? [...controlsIn([control.element], INPUTS)] : [];
  if (members.length > 0) return whyAllAreBlocked(members);
  if (!closestControl(control.element)) return new Miss(() => 'it has no control');
  const found =
    namesContent(target) || target.nth !== undefined ? undefined : await findRoots(target, operation);
  const inputs = !found || found instanceof Miss ? [] : [...controlsIn(found.roots, INPUTS)];
  // A number input's steppers come before it.
  const first = closestWith(control.element, 'numberBox') ? (inputs[0] ?? control) : control;
  return whyAllAreBlocked(isTickBox(first.element) && inputs.length > 0 ? inputs : [first]);
}
