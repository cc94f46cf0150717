/** Emptying a dropdown of any make, in each way that a person would try. */

import { show } from '../../base/text/wording.js';
import { blur, closest, focus, parentOf, queryAll } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan, Probe } from '../../page/operation.js';
import { isShown } from '../../page/visibility.js';
import { wrappersOf } from '../../targets/choice-box.js';
import type { Control } from '../../targets/controls.js';
import { approach, clickOn } from '../../targets/pointer.js';
import type { Dropdown } from './combobox.js';
import { putAway } from './popup.js';
import { chipsOf, chosenLabels, type Parts, partsOf, readShown } from './shown-value.js';

const CROSS =
  '[aria-label*=clear i], [title*=clear i], [class*=clear i]:not([class*=clearfix], [class*=clearable i], input), abbr[class*=close]';

function crossOf({ box, input }: Parts): Element | undefined {
  const beside =
    box === input || !input ? wrappersOf(box).find((wrapper) => wrapper === parentOf(box)) : undefined;
  const isCross = (each: Element): boolean =>
    isShown(each) && each.getBoundingClientRect().width < 48 && !closest(each, '[role=listbox]');
  return queryAll(CROSS, beside ?? box).find(isCross);
}

const typed = ({ input, select }: Parts): string => (input && !select && isShown(input) ? input.value : '');

export async function* clearDropdown(
  dropdown: Dropdown,
  isChosen: (option: Control) => boolean,
  find: Probe<Control>,
  operation: Operation,
): Plan {
  const { control: first, point } = yield* approach(find, operation);
  let control = first;
  const locate: Probe<Control> = () => (control.element.isConnected ? control : find());
  const parts = (): Parts => partsOf(control.element);
  const held = (): string => [...chosenLabels(parts()), typed(parts())].join('');
  async function* press(button: Element | undefined): Plan {
    if (!button) return;
    const there = (): Control | Miss =>
      isShown(button) ? { element: button, surface: button } : new Miss(() => 'its clear button has gone');
    yield* clickOn(there, operation, { decisive: true });
  }
  let isEmptyByList = false;
  const ways: (() => Plan)[] = [
    () => press(crossOf(parts())),
    () => press(chipsOf(parts()).findLast(({ remover }) => remover)?.remover),
    async function* byKeyboard() {
      const { input } = parts();
      if (!input) return;
      focus(input, { preventScroll: true });
      input.select();
      await operation.rendered();
      yield { kind: 'press', key: 'Backspace', decisive: true };
    },
    async function* inList() {
      if (!dropdown.popupOf(control)) yield* dropdown.open(locate, operation);
      await operation.settle();
      const options = (): Control[] =>
        [dropdown.popupOf(control) ?? []].flat().flatMap((popup) => dropdown.optionsIn(popup));
      const blankLabel = [...(parts().select?.options ?? [])].find(({ value }) => value === '')?.label;
      const blank = options().find(
        ({ element }) =>
          element.matches('[data-value=""]') || (blankLabel && element.textContent?.trim() === blankLabel),
      );
      isEmptyByList = blank !== undefined;
      // Its own words for "nothing" cannot be told from a choice, but its list can.
      const isOfSeveral = ({ element }: Control): boolean =>
        closest(element, '[aria-multiselectable=true]') !== null;
      isEmptyByList ||=
        !parts().input &&
        !parts().select &&
        chipsOf(parts()).every(({ remover }) => !remover) &&
        options().some(isOfSeveral) &&
        !options().some(isChosen);
      const option = blank ?? options().find(isChosen);
      if (option) yield* clickOn(() => option, operation, { decisive: true });
    },
  ];
  if (held() === '') return;
  // A cross may show only under the pointer.
  yield { kind: 'hover', ...point };
  operation.beginAction();
  await operation.settle();
  for (const way of ways)
    for (let before = ''; held() !== '' && held() !== before && !isEmptyByList && !operation.expired; ) {
      before = held();
      yield* way();
      await operation.settle();
      const now = await locate();
      if (now instanceof Miss) return;
      control = now;
    }
  yield* putAway(control, operation, { commits: true });
  // One that must have a value puts it back when it is left.
  const { input } = parts();
  if (input?.matches(':focus')) {
    blur(input);
    await operation.settle();
    if (!input.matches('[aria-expanded]')) focus(input, { preventScroll: true });
  }
  if (isEmptyByList) return;
  await operation.until(
    () =>
      held() === '' ||
      new Miss(() => `it has no way to be cleared, and still shows ${show(readShown(parts()).shown)}`),
  );
}
