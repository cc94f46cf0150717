/** Presses and drags. A target is worked out as the button goes down, while the page is still as the person saw it. */

import { closest, contains, elementAt, elementsAt, eventTarget, labelledControl } from '../page/dom.js';
import { closestWith } from '../page/traits.js';
import type { Point } from '../protocol/messages.js';
import type { ClickAim, Intent } from '../protocol/recording.js';
import { isReadOnly } from '../survey/whole-inputs.js';
import { asControl } from '../targets/controls.js';
import { layers } from '../targets/layers.js';
import { nameOf } from '../targets/names.js';
import { Gesture, isCalm, listen, lookSoon } from './channel.js';
import { takeOpenedMenus } from './hovering.js';
import { InputInPlay, inputAround } from './input-in-play.js';
import { aimsAtBox, controlAt, mayTakeClicks, pressOnBox, pressOnControl } from './press-intent.js';

const SHORTEST_DRAG_PX = 12;

interface Press extends Point {
  gesture: Gesture;
  element: Element;
  /** Also of a press that is no intent in itself, since a drag may start from it. */
  intent?: Intent;
}

let presses: Press[] = [];

export const optionAround = (element: Element): Element | null =>
  closest(element, '[role=option]') ??
  (closestWith(element, 'dropdownPart') && closestWith(element, 'control')?.matches(':not(button, a, input)')
    ? closestWith(element, 'control')
    : null);

function intentAt(element: Element): Intent | undefined {
  const control = controlAt(element);
  return control ? pressOnControl(control) : pressOnBox(element);
}

/** Returns whether the press was on an input, or in its popup. */
function worksInput(element: Element): boolean {
  const play = InputInPlay.current;
  if (play?.hasInPopup(element)) {
    const option = optionAround(element);
    if (option && !option.matches('[aria-disabled=true]')) play.chose(nameOf(asControl(option)));
    else if (!option) play.pressedInPopup(intentAt(element));
    return true;
  }
  const input = inputAround(
    closestWith(element, 'control') ? element : (labelledControl(element) ?? element),
  );
  if (!input || (isReadOnly(input) && input.kind === 'field' && !mayTakeClicks(element))) return false;
  InputInPlay.at(input).worked(pressOnControl(input.control));
  return true;
}

/** A press beside an open menu or dialog is there to close it. */
function meaningOf(element: Element, intent: Intent | undefined, mayBeStray: boolean): Intent | undefined {
  if (intent && !intent.isDoubtful) return intent;
  const [front, second] = layers();
  if (second && !front?.some((root) => contains(root, element)) && !mayTakeClicks(element))
    return { kind: 'press', key: 'Escape', isDoubtful: true };
  return mayBeStray && !mayTakeClicks(element) ? undefined : intent;
}

function onPress(event: PointerEvent): void {
  const element = eventTarget(event);
  lookSoon();
  if (event.button === 0 && worksInput(element)) {
    presses = [];
    return;
  }
  const play = InputInPlay.current;
  const closesList = play?.hasPopup && !controlAt(element);
  // What changes now may well be the doing of the field that is left, or of an earlier step.
  const mayBeStray = play !== undefined || !isCalm();
  InputInPlay.end();
  const gesture = new Gesture();
  const intent = closesList ? undefined : intentAt(element);
  const menus = takeOpenedMenus(element);
  const meant =
    event.button === 2 && intent?.kind === 'click'
      ? { ...intent, aim: { ...intent.aim, button: 'right' as const }, ticks: undefined, isDoubtful: true }
      : !closesList && event.button === 0 && meaningOf(element, intent, mayBeStray);
  gesture.is(meant ? [...menus, meant] : []);
  presses = [...presses.slice(-1), { gesture, element, intent, x: event.clientX, y: event.clientY }];
}

function onRelease(event: MouseEvent): void {
  const press = presses.at(-1);
  const point = { x: event.clientX, y: event.clientY };
  lookSoon();
  if (!press || press.gesture !== Gesture.latest) return;
  if (Math.hypot(point.x - press.x, point.y - press.y) < SHORTEST_DRAG_PX) return;
  const under = event.type === 'drop' ? eventTarget(event) : dropPlaceAt(point, press.element);
  const control = controlAt(press.element);
  // The pointer slipped, and the press is still a click.
  if (
    event.type !== 'drop' &&
    control &&
    !control.element.matches('[aria-roledescription]') &&
    contains(control.surface, elementAt(point))
  )
    return;
  // Otherwise the pointer only marked text, or the page took no notice of it.
  const hasDragged = event.type === 'drop' || (getSelection()?.isCollapsed !== false && !isCalm());
  const to = under && hasDragged ? aimsAtBox(under).aim : undefined;
  const { intent } = press;
  const plain = ({ self: _, ...target }: ClickAim): ClickAim => target;
  press.gesture.is(
    to && intent?.kind === 'click'
      ? [{ kind: 'drag', aim: plain(intent.aim), to: plain(to), label: intent.label }]
      : [],
  );
}

/** What is being dragged follows the pointer, and so hides the place under it. */
function dropPlaceAt(point: Point, dragged: Element): Element | undefined {
  const words = dragged.textContent;
  return elementsAt(point).find((element) => element.textContent !== words && !contains(element, dragged));
}

/** Two presses on a button are two clicks. On anything else they are one double click. */
function onDoubleClick(): void {
  const [first, second] = presses;
  const intent = first?.intent;
  if (!first || !second || intent?.kind !== 'click' || !intent.isDoubtful) return;
  first.gesture.is([{ ...intent, aim: { ...intent.aim, count: 2 } }]);
  second.gesture.is([]);
}

/** The browser's own confirm and prompt belong to the click that opened them. */
function watchNativeDialogs(): void {
  for (const name of ['confirm', 'prompt']) {
    const native = Reflect.get(window, name);
    Reflect.set(window, name, (...given: unknown[]) => {
      const answer: boolean | string | null = Reflect.apply(native, window, given);
      const dialog: ClickAim['dialog'] =
        typeof answer === 'string' ? { answer } : answer ? 'accept' : 'dismiss';
      const gesture = Gesture.latest;
      const last = gesture?.intents.at(-1);
      if (gesture && last?.kind === 'click')
        gesture.is([
          ...gesture.intents.slice(0, -1),
          { ...last, aim: { ...last.aim, dialog }, isDoubtful: false },
        ]);
      return answer;
    });
  }
}

export function watchPointer(): void {
  listen('pointerdown', onPress);
  listen('pointerup', onRelease);
  listen('drop', onRelease);
  listen('dblclick', onDoubleClick);
  watchNativeDialogs();
}
