/** What a press on an element means. */

import { contains, labelledControl, selfAndAncestors } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { closestWith, hasTrait } from '../page/traits.js';
import type { Intent } from '../protocol/recording.js';
import type { Aim } from '../protocol/survey.js';
import { labelOf } from '../survey/input-entries.js';
import { inputBlockOf } from '../survey/whole-inputs.js';
import { blockModel } from '../targets/block-model.js';
import {
  type Control,
  controlsIn,
  isTicked,
  looksClickable,
  shownOf,
  whyBlocked,
} from '../targets/controls.js';
import { blocksAround } from '../targets/dialog-owner.js';
import { nameOf } from '../targets/names.js';
import { lastingTargets } from '../targets/target-for.js';
import { elementsWithText } from '../targets/text-search.js';

const LONGEST_LABEL = 60;
const LEVELS_TO_TICK = 3;
const PRESS_EVENTS = ['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup'];

const listening = new WeakSet<object>();

export function watchPressListeners(): void {
  const { addEventListener } = EventTarget.prototype;
  EventTarget.prototype.addEventListener = function (this: EventTarget | undefined, ...given): void {
    if (this && PRESS_EVENTS.includes(given[0])) listening.add(this);
    Reflect.apply(addEventListener, this ?? window, given);
  };
}

/** A listener on most of the page, such as a framework's or a backdrop's, says nothing about one part of it. */
function isSmall(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width * height < (innerWidth * innerHeight) / 2;
}

const hasListener = (element: Element): boolean =>
  [...selfAndAncestors(element)].some(
    (node) =>
      (listening.has(node) || Boolean((node as HTMLElement).onclick)) &&
      isSmall(node) &&
      !Object.keys(node).some((key) => key.startsWith('_reactListening')),
  );

export const mayTakeClicks = (element: Element): boolean =>
  isSmall(element) &&
  (looksClickable(element) || closestWith(element, 'cell') !== null || hasListener(element));

/** A drawn box lies beside the input that it stands for. */
function tickUnder(element: Element): Control | undefined {
  const around = [...selfAndAncestors(element)].slice(0, LEVELS_TO_TICK);
  return [...controlsIn(around.slice(-1), ['tick'])].find(({ surface }) => contains(surface, element));
}

export function controlAt(element: Element): Control | undefined {
  const own = closestWith(element, 'control') ?? labelledControl(element);
  return (own ? shownOf([own])[0] : undefined) ?? tickUnder(element);
}

/** For what is no control: its first words, or else its block. */
export function aimsAtBox(element: Element): { aim?: Aim; byPlace?: Aim; label?: string } {
  const firstWords = (box: Element): Element | undefined =>
    elementsWithText([box], (shown) => /[\p{L}\p{N}]/u.test(shown)).find(
      (text) => !closestWith(text, 'control'),
    );
  const cell = closestWith(element, 'cell');
  const [blockId] = blocksAround(element);
  const isBlock = !cell && blockId !== undefined && blockModel.block(blockId)?.handles('onClick');
  const words = firstWords(element);
  const holder = cell ?? words ?? element;
  const control = { element: holder, surface: holder };
  const label = nameOf(control).slice(0, LONGEST_LABEL);
  if (isBlock) return { aim: { blockId, self: true }, label };
  const { byContent, byPlace } = lastingTargets(control);
  return { aim: byContent ?? byPlace, byPlace: byContent && byPlace, label };
}

export function pressOnBox(element: Element): Intent | undefined {
  const { aim, byPlace, label } = aimsAtBox(element);
  // A framework's state shows what such a press did.
  const looksMeant = !framework.isPresent() && looksClickable(element) && hasListener(element);
  return aim && { kind: 'click', aim, byPlace, label, isDoubtful: true, looksMeant };
}

export function pressOnControl(control: Control): Intent | undefined {
  if (whyBlocked(control)) return undefined;
  const { element } = control;
  const label = nameOf(control).slice(0, LONGEST_LABEL);
  const blockId = inputBlockOf(element);
  const isTick = hasTrait(element, 'tick');
  const ticks = isTick ? hasTrait(element, 'radio') || !isTicked(element) : undefined;
  const isOption = blockId !== undefined && blockModel.block(blockId)?.optionLabels()?.includes(label);
  if (isOption && ticks !== false)
    return { kind: 'select', aim: { blockId }, value: label, label: labelOf(control) };
  const { byContent, byPlace } = lastingTargets(control);
  const aim = byContent ?? byPlace;
  return (
    aim && { kind: 'click', aim, byPlace: byContent && byPlace, ticks, label: label || labelOf(control) }
  );
}
