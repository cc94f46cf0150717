/** The words by which a person knows a control. */

import { normalise } from '../base/text/matching.js';
import { byId, closest, contains, labelsOf, queryAll, selfAndAncestors } from '../page/dom.js';
import { once } from '../page/frozen.js';
import { type Rendered, renderedText } from '../page/rendered-text.js';
import { type Control, controlsIn, isTickBox } from './controls.js';

/** When several inputs have one id, the browser gives all their labels to the first. A person gives each to the nearest. */
export function ownLabels(element: Element): Element[] {
  const twins =
    element.id === ''
      ? []
      : queryAll(`[id="${CSS.escape(element.id)}"]`).filter(
          (each) => byId(element.id, each) === byId(element.id, element),
        );
  if (twins.length < 2) return labelsOf(element);
  const nearestTo = (label: Element): Element | undefined => {
    for (const around of selfAndAncestors(label)) {
      const inside = twins.find((twin) => contains(around, twin));
      if (inside) return inside;
    }
    return undefined;
  };
  return [...new Set(twins.flatMap(labelsOf))].filter((label) => nearestTo(label) === element);
}

export const textOf = (control: Control): Rendered =>
  once(textOf, control.surface, () => readTextOf(control));

function readTextOf({ element, surface }: Control): Rendered {
  if (!isTickBox(element)) return renderedText(surface);
  const labels = [closest(element, 'label'), ...ownLabels(element)].filter((label) => label !== null);
  return (
    labels.map((label) => renderedText(label)).find(({ source }) => source !== '') ?? renderedText(surface)
  );
}

/** The names that a control with no words of its own answers to. */
export function accessibleNames({ element, surface }: Control): string[] {
  const references = (element.getAttribute('aria-labelledby') ?? '').split(/\s+/);
  const names = [
    references.map((id) => byId(id, element)?.textContent ?? '').join(' '),
    element.getAttribute('aria-label'),
    ...ownLabels(element).map((label) => label.textContent),
    element.getAttribute('title'),
    element.getAttribute('alt'),
    ...queryAll('[aria-label], img[alt], svg > title, [title]', surface).map(
      (icon) =>
        icon.getAttribute('aria-label') ??
        icon.getAttribute('alt') ??
        icon.getAttribute('title') ??
        icon.textContent,
    ),
  ];
  return names.map((name) => normalise(name ?? '')).filter((name) => name !== '');
}

export function hasWords({ source }: Rendered): boolean {
  return /[\p{L}\p{N}]/u.test(source);
}

export function nameOf(control: Control): string {
  const text = textOf(control);
  return hasWords(text) ? text.styled : (accessibleNames(control)[0] ?? text.styled);
}

export function controlNames(roots: Element[]): string[] {
  return Array.from(controlsIn(roots), nameOf);
}
