/** The way to Node, and the scenes that go along it. */

import { signedInUser } from '../adapters/lowdefy/page-object.js';
import { toJsonText, toPlain } from '../base/values/plain.js';
import { allAnimations, observePage, pageBody, refreshShadowRoots } from '../page/dom.js';
import {
  type BarLine,
  type Intent,
  LOOK_NOW,
  type RecorderMessage,
  TELL_RECORDING,
} from '../protocol/recording.js';
import { readScene } from '../targets/scene.js';

const SOONEST_LOOK_MS = 10;
/** Some changes, such as those of state alone, leave no mark that could be observed. */
const SECOND_LOOK_MS = 400;
const CALM_MS = 300;

export const isTop = window === Reflect.get(window, 'top');

const tellNode: (message: string) => Promise<BarLine[]> = Reflect.get(window, TELL_RECORDING);
const [lineListeners, lookListeners]: [((lines: BarLine[]) => void)[], (() => void)[]] = [[], []];
let [lookMs, changedAt] = [0, 0];
let isLookDue = false;
let secondLook: number | undefined;

export const onLines = (listener: (lines: BarLine[]) => void): unknown => lineListeners.push(listener);
/** Just before each scene is read. */
export const onLook = (listener: () => void): unknown => lookListeners.push(listener);
export const isCalm = (): boolean => performance.now() - changedAt > CALM_MS;

export function tell(message: RecorderMessage): void {
  tellNode(toJsonText(message)).then(
    (lines) => {
      for (const listener of lineListeners) listener(lines);
    },
    // The recording has ended, and the tab is still open.
    () => {},
  );
}

/** What is fading in counts as there. Nothing is drawn meanwhile, so the person sees no jump. */
function asIfAnimationsEnded<T>(read: () => T): T {
  const running = allAnimations()
    .map((animation) => ({
      animation,
      time: animation.currentTime,
      end: Number(animation.effect?.getComputedTiming().endTime),
    }))
    .filter(({ animation, end }) => animation.playState === 'running' && Number.isFinite(end));
  for (const { animation, end } of running) animation.currentTime = Math.max(end - 1, 0);
  try {
    return read();
  } finally {
    for (const { animation, time } of running) animation.currentTime = time;
  }
}

export function look(): void {
  const start = performance.now();
  refreshShadowRoots();
  for (const listener of lookListeners) listener();
  // What only shows under the pointer, or while a list is open, will not show in a run.
  if (isTop && pageBody())
    tell({
      type: 'scene',
      scene: asIfAnimationsEnded(() => readScene(['inputPopup', 'tooltip'])),
      user: toPlain(signedInUser()),
    });
  lookMs = performance.now() - start;
}

/** A page that is slow to read is read less often, so that it stays usable. */
export function lookSoon(): void {
  const lookNow = (): void => {
    isLookDue = false;
    look();
  };
  if (!isLookDue) window.setTimeout(lookNow, Math.max(SOONEST_LOOK_MS, 3 * lookMs));
  isLookDue = true;
  window.clearTimeout(secondLook);
  secondLook = window.setTimeout(look, SECOND_LOOK_MS);
}

export function watchPage(): void {
  const observer = new MutationObserver(() => {
    changedAt = performance.now();
    lookSoon();
  });
  const observe = (): void =>
    observePage(observer, { childList: true, characterData: true, attributes: true });
  observe();
  // Shadow roots may have come since.
  onLook(observe);
  for (const type of ['transitionend', 'animationend', 'load'])
    document.addEventListener(type, lookSoon, true);
  for (const type of [LOOK_NOW, 'beforeunload']) window.addEventListener(type, look);
}

/** A press, a key, or all that goes into one input. */
export class Gesture {
  static latest?: Gesture;
  readonly at = Date.now();
  intents: Intent[] = [];
  private readonly id = `${this.at} ${Math.random()}`;

  constructor() {
    look();
    tell({ type: 'began', gesture: this.id, at: this.at });
    Gesture.latest = this;
  }

  /** In place of what it was taken for until now. */
  is(intents: Intent[]): void {
    if (toJsonText(intents) !== toJsonText(this.intents)) tell({ type: 'did', gesture: this.id, intents });
    this.intents = intents;
  }
}

/** Hears the person's own input before the app does. */
export function listen<Type extends keyof WindowEventMap>(
  type: Type,
  hear: (event: WindowEventMap[Type]) => void,
): void {
  window.addEventListener(type, (event) => event.isTrusted && hear(event), { capture: true, passive: false });
}
