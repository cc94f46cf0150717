/** Why a target matched nothing, or too much, and what would work. */

import { containsInAnyCase, sameText } from '../base/text/matching.js';
import { nearest, suggest } from '../base/text/nearest.js';
import { quote, sentence } from '../base/text/wording.js';
import { matching } from '../page/dom.js';
import { withFrozenPage } from '../page/frozen.js';
import { renderedText } from '../page/rendered-text.js';
import { INPUTS, selectorFor } from '../page/traits.js';
import { describeHidden, whyHidden } from '../page/visibility.js';
import { contentOf, describeTarget, type Target } from '../protocol/target.js';
import type { Control } from './controls.js';
import { withLabel } from './label-search.js';
import { bare, labelTiers } from './labels.js';
import { matchText } from './matches.js';
import { nameOf } from './names.js';
import { matchingCss } from './places.js';
import { roleOf } from './roles.js';
import { targetsOf } from './target-for.js';
import { allControls, elementsWithText, explainNoMatch, whyTextIsHidden } from './text-search.js';

const MOST_OFFERED = 5;

function offer(heading: string, controls: Control[]): string {
  const targets = targetsOf(controls.slice(0, MOST_OFFERED));
  const more = controls.length > MOST_OFFERED ? `, and ${controls.length - MOST_OFFERED} more` : '';
  return targets.length > 0 ? ` ${heading}: ${targets.join(', ')}${more}.` : '';
}

function nearlyNamed(controls: Control[], wanted: string): Control[] {
  const namesOf = (control: Control): string[] => [nameOf(control), ...labelTiers(control).flat()];
  const best = [bare(wanted), ...nearest(wanted, controls.flatMap(namesOf))];
  return [...new Set(best.flatMap((name) => controls.filter((control) => namesOf(control).includes(name))))];
}

function explainOwnKeys(roots: Element[], { role, label, css, text, containing }: Target): string {
  if (css !== undefined) {
    const reason = matchingCss(roots, css)
      .map((element) => whyHidden(element))
      .find(Boolean);
    return reason ? `it is in the page, but ${describeHidden(reason)}` : 'no visible element matches it';
  }
  const name = label ?? text ?? containing;
  const controls = allControls(roots);
  const ofKind =
    role === undefined
      ? controls.filter(({ element }) => element.matches(selectorFor(...INPUTS)))
      : matchText(roots, { role }, false);
  if (name === undefined)
    return `no ${role} is visible.${suggest(
      role ?? '',
      controls.map(({ element }) => roleOf(element) ?? ''),
      'The controls here have the roles',
    )}`;
  const hidden =
    label === undefined ? undefined : whyTextIsHidden(roots, (shown) => sameText(bare(shown), bare(label)));
  const others =
    offer('Nearest', nearlyNamed([...new Set([...controls, ...ofKind])], name)) ||
    offer(role === undefined ? 'The inputs here' : 'Those here', ofKind);
  const verb = label !== undefined ? 'has the label' : text !== undefined ? 'has the text' : 'contains';
  return `no visible ${role ?? 'control'} ${verb} ${quote(name)}.${hidden ? ` Those words are in the page, but ${hidden}.` : ''}${others}`;
}

/** `names` are those of controls that were seen on the way. */
export function explainMiss(roots: Element[], names: string[], target: Target, forAction: boolean): string {
  return withFrozenPage(() => {
    const { near } = target;
    const others = near === undefined ? [] : matchText(roots, { ...target, near: undefined }, forAction);
    if (near !== undefined && others.length > 0) {
      const lines = elementsWithText(roots, (shown) => shown.trim() !== '').map(
        (line) => renderedText(line).styled,
      );
      const isThere = elementsWithText(roots, (shown) => containsInAnyCase(shown, near)).length > 0;
      return isThere
        ? `the row or card of ${quote(near)} has none.${offer('Others', others)}`
        : `no visible text contains ${quote(near)}.${suggest(near, lines)}`;
    }
    const content = contentOf(target);
    if ((content.role ?? content.label ?? content.css) !== undefined) {
      const isCovered = !forAction && matchText(roots, target, true).length > 0;
      return isCovered
        ? `it is in the page, but ${describeHidden('covered')}`
        : explainOwnKeys(roots, content);
    }
    const labelled =
      content.text === undefined
        ? []
        : withLabel(matching(roots, selectorFor('control')), () => [], content.text);
    const said = explainNoMatch(roots, names, target, forAction);
    return labelled.length > 0 ? sentence(said) + offer('It is the label of', labelled) : said;
  });
}

export function describeTie(target: Target, matches: Control[]): string {
  const each = offer('They are', matches);
  return `${matches.length} elements match ${describeTarget(target)}; the first was taken. Say which with nth or blockId.${each}`;
}
