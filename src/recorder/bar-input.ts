/** Takes the presses that are meant for the bar, before the app or the recorder hears of them. */

import { elementAt } from '../page/dom.js';
import type { Point } from '../protocol/messages.js';
import { Bar, type BarButton } from './bar.js';
import { listen, look, onLines, onLook, tell } from './channel.js';
import { InputInPlay } from './input-in-play.js';
import { pointedAt } from './pointed.js';

const REST_OF_PRESS = [
  'mousedown',
  'pointerup',
  'mouseup',
  'click',
  'auxclick',
  'dblclick',
  'contextmenu',
] as const;

const pointOf = ({ clientX, clientY }: MouseEvent): Point => ({ x: clientX, y: clientY });

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Call it before any other listener is added. */
export function showBar(): void {
  const bar = new Bar();
  let [isPointing, isOurPress] = [false, false];
  const setPointing = (value: boolean): void => {
    isPointing = value;
    bar.setPointing(value);
  };
  const actions: Record<BarButton, () => void> = {
    Check: () => setPointing(!isPointing),
    Undo: () => tell({ type: 'undo' }),
    Move: () => bar.moveOn(),
    Finish: () => tell({ type: 'finish' }),
  };
  const check = (element: Element | null): void => {
    const at = element && pointedAt(element);
    if (!at) return;
    tell({ type: 'pointed', at });
    setPointing(false);
  };

  onLook(() => bar.keepInPlace());
  onLines((lines) => bar.show(lines));
  listen('pointermove', (event) => {
    const point = pointOf(event);
    bar.follow(point);
    if (isPointing) bar.outline(bar.buttonAt(point) ? undefined : (elementAt(point) ?? undefined));
  });
  listen('pointerdown', (event) => {
    const button = bar.buttonAt(pointOf(event));
    isOurPress = button !== undefined || isPointing;
    if (!isOurPress) return;
    // The default is left to the `mousedown`, which would otherwise not come, and which moves the focus.
    event.stopImmediatePropagation();
    if (button !== 'Move') InputInPlay.end();
    look();
    if (button) actions[button]();
    else check(elementAt(pointOf(event)));
  });
  for (const type of REST_OF_PRESS) listen(type, (event) => isOurPress && swallow(event));
  listen('keydown', (event) => {
    isOurPress = false;
    if (!isPointing || event.key !== 'Escape') return;
    swallow(event);
    setPointing(false);
  });
}
