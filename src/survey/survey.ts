/** Lists what can be tried on the page. It is read after every step, so targets are left for when one is wanted. */

import { groupBy } from '../base/values/group-by.js';
import { documentStatus } from '../page/document-status.js';
import { contains, elementAt, parentOf, selfAndAncestors } from '../page/dom.js';
import { withFrozenPage } from '../page/frozen.js';
import { holdMessages } from '../page/held-messages.js';
import type { Operation, Plan } from '../page/operation.js';
import { takeQuietEffect } from '../page/quiet-effects.js';
import { closestWith, hasTrait } from '../page/traits.js';
import type { Aim, Survey } from '../protocol/survey.js';
import { widgetPart } from '../targets/adapter.js';
import { type Control, controlsIn, shownOf } from '../targets/controls.js';
import { layers } from '../targets/layers.js';
import type { Entry } from './entry.js';
import { inputEntries } from './input-entries.js';
import { pressEntries } from './press-entries.js';
import { wholeInputsIn } from './whole-inputs.js';

const MOST_TWINS = 3;

let entriesByKey = new Map<string, Entry[]>();
let optionsRead: string[] = [];

function isOnTop({ surface }: Control): boolean {
  const { x, y, width, height } = surface.getBoundingClientRect();
  return contains(surface, elementAt({ x: x + width / 2, y: y + height / 2 }));
}

/** The front layer that has a control. A dialog that leaves the page usable, as a cookie banner does, counts as part of it. */
function frontRoots(): Element[] {
  const stack = layers();
  const page = stack.at(-1) ?? [];
  const front =
    stack.find((roots) => !controlsIn(roots).next().done || hasTrait(roots[0] as Element, 'dialog')) ?? page;
  const [dialog] = front;
  if (!dialog || !hasTrait(dialog, 'dialog') || dialog.matches(':modal, [aria-modal=true]')) return front;
  return [...controlsIn(page)].some((control) => !contains(dialog, control.element) && isOnTop(control))
    ? page
    : front;
}

/** A button's form is the inputs of the smallest box around it that holds any. */
function findForms(inputs: Entry[], presses: Entry[], roots: Element[]): string[][] {
  const keysIn = new Map<Element, Set<string>>();
  for (const { element, offer } of inputs)
    for (const around of selfAndAncestors(parentOf(element)))
      keysIn.set(around, (keysIn.get(around) ?? new Set()).add(offer.key));
  const boxes: Element[] = [];
  for (const { element, offer } of presses) {
    if (offer.kind !== 'press' || offer.role !== 'button' || offer.closes) continue;
    const own = (element as HTMLButtonElement).form;
    const box = own ?? [...selfAndAncestors(element)].find((around) => keysIn.has(around));
    const isOutsideRow = offer.isInRow && !own && box && !closestWith(box, 'row') && !box.matches('li');
    if (!box || !keysIn.has(box) || isOutsideRow || !roots.some((root) => contains(root, box))) continue;
    offer.form = boxes.includes(box) ? boxes.indexOf(box) : boxes.push(box) - 1;
  }
  return boxes.map((box) => [...(keysIn.get(box) ?? [])]);
}

const inPageOrder = (one: Entry, other: Entry): number =>
  one.element.compareDocumentPosition(other.element) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;

/** Controls of one name outside rows are told apart by their order. */
function numberTwins(entries: Entry[]): void {
  const counts = new Map<string, number>();
  for (const { offer } of entries.filter((entry) => !entry.offer.isInRow)) {
    const earlier = counts.get(offer.key) ?? 0;
    counts.set(offer.key, earlier + 1);
    // More than a few are the cards of a list.
    if (earlier > 0) offer.key += ` ${Math.min(earlier, MOST_TWINS - 1)}`;
  }
}

export function survey({ holdsMessages }: { holdsMessages: boolean }): Survey {
  return withFrozenPage(() => {
    const roots = frontRoots();
    const wholes = wholeInputsIn(roots);
    const isOfData = ({ element }: Entry): boolean => !closestWith(element, 'gridHeader');
    const inputs = inputEntries(roots, wholes).filter(isOfData).sort(inPageOrder);
    const presses = pressEntries(roots, wholes).filter(isOfData);
    const entries = [...inputs, ...presses].sort(inPageOrder);
    numberTwins(entries);
    const forms = findForms(inputs, presses, roots);
    entriesByKey = groupBy(entries, ({ offer }) => offer.key);
    return {
      offers: Array.from(entriesByKey.values(), (members) => (memberOf(members, 1) as Entry).offer),
      forms,
      status: documentStatus(),
      hadQuietEffect: takeQuietEffect(),
      hasHeldMessage: holdsMessages && holdMessages(),
    };
  });
}

/** -1 is the last. One that is disabled is passed over. */
function memberOf(members: Entry[], index: number): Entry | undefined {
  const usable = members.filter(({ offer }) => !offer.isDisabled);
  const among = usable.length > 0 ? usable : members;
  return among.at(Math.min(index, among.length - 1));
}

export interface AimRequest {
  key: string;
  /** Which of those that repeat. */
  member: number;
  option?: string;
  byPlace?: boolean;
}

/** For an offer of the last survey. */
export function aimAtOffer({ key, member, ...how }: AimRequest): Aim | undefined {
  const entry = memberOf(entriesByKey.get(key) ?? [], member);
  return entry?.element.isConnected ? entry.aim(how) : undefined;
}

/** Opens a dropdown of the last survey and closes it again. `takeOptions` then gives what it offers. */
export async function* readOptions(key: string, operation: Operation): Plan {
  optionsRead = [];
  const [control] = shownOf((entriesByKey.get(key) ?? []).map(({ element }) => element));
  const read = control && widgetPart(control.element, 'readOptions');
  const keep = (labels: string[]): true => {
    optionsRead = labels.filter(Boolean);
    return true;
  };
  if (read) yield* read(() => control, keep, operation);
}

export const takeOptions = (): string[] => optionsRead;
