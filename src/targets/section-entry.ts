/** Typing a date or time into its sections, one after another. */

import { describeHeld } from '../base/text/partial-values.js';
import { listOf, quote } from '../base/text/wording.js';
import { closest, focus } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import { approach } from './pointer.js';
import { holdsPart, isBlank, partsOf, readSections } from './sections.js';
import { moveFor } from './typing.js';

// Backspace may take one digit at a time.
const MOST_DIGITS = 4;

export async function* fillSections(locate: Probe<Element[]>, text: string, operation: Operation): Plan {
  let sections: Element[] = [];
  yield* approach(async () => {
    const found = await locate();
    if (found instanceof Miss) return found;
    sections = found;
    const element = found[0] as Element;
    return element.matches('[aria-readonly=true]')
      ? new Miss(() => 'its input is read-only')
      : { element, surface: closest(element, '[role=group]') ?? element };
  }, operation);
  const parts = text === '' ? [] : partsOf(text, sections);
  if (!parts) {
    const names = listOf(sections.map((section) => section.getAttribute('aria-label') ?? '?'));
    throw new Miss(
      () =>
        `${quote(text)} does not fit its parts (${names}). Write it as the field shows it, or as in 2031-03-14 09:30`,
    );
  }
  operation.beginAction();
  // An old day could keep a new month from being taken, so all are emptied first.
  for (const section of sections)
    for (let presses = 0; presses < MOST_DIGITS && !isBlank(section); presses += 1) {
      focus(section, { preventScroll: true });
      await operation.rendered();
      yield { kind: 'press', key: 'Backspace' };
      await operation.rendered();
    }
  for (const [index, part] of parts.entries()) {
    const section = sections[index] as Element;
    focus(section, { preventScroll: true });
    await operation.rendered();
    for (const key of part) {
      yield { ...moveFor(key), decisive: index === parts.length - 1 };
      await operation.betweenKeys();
      // The first letters of a word choose it, and the focus moves on.
      if (/\D/.test(part) && holdsPart(section, part)) break;
    }
  }
  await operation.settle();
  const isKept = (section: Element, index: number): boolean =>
    !section.isConnected || (text === '' ? isBlank(section) : holdsPart(section, parts[index] as string));
  if (!sections.every(isKept))
    throw new Miss(() => describeHeld(quote(readSections(sections).shown), quote(text)));
}
