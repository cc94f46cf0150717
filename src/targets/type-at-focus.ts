/** The type step. */

import { documentIn, focusedElement, isTag, pageBody } from '../page/dom.js';
import { hadEffect, watchEffects } from '../page/effects.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { hasTrait } from '../page/traits.js';
import { moveFor } from './typing.js';

const NAMED_KEYS: Record<string, string> = { '\n': 'Enter', '\t': 'Tab' };

/** Where the next key goes. A frame of another origin does not tell, and so stands for what is in it. */
function receiver(scope: Document = document): Element | null {
  const focused = focusedElement(scope);
  const inner = isTag(focused, 'iframe') && documentIn(focused);
  return inner ? receiver(inner) : focused;
}

const isField = (element: Element | null): element is Element =>
  element !== null && (hasTrait(element, 'field') || (element as HTMLElement).isContentEditable);

export async function* typeAtFocus(text: string, operation: Operation): Plan {
  const keys = [...text.replace(/\r\n?/g, '\n')];
  // A field may get the focus on a timer. Without one, the page's own key handlers may still want the keys.
  if (!isField(receiver())) await operation.settle({ includeTimers: true });
  const first = receiver();
  if (!isField(first)) watchEffects();
  let isTaken = false;
  for (const [index, key] of keys.entries()) {
    if (index > 0) await operation.betweenKeys();
    const now = receiver();
    const isUnseen = isTag(now, 'iframe');
    if (isUnseen || (now && hasTrait(now, 'password')))
      for (const part of [text, ...text.split(/[\t\r\n]/)].filter(Boolean))
        operation.notice({ kind: 'password', text: part });
    if (index === 0 && isField(now) && now.hasAttribute('readonly') && !hasTrait(now, 'dropdown'))
      throw new Miss(() => 'the field that has the focus is read-only');
    isTaken ||= isUnseen || isField(now);
    const named = NAMED_KEYS[key];
    yield named
      ? { kind: 'press', key: named, decisive: true }
      : { ...moveFor(key), decisive: index === keys.length - 1 };
  }
  if (isTaken) return;
  await operation.settle({ includeTimers: true });
  if (hadEffect(true)) return;
  const place =
    first && first !== pageBody() ? `the focus is on <${first.localName}>` : 'nothing has the focus';
  throw new Miss(() => `${place}, and the keys changed nothing. Click a field first, or use fill`);
}
