/** What a target's own keys match in some roots, as they are now. */

import { containsInAnyCase } from '../base/text/matching.js';
import { Covers } from '../page/covers.js';
import { isFrame } from '../page/frames.js';
import { once, withFrozenPage } from '../page/frozen.js';
import { eitherSpelling } from '../page/rendered-text.js';
import { hasTrait } from '../page/traits.js';
import { showsSomething } from '../page/visibility.js';
import { contentOf, namesRow, type Target } from '../protocol/target.js';
import type { Control } from './controls.js';
import { groupsLabelled, withLabel } from './labels.js';
import { textOf } from './names.js';
import { nearestTo } from './near.js';
import { ownControls } from './own-controls.js';
import { matchingCss } from './places.js';
import { elementsWithRole } from './roles.js';
import { allControls, controlsWithText, innermost, matchWords } from './text-search.js';

/** As controls where they are ones, since a widget hides its real input. */
function shownOf(elements: Element[], roots: Element[]): Control[] {
  const controls = new Map(allControls(roots).map((control) => [control.element, control]));
  return elements.flatMap(
    (element) =>
      controls.get(element) ??
      (!hasTrait(element, 'control') && once(shownOf, element, () => showsSomething(element))
        ? { element, surface: element }
        : []),
  );
}

function matchRole(roots: Element[], role: string, { text, containing, label }: Target): Control[] {
  const candidates = shownOf(elementsWithRole(roots, role), roots);
  if (containing !== undefined) {
    const holds = (control: Control): boolean =>
      eitherSpelling(textOf(control), (shown) => containsInAnyCase(shown, containing));
    return innermost(candidates.filter(holds), ({ element }) => element);
  }
  const worded = text === undefined ? [] : controlsWithText(candidates, text);
  const name = text ?? label;
  return worded.length > 0 ? worded : name === undefined ? candidates : withLabel(candidates, () => [], name);
}

function matchContent(roots: Element[], target: Target, forAction: boolean): Control[] {
  const content = contentOf(target);
  const { control, role, css, label } = content;
  if (control !== undefined) return ownControls(target, roots);
  if (role !== undefined) return matchRole(roots, role, content);
  if (css !== undefined) return shownOf(matchingCss(roots, css), roots);
  if (label !== undefined) return withLabel(allControls(roots), () => groupsLabelled(roots, label), label);
  return matchWords(roots, content, forAction);
}

export function matchText(roots: Element[], target: Target, forAction: boolean): Control[] {
  return withFrozenPage(() => {
    const all = matchContent(roots, target, forAction);
    // An action says itself what covers its target, and cannot reach into a frame.
    const covers = new Covers();
    const matches = all.filter(({ surface }) => (forAction ? !isFrame(surface) : !covers.hideAll([surface])));
    return target.near === undefined || namesRow(target) ? matches : nearestTo(matches, target.near, roots);
  });
}
