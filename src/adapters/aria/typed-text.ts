/** A combobox's input shows a search and a choice alike. Only how the text got there tells them apart. */

import { closest, eventTarget, focusedElement, isElement, isTag } from '../../page/dom.js';

let last: { input: Element; before: string; typed: string } | undefined;

export function watchTypedText(): void {
  const listen = (type: string, hear: (target: Element, event: Event) => void): void =>
    window.addEventListener(type, (event) => hear(eventTarget(event), event), true);
  listen('beforeinput', (input) => {
    if (isTag(input, 'input') && textBeforeTyping(input) === undefined)
      last = { input, before: input.value, typed: input.value };
  });
  listen('input', (input, event) => {
    if (!isTag(input, 'input') || last?.input !== input || !event.isTrusted) return;
    last.typed = input.value;
    // Emptying the input drops its choice.
    if (input.value === '') last.before = '';
  });
  listen('pointerdown', (target) => {
    if (isElement(target) && closest(target, '[role=option]')) last = undefined;
  });
  listen('keydown', (target, event) => {
    const picks = (event as KeyboardEvent).key === 'Enter' && target === focusedElement();
    if (picks && target.getAttribute('aria-activedescendant')) last = undefined;
  });
}

/** What the input held before, when its present text was typed and not chosen. */
export function textBeforeTyping(input: HTMLInputElement): string | undefined {
  return last?.input === input && last.typed === input.value ? last.before : undefined;
}
