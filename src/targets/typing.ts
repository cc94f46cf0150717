/** Text as a person's keys give it: one at a time, each after the page has dealt with the last. */

import { focusedElement, isTag } from '../page/dom.js';
import type { Operation, Plan } from '../page/operation.js';
import { hasTrait } from '../page/traits.js';
import type { Move } from '../protocol/messages.js';
import { textInField } from './controls.js';

// What a handler makes of keys shows well within this many. The middle of a longer text is inserted.
const FIRST_KEYS = 64;
const LAST_KEYS = 4;

export function moveFor(text: string): Move {
  if (/^[ -~]$/.test(text)) return { kind: 'type', text };
  // Enter and Tab would leave the field, and an emoji has no key.
  return { kind: /^\P{Cc}$/u.test(text) && text.length === 1 ? 'key' : 'insert', text };
}

/** Returns each field that took keys, with what it held when the focus left it. Rows of boxes pass the focus on. */
export async function* typeKeys(
  field: Element,
  text: string,
  operation: Operation,
): Plan<Map<Element, string>> {
  // In a one-line input, a line break would submit the form.
  const keys = [...(isTag(field, 'input') ? text.replace(/[\r\n]+$/, '').replace(/\r?\n|\r/g, ' ') : text)];
  if (keys.length > FIRST_KEYS + LAST_KEYS)
    keys.splice(FIRST_KEYS, Infinity, keys.slice(FIRST_KEYS, -LAST_KEYS).join(''), ...keys.slice(-LAST_KEYS));
  const taken = new Map<Element, string>();
  for (const [index, key] of keys.entries()) {
    if (index > 0) await operation.betweenKeys();
    const receiver = (index > 0 && focusedElement()) || field;
    yield { ...moveFor(key), decisive: index === keys.length - 1 };
    if (hasTrait(receiver, 'field')) taken.set(receiver, textInField(receiver));
  }
  return taken;
}
