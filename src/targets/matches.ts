/** What a target's own keys match in some roots, as they are now. */

import { containsInAnyCase } from '../base/text/matching.js';
import { Covers } from '../page/covers.js';
import { contains, matching } from '../page/dom.js';
import { isFrame } from '../page/frames.js';
import { withFrozenPage } from '../page/frozen.js';
import { eitherSpelling } from '../page/rendered-text.js';
import { selectorFor } from '../page/traits.js';
import { contentOf, namesRow, placeOf, type Target } from '../protocol/target.js';
import { type Control, shownOf } from './controls.js';
import { groupsLabelled, iconsNamed, withLabel } from './label-search.js';
import { layers } from './layers.js';
import { textOf } from './names.js';
import { anchorsIn, nearestTo } from './near.js';
import { ownControls } from './own-controls.js';
import { matchingCss } from './places.js';
import { elementsWithRole } from './roles.js';
import { controlsWithText, innermost, matchWords } from './text-search.js';

function matchRole(roots: Element[], role: string, target: Target): Control[] {
  const named = withWords(shownOf(elementsWithRole(roots, role)), target);
  // A library may give the role to a box around the native input, which has it too.
  return /^(checkbox|radio|switch)$/.test(role) ? innermost(named, ({ element }) => element) : named;
}

function withWords(candidates: Control[], { text, containing, label }: Target): Control[] {
  if (containing !== undefined) {
    const holds = (control: Control): boolean =>
      eitherSpelling(textOf(control), (shown) => containsInAnyCase(shown, containing));
    return innermost(candidates.filter(holds), ({ element }) => element);
  }
  const name = text ?? label;
  if (name === undefined) return candidates;
  const worded = text === undefined ? [] : controlsWithText(candidates, text);
  const elements = candidates.map(({ element }) => element);
  return worded.length > 0 ? worded : withLabel(elements, () => [], name);
}

function matchContent(roots: Element[], target: Target, forAction: boolean): Control[] {
  const content = contentOf(target);
  const { control, role, css, label } = content;
  if (control !== undefined) return ownControls(target, roots);
  if (role !== undefined) return matchRole(roots, role, content);
  if (css !== undefined) return shownOf(matchingCss(roots, css));
  const found =
    label === undefined
      ? // Words in a frame are matched by that frame.
        matchWords(roots, content, forAction).filter(({ surface }) => !isFrame(surface))
      : withLabel(
          matching(roots, selectorFor('control')),
          () => groupsLabelled(roots, label),
          label,
          !forAction,
        );
  const name = label ?? (forAction ? content.text : undefined);
  return found.length > 0 || name === undefined ? found : iconsNamed(roots, name);
}

/** A place that says no more than its match, as a button's block does, has the text of `near` outside it. */
function holdOnly(roots: Element[], matches: Control[]): boolean {
  const says = (element: Element): string | undefined => element.textContent?.trim();
  return matches.every(({ surface }) =>
    roots.some((root) => contains(root, surface) && says(root) === says(surface)),
  );
}

export function matchText(roots: Element[], target: Target, forAction: boolean): Control[] {
  return withFrozenPage(() => {
    const all = matchContent(roots, target, forAction);
    // An action says itself what covers its target.
    const covers = new Covers();
    const matches = forAction ? all : all.filter(({ surface }) => !covers.hideAll([surface]));
    if (target.near === undefined || namesRow(target)) return matches;
    // A form's heading may stand outside it. A list that lacks the text has lost that row.
    const isOutside =
      /^(form|group|radiogroup|region|search)$/.test(placeOf(target).role ?? '') &&
      anchorsIn(roots, target.near).length === 0;
    const around = isOutside || holdOnly(roots, matches) ? (layers().at(-1) ?? []) : roots;
    return nearestTo(matches, target.near, around);
  });
}
