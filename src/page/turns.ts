/** Waiting for the browser's next task or frame. Neither counts as the app's work. */

import { BRIDGE } from '../protocol/messages.js';
import { isInFrame } from './frame-channel.js';

/** No listener or timer runs in a sandbox that forbids scripts. Only a parent of the same origin calls us there. */
export const areScriptsOff = isInFrame && matchMedia('(scripting: none)').matches;
const askParent = (wait: 'nextTurn' | 'nextFrame'): Promise<void> =>
  Reflect.get(window.parent, BRIDGE)[wait]();

const turns: (() => void)[] = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => turns.shift()?.();

/** Lets the tasks that are already queued run, such as a render that React has scheduled. */
export function nextTurn(): Promise<void> {
  if (areScriptsOff) return askParent('nextTurn');
  return new Promise((resolve) => {
    turns.push(resolve);
    channel.port2.postMessage(null);
  });
}

// A window that is minimised draws no frames, and nor does another origin's frame that is off screen.
const LONGEST_FRAME_MS = isInFrame ? 50 : 100;

/** Resolves after the next frame, with its scroll, resize and animation events, has been produced. */
export async function nextFrame(): Promise<void> {
  if (areScriptsOff) return askParent('nextFrame');
  await new Promise<void>((resolve) => {
    const finish = (): void => {
      window.cancelAnimationFrame(frame);
      window.clearTimeout(timer);
      resolve();
    };
    const frame = window.requestAnimationFrame(finish);
    const timer = window.setTimeout(() => (document.hidden || isInFrame) && finish(), LONGEST_FRAME_MS);
  });
  await nextTurn();
}
