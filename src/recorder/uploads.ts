/** Files that the person gives to the page. The click that opened the chooser is a part of that. */

import { eventTarget } from '../page/dom.js';
import type { Target } from '../protocol/target.js';
import { inputBlockOf } from '../survey/whole-inputs.js';
import { asControl, isFileInput } from '../targets/controls.js';
import { targetForControl } from '../targets/target-for.js';
import { Gesture } from './channel.js';
import { InputInPlay } from './input-in-play.js';

const openers = new WeakMap<Element, Target>();
const handled = new WeakSet<Event>();

function toBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^[^,]*,/, ''));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

async function onChange(event: Event): Promise<void> {
  const input = eventTarget(event);
  if (!isFileInput(input) || !input.files?.length || handled.has(event)) return;
  handled.add(event);
  InputInPlay.end();
  const gesture = new Gesture();
  const blockId = inputBlockOf(input);
  const aim =
    blockId === undefined ? (openers.get(input) ?? targetForControl(asControl(input))) : { blockId };
  const files = Array.from(input.files, async (file) => ({ name: file.name, base64: await toBase64(file) }));
  gesture.is([{ kind: 'upload', aim: aim ?? { css: 'input[type=file]' }, files: await Promise.all(files) }]);
}

function noteOpener(input: Element): void {
  const intent = Gesture.latest?.intents.at(-1);
  if (!isFileInput(input) || intent?.kind !== 'click') return;
  const { self: _, ...target } = intent.aim;
  openers.set(input, target);
  Gesture.latest?.is([]);
  // It may never be in the page, and then the window does not hear of it.
  input.addEventListener('change', onChange, true);
}

export function watchUploads(): void {
  window.addEventListener('change', onChange, true);
  window.addEventListener('click', (event) => noteOpener(eventTarget(event)), true);
  const { click } = HTMLElement.prototype;
  HTMLInputElement.prototype.click = function (this: HTMLInputElement): void {
    noteOpener(this);
    click.call(this);
  };
}
