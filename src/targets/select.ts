import { sameText } from '../base/text/matching.js';
import { suggest } from '../base/text/nearest.js';
import { count, quote } from '../base/text/wording.js';
import { matching } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import { describeTarget, type Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import { asControl, type Control, controlsIn, isTicked, saysIfChosen, withoutParts } from './controls.js';
import { findRoots } from './find.js';
import { floatingAround, openDialogs } from './layers.js';
import { nameOf } from './names.js';
import { clickOn } from './pointer.js';
import { slideTo } from './slider.js';
import { controlsWithText, elementsWithText } from './text-search.js';
import { keepsOthersOnlyWithKey, labelOfNode, nodesIn, nodesWithText, unfoldNodes } from './tree.js';
import { search, tooFew, viewsOf } from './views.js';

export function noSuchOption(label: string, labels: Iterable<string>): string {
  const all = [...new Set(labels)].filter(Boolean);
  if (all.length === 0) return 'it has no options';
  return `none of its ${count(all.length, 'option')} is ${quote(label)}.${suggest(label, all, 'Options')}`;
}

/** What a person would type to find an option: all of it, its first word, its first letters. */
export function searchesFor(label: string): string[] {
  const [word = label] = /[\p{L}\p{N}]+/u.exec(label) ?? [];
  return [...new Set([label, word, [...word].slice(0, 3).join('')])];
}

/** The click that chooses. Its failure names the option, and not the step's target. */
export async function* clickOption(
  locate: Probe<Control>,
  expected: string,
  operation: Operation,
  modifier?: string,
): Plan {
  try {
    yield* clickOn(locate, operation, { decisive: true, modifier });
  } catch (error) {
    throw error instanceof Miss ? error.expecting(expected) : error;
  }
}

/** The dropdowns in the roots, and the choices that are laid out on the page. */
export function offersIn(roots: Element[]): { dropdowns: Control[]; choices: Control[] } {
  const dropdowns = withoutParts([...controlsIn(roots, ['dropdown'])]);
  const openers = [...controlsIn(roots, ['listOpener'])];
  const standsAlone = ({ element }: Control): boolean =>
    !closestWith(element, 'dropdownPart') &&
    !hasTrait(element, 'dropdown') &&
    !(hasTrait(element, 'listOpener') && !saysIfChosen(element)) &&
    !openers.some(
      (opener) => hasTrait(opener.element, 'expanded') && floatingAround(element, opener.element),
    ) &&
    !(dropdowns.length > 0 && hasTrait(element, 'choiceOfDropdown'));
  const marks = matching(roots, selectorFor('mark', 'cardChoice'))
    .filter(isShown)
    .map((mark) => (hasTrait(mark, 'mark') ? asControl(mark) : { element: mark, surface: mark }));
  const choices = [...controlsIn(roots, ['choice']), ...marks].filter(standsAlone);
  return { dropdowns: dropdowns.length + choices.length > 0 ? dropdowns : openers, choices };
}

function choicesWithText(choices: Control[], label: string): Control[] {
  const matches = controlsWithText(choices, label);
  const hasLine = ({ element }: Control): boolean =>
    hasTrait(element, 'cardChoice') &&
    elementsWithText([element], (shown) => sameText(shown, label)).length > 0;
  return matches.length > 0 ? matches : choices.filter(hasLine);
}

/** Opens a tree's folded nodes, one at a time, until `isFound`. */
export async function* unfoldUntil(
  isFound: () => Promise<boolean>,
  rootsNow: () => Element[],
  operation: Operation,
): Plan {
  const next = (): Control | Miss => {
    const folded = matching(rootsNow(), selectorFor('unfoldButton')).find(isShown);
    return folded ? { element: folded, surface: folded } : new Miss(() => 'nothing is folded');
  };
  while (!(next() instanceof Miss) && !operation.expired && !(await isFound())) {
    yield* clickOn(next, operation);
    await operation.settle();
  }
}

/** A click that opens a dialog, or takes the choice off the page, has done its work too. */
async function confirmChosen(
  locate: Probe<Control>,
  dialogs: Element[],
  expected: string,
  operation: Operation,
): Promise<void> {
  await operation.settle();
  await operation.until(async () => {
    const now = await operation.withSweeps('none', locate);
    const took =
      now instanceof Miss ||
      !saysIfChosen(now.element) ||
      isTicked(now.element) ||
      openDialogs().some((dialog) => !dialogs.includes(dialog));
    return took || new Miss(() => 'it was clicked, and did not take the choice').expecting(expected);
  });
}

type Offer = Control & { kind?: 'dropdown' | 'slider' };

export async function* select(target: Target, label: string, operation: Operation): Plan {
  const place = describeTarget(target);
  const inGroup = `option ${quote(label)} in ${place}`;
  let searched: Element[] = [];
  const locate = async (): Promise<Offer | Miss> => {
    const found = await findRoots(target, operation);
    if (found instanceof Miss) return found;
    const { roots, nth } = found;
    searched = roots;
    const { dropdowns, choices } = offersIn(roots);
    const nodes = nodesIn(roots);
    const matches = nodes.length > 0 ? nodesWithText(nodes, label) : choicesWithText(choices, label);
    const choice = matches[nth ?? 0];
    if (choice) return choice;
    const dropdown = dropdowns[nth ?? 0];
    if (nodes.length > 0 && matches.length === 0 && !(dropdown && hasTrait(dropdown.element, 'dropdown')))
      return new Miss(() => noSuchOption(label, nodes.map(labelOfNode))).expecting(inGroup);
    if (dropdown) return { ...dropdown, kind: 'dropdown' };
    if (nth && matches.length + dropdowns.length > 0) return tooFew(matches.length || dropdowns.length, nth);
    const slider = choices.length === 0 ? [...controlsIn(roots, ['slider'])][nth ?? 0] : undefined;
    if (slider) return { ...slider, kind: 'slider' };
    if (choices.length === 0) return new Miss(() => 'it has no dropdown and no options to choose from');
    const names = choices.map(nameOf);
    const far = await search(
      viewsOf([roots], { text: label }, operation),
      () => choicesWithText(offersIn(roots).choices, label)[0],
    );
    return far ?? new Miss(() => noSuchOption(label, names)).expecting(inGroup);
  };

  const isFound = async (): Promise<boolean> => !((await locate()) instanceof Miss);
  if (!(await isFound())) {
    await operation.until(() => findRoots(target, operation));
    await isFound();
    yield* unfoldUntil(isFound, () => searched, operation);
    yield* unfoldNodes(isFound, () => searched, operation);
  }
  const offer = await operation.until(locate);
  const { element, kind } = offer;
  if (kind === 'dropdown') {
    const choose = widgetPart(element, 'select');
    if (!choose) throw new Miss(() => 'no adapter can choose from its dropdown');
    yield* choose(
      { locate, label, expected: `option ${quote(label)} in the dropdown of ${place}` },
      operation,
    );
  } else if (kind === 'slider') yield* slideTo(locate, label, operation);
  else if (!isTicked(element)) {
    const dialogs = openDialogs();
    yield* clickOption(
      locate,
      inGroup,
      operation,
      keepsOthersOnlyWithKey(offer) ? 'ControlOrMeta' : undefined,
    );
    // A block of our framework always takes it, and its own actions may then set it again.
    if (saysIfChosen(element) && !framework.isPresent())
      await confirmChosen(locate, dialogs, inGroup, operation);
  }
}
