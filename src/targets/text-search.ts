/** Finding things by their words. */

import { containsInAnyCase, containsText, normalise, sameText } from '../base/text/matching.js';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { contains, labelledControl, matching, parentOf } from '../page/dom.js';
import { isFrame } from '../page/frames.js';
import { once } from '../page/frozen.js';
import { eitherSpelling, type Rendered, renderedText } from '../page/rendered-text.js';
import { hasTrait } from '../page/traits.js';
import { describeHidden, whyHidden } from '../page/visibility.js';
import type { Target } from '../protocol/target.js';
import { wordsOf } from '../protocol/target.js';
import { asControl, type Control, controlsIn, looksClickable } from './controls.js';
import { accessibleNames, hasWords, textOf } from './names.js';

export function innermost<T>(matches: T[], elementOf: (match: T) => Element): T[] {
  const outer = new Set<Element>();
  for (const match of matches) {
    let parent = parentOf(elementOf(match));
    for (; parent && !outer.has(parent); parent = parentOf(parent)) outer.add(parent);
  }
  return matches.filter((match) => !outer.has(elementOf(match)));
}

function textsIn(root: Element): [Element, Rendered][] {
  return once(textsIn, root, () => {
    const texts: [Element, Rendered][] = [];
    renderedText(root, { visit: (element, text) => text.source !== '' && texts.push([element, text]) });
    return texts;
  });
}

export const allControls = (roots: Element[]): Control[] =>
  roots.length === 1
    ? once(allControls, roots[0] as Element, () => [...controlsIn(roots)])
    : [...controlsIn(roots)];

export function elementsWithText(roots: Element[], test: (text: string) => boolean): Element[] {
  const found = new Set<Element>();
  for (const [element, text] of roots.flatMap(textsIn)) if (eitherSpelling(text, test)) found.add(element);
  return innermost([...found], (element) => element);
}

/** Controls that read `wanted`; failing those, controls with no words that are named so. */
export function controlsWithText(controls: Control[], wanted: string): Control[] {
  const read = controls.map((control) => ({ control, text: textOf(control) }));
  let matches = read.filter(({ text }) => eitherSpelling(text, (shown) => sameText(shown, wanted)));
  if (matches.length === 0) {
    matches = read.filter(
      ({ control, text }) =>
        !hasWords(text) && accessibleNames(control).some((name) => sameText(name, wanted)),
    );
  }
  // A count or a badge that a style sheet adds is not part of what the control is called.
  if (matches.length === 0) {
    matches = read.filter(
      ({ control: { surface }, text }) =>
        containsText(text.source, wanted) &&
        sameText(renderedText(surface, { withoutGenerated: true }).source, wanted),
    );
  }
  return innermost(matches, ({ control }) => control.element).map(({ control }) => control);
}

/** In an `expect`, words count wherever they can be seen. An action needs something that takes a click. */
export function matchWords(
  roots: Element[],
  { text = '', containing }: Target,
  forAction: boolean,
): Control[] {
  if (containing !== undefined) {
    return elementsWithText(roots, (shown) => containsInAnyCase(shown, containing)).map(asControl);
  }
  const controls = controlsWithText(allControls(roots), text);
  // An input that is only labelled with the words comes after whatever shows them and takes a click.
  const byLabelOnly = controls.every(({ element }) => hasTrait(element, 'labelledInput'));
  if (forAction && !byLabelOnly) return controls;
  const elements = elementsWithText(roots, (shown) => sameText(shown, text));
  if (forAction) {
    const clickable = elements.filter(looksClickable).map(asControl);
    return clickable.length > 0 ? clickable : controls;
  }
  const apart = elements.filter((element) =>
    controls.every(
      ({ surface, element: own }) =>
        !contains(surface, element) && !contains(element, own) && labelledControl(element) !== own,
    ),
  );
  return [...controls, ...apart.map(asControl)];
}

/** The innermost elements that hold the text, seen or not. */
export function holdersOf(roots: Element[], test: (text: string) => boolean): Element[] {
  const holders = matching(roots, '*').filter((element) => test(element.textContent ?? ''));
  return innermost(holders, (element) => element).filter(
    (element) => !element.matches('script, style, title'),
  );
}

/** Text that is in the page and cannot be seen, and why. */
export function whyTextIsHidden(roots: Element[], test: (text: string) => boolean): string | undefined {
  const reason = holdersOf(roots, test)
    .map((element) => whyHidden(element))
    .find(Boolean);
  return reason && describeHidden(reason);
}

export function explainNoMatch(
  roots: Element[],
  names: string[],
  target: Target,
  forAction: boolean,
): string {
  const { text = '', containing } = wordsOf(target);
  const wanted = containing ?? text;
  const fits = (shown: string): boolean =>
    containing === undefined ? sameText(shown, text) : containsInAnyCase(shown, containing);
  const holders = elementsWithText(roots, fits).filter((holder) => !isFrame(holder));
  if (holders.length > 0 && !forAction)
    return `${quote(wanted)} is in the page, but ${describeHidden('covered')}`;
  if (holders.length > 0) {
    return `${quote(wanted)} is plain text, not a control. To click it all the same, use containing`;
  }
  const hidden = whyTextIsHidden(roots, fits);
  if (hidden) return `${quote(wanted)} is in the page, but ${hidden}`;
  const lines = (): string[] =>
    elementsWithText(roots, (shown) => normalise(shown) !== '').map(
      (element) => renderedText(element).styled,
    );
  if (containing !== undefined)
    return `no visible text contains ${quote(wanted)}.${suggest(wanted, lines())}`;
  const near = suggest(
    wanted,
    forAction ? names : [...names, ...lines()],
    forAction ? 'Controls' : undefined,
  );
  const partly = elementsWithText(roots, (shown) => containsText(shown, wanted)).length > 0;
  const advice = partly ? ' text is the whole text; for a part of it, use containing.' : '';
  return `no visible ${forAction ? 'control' : 'element'} has the text ${quote(wanted)}.${near}${advice}`;
}
