/** The check that a person means by pointing at an element. */

import { normalise } from '../base/text/matching.js';
import { childNodesOf, contains, isText } from '../page/dom.js';
import { renderedText } from '../page/rendered-text.js';
import { hasTrait } from '../page/traits.js';
import type { Pointed } from '../protocol/recording.js';
import { heldIn, holdsSeveral } from '../survey/whole-inputs.js';
import { isTicked, whyBlocked } from '../targets/controls.js';
import { sceneTextOf } from '../targets/scene.js';
import { targetFor, targetForControl } from '../targets/target-for.js';
import { elementsWithText } from '../targets/text-search.js';
import { aimAtInput, inputAround, isPassword } from './input-in-play.js';
import { controlAt } from './press-intent.js';

export function pointedAt(element: Element): Pointed | undefined {
  const input = inputAround(element);
  if (input) {
    const [aim, held] = [aimAtInput(input), heldIn(input)];
    if (isPassword(input.control.element)) return aim && { kind: 'visible', aim };
    return aim && { kind: 'value', aim, equals: holdsSeveral(input) ? held : held.join(' ') };
  }
  const control = controlAt(element);
  const aim = control && targetForControl(control);
  if (aim && whyBlocked(control)) return { kind: 'disabled', aim };
  if (aim && hasTrait(control.element, 'tick'))
    return { kind: 'value', aim, equals: isTicked(control.element) };
  // A box with several texts stands for its first.
  const holder = elementsWithText([element], (shown) => /[\p{L}\p{N}]/u.test(shown)).find((each) =>
    contains(element, each),
  );
  const hasOwnWords = [...childNodesOf(element)].some((node) => isText(node) && node.data.trim());
  const shown = hasOwnWords ? element : holder;
  if (shown) return { kind: 'text', seen: sceneTextOf(shown, normalise(renderedText(shown).source)) };
  const target = aim ?? targetFor(element);
  return target && { kind: 'visible', aim: target };
}
