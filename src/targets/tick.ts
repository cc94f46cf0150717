/** Setting one checkbox or switch to on or off. */

import { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import { hasTrait } from '../page/traits.js';
import { type Control, isTicked } from './controls.js';
import { approach, clickOn } from './pointer.js';

const isMixed = (box: Element): boolean => box.matches('[aria-checked=mixed], [type=checkbox]:indeterminate');

export async function* setTick(locate: Probe<Control>, wanted: boolean, operation: Operation): Plan {
  const isSet = (box: Element): boolean => isTicked(box) === wanted && !isMixed(box);
  let { element } = (yield* approach(locate, operation)).control;
  if (isMixed(element)) {
    yield* clickOn(locate, operation);
    await operation.settle();
  }
  if (isSet(element)) return;
  if (!wanted && hasTrait(element, 'radio')) throw new Miss(() => 'a radio button cannot be unticked');
  ({ element } = yield* clickOn(locate, operation, { decisive: true }));
  await operation.settle();
  await operation.until(async () => {
    const now = element.isConnected ? { element } : await locate();
    // A box that has gone has done its work, as that of a finished task does.
    return (
      now instanceof Miss ||
      isSet(now.element) ||
      new Miss(() => `it was clicked, and is still ${wanted ? 'off' : 'on'}`)
    );
  });
}
