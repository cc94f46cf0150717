/** What a press can do that `effects.ts` does not count, since it leaves the page as it was. */

import { contains, eventTarget, isTag } from './dom.js';
import { listenToWindow } from './window-listeners.js';
import { wrapMethods } from './wrap-methods.js';

const EVENTS = [
  'scroll',
  'invalid',
  'copy',
  'cut',
  'play',
  'pause',
  'volumechange',
  'fullscreenchange',
  'reset',
];

let isWatching = false;
let pressed: Element | undefined;
let happened = false;

function note(): void {
  happened ||= pressed !== undefined;
}

function watch(): void {
  listenToWindow(
    'pointerup',
    (event) => {
      pressed = eventTarget(event);
    },
    true,
  );
  for (const type of EVENTS) window.addEventListener(type, note, true);
  listenToWindow('focusin', (event) => pressed && !contains(eventTarget(event), pressed) && note(), true);
  // A script opens the file chooser by a click of its own.
  listenToWindow('click', (event) => isTag(eventTarget(event), 'input') && !event.isTrusted && note(), true);
  const noting = (_: unknown, call: () => unknown): unknown => {
    note();
    return call();
  };
  wrapMethods(window, 'print scroll scrollTo scrollBy postMessage', noting);
  wrapMethods(Element.prototype, 'scrollIntoView animate', noting);
  wrapMethods(Reflect.get(navigator, 'clipboard'), 'write writeText', noting);
  wrapMethods(Navigator.prototype, 'share', noting);
  wrapMethods(WebSocket.prototype, 'send', noting);
  wrapMethods(CanvasRenderingContext2D.prototype, 'clearRect fill stroke fillRect drawImage', noting);
}

/** The watch begins with the first call. */
export function takeQuietEffect(): boolean {
  if (!isWatching) watch();
  const had = happened;
  [isWatching, pressed, happened] = [true, undefined, false];
  return had;
}
