import { contains, eventTarget } from './dom.js';
import { areScriptsOff } from './turns.js';
import { listenToWindow } from './window-listeners.js';

/**
 * The page can change between our aim and the input's arrival. These listeners run before any of the
 * app's, and stop any input that is about to land on the wrong element.
 */
export interface Guard {
  /** `pressed`: the press landed, and the release did not make a click of it. */
  outcome: 'missed' | 'pressed' | 'landed';
  /** The target was still in the page when the app's own press handlers had run. */
  outlivedPress?: boolean;
}

interface PointerGuard extends Guard {
  accepts(target: Element): boolean;
  /** Whether a click that ends up elsewhere is kept from the app. */
  needsClick: boolean;
  /** The app gets the press and the release, but never their click. */
  isOnlyPress?: boolean;
  /** It has captured the pointer, so the browser gives it the click. */
  captor?: Element;
}

let pointer: PointerGuard | undefined;
let typing: (Guard & { field: Element }) | undefined;
let swallowing = false;
let unattended = false;
/** A press was stopped that nothing in this document had aimed. */
let astray = false;

/** Where no listener runs, nothing can move the target either. */
const UNTIL_HEARD = areScriptsOff ? 'landed' : 'missed';

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function onPointer(event: Event): void {
  // A click with no detail comes from the keyboard.
  if (!event.isTrusted || (event.type === 'click' && (event as MouseEvent).detail === 0)) return;
  const target = eventTarget(event);
  if (event.type === 'pointerdown') {
    // Once the first press of a double click is stopped, so is the second.
    if (pointer?.outcome === 'missed' && !swallowing && pointer.accepts(target)) pointer.outcome = 'pressed';
    swallowing = pointer ? pointer.outcome === 'missed' : unattended;
    astray ||= swallowing && !pointer;
  } else if (event.type === 'click' && pointer?.outcome === 'pressed') {
    if (pointer.accepts(target) || target === pointer.captor) pointer.outcome = 'landed';
    else swallowing = pointer.needsClick;
    swallowing ||= pointer.isOnlyPress === true;
  }
  if (swallowing) swallow(event);
}

function afterPress(event: Event): void {
  if (pointer?.outcome === 'pressed') pointer.outlivedPress = eventTarget(event).checkVisibility();
}

function onCapture(event: Event): void {
  if (pointer?.outcome === 'pressed') pointer.captor = eventTarget(event);
}

function onTyping(event: Event): void {
  if (!event.isTrusted || typing?.outcome !== 'missed') return;
  if (contains(typing.field, eventTarget(event))) typing.outcome = 'landed';
  else swallow(event);
}

// Called again for each guard, because `document.open()` drops every listener.
function listen(): void {
  for (const type of [
    'pointerdown',
    'mousedown',
    'pointerup',
    'mouseup',
    'click',
    'dblclick',
    'auxclick',
    'contextmenu',
  ] as const) {
    listenToWindow(type, onPointer, true);
  }
  listenToWindow('mousedown', afterPress);
  listenToWindow('gotpointercapture', onCapture, true);
  listenToWindow('beforeinput', onTyping, true);
}

export function installGuard(windowIsUnattended: boolean): void {
  unattended = windowIsUnattended;
  listen();
}

export function guardPointer(accepts: PointerGuard['accepts'], needsClick: boolean): Guard {
  listen();
  swallowing = false;
  pointer = { outcome: UNTIL_HEARD, accepts, needsClick };
  return pointer;
}

export function guardPress(accepts: PointerGuard['accepts']): void {
  Object.assign(guardPointer(accepts, false), { isOnlyPress: true });
}

export function guardTyping(field: Element): Guard {
  listen();
  typing = { outcome: UNTIL_HEARD, field };
  return typing;
}

export function releaseGuards(): void {
  pointer = undefined;
  typing = undefined;
  swallowing = false;
}

/** Whether this document stopped a press that was aimed in the one before it. */
export function takeAstray(): boolean {
  const was = astray;
  astray = false;
  return was;
}
