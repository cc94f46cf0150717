/** Choosing from a combobox that opens a list of options. */

import { blur, byId, closest, focus, focusedElement, matching, queryAll } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan, Probe } from '../../page/operation.js';
import { hasTrait } from '../../page/traits.js';
import { isShown } from '../../page/visibility.js';
import type { Choice, Widget } from '../../targets/adapter.js';
import { labelsAlong } from '../../targets/check-options.js';
import { type Control, isTicked } from '../../targets/controls.js';
import { openPopups } from '../../targets/layers.js';
import { nameOf } from '../../targets/names.js';
import { clickOn } from '../../targets/pointer.js';
import { clickOption, noSuchOption, unfoldUntil } from '../../targets/select.js';
import { scrollAndRender, searchThrough } from '../../targets/sweeping.js';
import { controlsWithText } from '../../targets/text-search.js';
import { virtualListOf } from '../../targets/virtual-list.js';
import type { Windowed } from '../../targets/windowed.js';

/** Where a library's dropdown differs from the ARIA pattern. */
export interface Dropdown {
  /** The popup around the list that `aria-controls` names. */
  popupAround(list: Element): Element;
  /** Whether an open popup is this kind's, when `aria-controls` names nothing. */
  isUnnamedPopup(popup: Element): boolean;
  /** Selectors, inside the popup. */
  option: string;
  /** What its list is made of, when that is more than its options. */
  item?: string;
  scroller: string;
  /** The labels of all the options of a virtual list. They only say where to scroll: the page decides. */
  listedLabels?(scroller: Element): string[];
  listsOnlyOptions?(scroller: Element): boolean;
  isMultiple(combobox: Control, option: Element): boolean;
  /** A multiple select stays open after a pick, where its options would be read as the block's text. */
  closesOnBlur?: boolean;
}

export const ARIA_DROPDOWN: Dropdown = {
  popupAround: (list) => list,
  isUnnamedPopup: (popup) => hasTrait(popup, 'listbox'),
  option: '[role=option]',
  scroller: '[role=listbox], :scope > *',
  isMultiple: (_, option) => closest(option, '[aria-multiselectable=true]') !== null,
};

/** Only the popup that this control owns: another's may still be fading. */
function popupOf({ element }: Control, dropdown: Dropdown): Element | undefined {
  const expanded = element.getAttribute('aria-expanded');
  if (expanded === 'false') return undefined;
  const ids = (element.getAttribute('aria-controls') ?? element.getAttribute('aria-owns') ?? '').split(/\s+/);
  const named = ids.map((id) => byId(id, element)).find(Boolean);
  const unnamed = (): Element | undefined =>
    expanded === 'true' || element === focusedElement()
      ? openPopups().findLast(dropdown.isUnnamedPopup)
      : undefined;
  const popup = named ? dropdown.popupAround(named) : unnamed();
  return popup && isShown(popup) ? popup : undefined;
}

function optionsIn(popup: Element | undefined, dropdown: Dropdown): Control[] {
  const options = matching(popup ? [popup] : [], dropdown.option).filter(isShown);
  return options.map((element) => ({ element, surface: element }));
}

function scrollerOf(popup: Element, dropdown: Dropdown): Element | undefined {
  const scrolls = (element: Element): boolean =>
    element.clientHeight > 0 &&
    element.scrollHeight > element.clientHeight + 1 &&
    getComputedStyle(element).overflowY !== 'visible';
  return [popup, ...queryAll(dropdown.scroller, popup)].find(scrolls);
}

/** Scrolls the list if need be, and adds each label that it passes to `seen`. */
async function findOption(
  popup: Element,
  dropdown: Dropdown,
  label: string,
  seen: Set<string>,
  operation: Operation,
): Promise<Control | undefined> {
  const look = (): Control | undefined => {
    const options = optionsIn(popup, dropdown);
    const matches = controlsWithText(options, label);
    if (matches.length === 0) for (const option of options) seen.add(nameOf(option));
    return (
      matches.find(({ element }) => !element.matches('[aria-disabled=true], [class*="-disabled"]')) ??
      matches[0]
    );
  };
  const here = look();
  const list = here ? undefined : listIn(popup, dropdown);
  if (!list) return here;
  if (list.showsAll()) {
    // Some lists load more at their end.
    await scrollAndRender(list.element, { top: list.element.scrollHeight }, operation);
    return look();
  }
  for (const listed of dropdown.listedLabels?.(list.element) ?? []) seen.add(listed);
  const stops = searchThrough(list, { text: label }, operation);
  // Not with `for await`, whose end would scroll the list back.
  while (!(await stops.next()).done) {
    const option = look();
    if (option) return option;
  }
  return undefined;
}

export function listIn(popup: Element, dropdown: Dropdown): Windowed | undefined {
  const element = scrollerOf(popup, dropdown);
  const { listedLabels, item = dropdown.option } = dropdown;
  return (
    element &&
    virtualListOf({
      element,
      items: () => queryAll(item, element),
      labels: listedLabels && (() => listedLabels(element)),
    })
  );
}

async function* close(combobox: Control, dropdown: Dropdown, operation: Operation): Plan {
  operation.beginAction();
  await operation.rendered();
  if (dropdown.closesOnBlur) blur(combobox.element);
  else yield { kind: 'press', key: 'Escape', decisive: true };
  while (popupOf(combobox, dropdown) && !operation.expired) await operation.pause();
}

async function* readDropdown(
  dropdown: Dropdown,
  locate: Probe<Control>,
  judge: (labels: string[]) => true | Miss,
  operation: Operation,
): Plan {
  let combobox = await operation.until(locate);
  const wasOpen = popupOf(combobox, dropdown) !== undefined;
  if (!wasOpen) combobox = yield* clickOn(locate, operation);
  const read = async (): Promise<true | Miss> => {
    const popup = popupOf(combobox, dropdown);
    if (!popup) return new Miss(() => 'the dropdown did not open');
    const list = listIn(popup, dropdown);
    // A list that shows just its data need not be scrolled, unless that has the headings of groups in it.
    const isPlain = list?.showsOnlyData?.() && !list.showsAll() && dropdown.listsOnlyOptions?.(list.element);
    return judge(
      list && isPlain
        ? (dropdown.listedLabels?.(list.element) ?? [])
        : await labelsAlong([popup], () => optionsIn(popup, dropdown), operation),
    );
  };
  await operation.until(() => operation.onceSettled(read));
  if (!wasOpen) yield* close(combobox, dropdown, operation);
}

export function dropdownWidget(dropdown: Dropdown): Widget {
  return {
    select: (choice, operation) => chooseFromDropdown(dropdown, choice, operation),
    readOptions: (locate, judge, operation) => readDropdown(dropdown, locate, judge, operation),
  };
}

async function* chooseFromDropdown(
  dropdown: Dropdown,
  { locate, label, expected }: Choice,
  operation: Operation,
): Plan {
  let combobox = await operation.until(locate);
  if (!popupOf(combobox, dropdown)) combobox = yield* clickOn(locate, operation);
  const input = combobox.element.matches('input:not([readonly])')
    ? (combobox.element as HTMLInputElement)
    : undefined;
  const seen = new Set<string>();
  const locateOption = async (): Promise<Control | Miss> => {
    const current = combobox.element.isConnected ? combobox : await locate();
    const popup = current instanceof Miss ? undefined : popupOf(current, dropdown);
    if (!popup) return new Miss(() => 'the dropdown did not open').expecting(expected);
    const option = await findOption(popup, dropdown, label, seen, operation);
    return option ?? new Miss(() => noSuchOption(label, seen)).expecting(expected);
  };

  await operation.rendered();
  if (optionsIn(popupOf(combobox, dropdown), dropdown).length === 0) await operation.settle();
  // Searching runs the app's search events, so it is kept for options that only a search brings.
  if (input && (await locateOption()) instanceof Miss) {
    operation.beginAction();
    focus(input);
    input.select();
    yield { kind: 'insert', text: label };
    await operation.settle();
    if (!operation.expired && (await locateOption()) instanceof Miss)
      await operation.settle({ includeTimers: true });
    // A search by value or by other words hides the option, which may have come in the meantime.
    if ((await locateOption()) instanceof Miss && focusedElement() === input) {
      input.select();
      yield { kind: 'press', key: 'Backspace' };
    }
  }

  const popupNow = (): Element[] => [popupOf(combobox, dropdown) ?? []].flat();
  yield* unfoldUntil(async () => !((await locateOption()) instanceof Miss), popupNow, operation);
  const option = await operation.until(locateOption);
  const multiple = dropdown.isMultiple(combobox, option.element);
  if (!(multiple && isTicked(option.element))) yield* clickOption(locateOption, expected, operation);
  if (multiple && dropdown.closesOnBlur) yield* close(combobox, dropdown, operation);
}
