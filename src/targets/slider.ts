/** Setting a slider or spin button to a number: by the pointer to come near, then by its keys, as the ARIA pattern has them. */

import { quote } from '../base/text/wording.js';
import { readPath } from '../base/values/path.js';
import { contains, focus, parentOf, selfAndAncestors } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { guardPointer } from '../page/guard.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import type { Point } from '../protocol/messages.js';
import { enclosingBlockId } from './block-ids.js';
import type { Control } from './controls.js';
import { approach } from './pointer.js';

const MOST_KEYS_ALONE = 20;

const numberIn = (slider: Element, name: string, otherwise: number): number =>
  Number(slider.getAttribute(`aria-value${name}`) ?? otherwise);

/** The nearest thing around the thumb that is much longer than it. */
function trackOf(thumb: Element, side: 'width' | 'height'): DOMRect | undefined {
  const size = thumb.getBoundingClientRect()[side];
  return [...selfAndAncestors(parentOf(thumb))]
    .slice(0, 4)
    .map((node) => node.getBoundingClientRect())
    .find((box) => box[side] > 3 * size);
}

async function* dragNear(thumb: Element, from: Point, by: number, operation: Operation): Plan {
  const isUpright = thumb.getAttribute('aria-orientation') === 'vertical';
  const track = trackOf(thumb, isUpright ? 'height' : 'width');
  if (!track) return;
  const [least, most] = [numberIn(thumb, 'min', 0), numberIn(thumb, 'max', 100)];
  const share = by / (most - least);
  const to = isUpright
    ? { x: from.x, y: from.y - share * track.height }
    : { x: from.x + share * track.width, y: from.y };
  guardPointer((hit) => contains(thumb, hit), false);
  yield { kind: 'drag', path: [from, to] };
  await operation.rendered();
}

export async function* slideTo(locate: Probe<Control>, text: string, operation: Operation): Plan {
  const wanted = Number(text);
  if (text.trim() === '' || Number.isNaN(wanted))
    throw new Miss(() => `it is a slider, and ${quote(text)} is no number`);
  const { control } = yield* approach(locate, operation);
  const thumb = control.element;
  const spins = thumb.matches('[role=spinbutton]');
  const name = spins ? 'spin button' : 'slider';
  const [up, down] =
    spins || thumb.matches('[aria-orientation=vertical]')
      ? ['ArrowUp', 'ArrowDown']
      : ['ArrowRight', 'ArrowLeft'];
  const [least, most] = [
    numberIn(thumb, 'min', spins ? -Infinity : 0),
    numberIn(thumb, 'max', spins ? Infinity : 100),
  ];
  if (wanted < least || wanted > most) throw new Miss(() => `its ${name} goes from ${least} to ${most}`);
  const now = (): number => numberIn(thumb, 'now', Number.isFinite(least) ? least : 0);
  operation.beginAction();
  // A reversed slider goes down where others go up. One that is not set yet may take a key to come to its start.
  let [direction, wrongTurns, hasDragged] = [1, 0, spins];
  // One that is not set shows its least value all the same, and only a change sets it.
  if (now() === wanted && readPath(framework.state(), enclosingBlockId(thumb) ?? '') === null) {
    focus(thumb, { preventScroll: true });
    yield { kind: 'press', key: 'End' };
    await operation.rendered();
    yield { kind: 'press', key: 'Home' };
    await operation.rendered();
  }
  while (now() !== wanted) {
    const before = now();
    focus(thumb, { preventScroll: true });
    yield { kind: 'press', key: direction * (wanted - before) > 0 ? up : down };
    await operation.rendered();
    if (now() === before) await operation.settle();
    const towards = Math.sign(wanted - before) * (now() - before);
    if (towards <= 0 && wrongTurns < 2) [direction, wrongTurns] = [-direction, wrongTurns + 1];
    else if (towards <= 0 || operation.expired) throw new Miss(() => `its ${name} stays at ${now()}`);
    else if (towards > Math.abs(wanted - before))
      throw new Miss(() => `its ${name} steps from ${before} to ${now()}, so it cannot be ${wanted}`);
    else if (!hasDragged && Math.abs(wanted - now()) / towards > MOST_KEYS_ALONE) {
      hasDragged = true;
      yield* dragNear(
        thumb,
        (yield* approach(locate, operation)).point,
        direction * (wanted - now()),
        operation,
      );
    }
  }
  await operation.settle();
  if (now() !== wanted && thumb.isConnected) throw new Miss(() => `its ${name} went back to ${now()}`);
}
