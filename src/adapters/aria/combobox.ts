/** Finding and reading the options of a dropdown, however it opens and closes. */

import { sameText } from '../../base/text/matching.js';
import { finishAnimations } from '../../page/animations.js';
import { focus, focusedElement, queryAll } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan, Probe } from '../../page/operation.js';
import type { Choice } from '../../targets/adapter.js';
import { labelsAlong } from '../../targets/check-options.js';
import type { Control } from '../../targets/controls.js';
import { nameOf } from '../../targets/names.js';
import { scrollAndRender } from '../../targets/scrolling.js';
import { noSuchOption, searchesFor, unfoldUntil } from '../../targets/select.js';
import { searchThrough } from '../../targets/sweeping.js';
import { controlsWithText, elementsWithText } from '../../targets/text-search.js';
import { virtualListOf } from '../../targets/virtual-list.js';
import type { Windowed } from '../../targets/windowed.js';

/** Where one kind of dropdown differs from another. */
export interface Dropdown {
  /** Its own popup, while that is open. */
  popupOf(combobox: Control): Element | undefined;
  optionsIn(popup: Element): Control[];
  searchFieldOf(combobox: Control, popup: Element | undefined): HTMLInputElement | undefined;
  open(locate: Probe<Control>, operation: Operation): Plan<Control>;
  close(combobox: Control, operation: Operation): Plan;
  /** Selectors, inside the popup. `item` is what its list is made of. */
  item: string;
  scroller: string;
  /** Its search may listen for keys, and not for text. */
  searchesByKeys?: boolean;
  /** The labels of all the options of a virtual list. They only say where to scroll: the page decides. */
  listedLabels?(scroller: Element): string[];
  listsOnlyOptions?(scroller: Element): boolean;
}

/** Those that read so; or else the only one whose first line does, above a description. */
function optionsWithText(options: Control[], label: string): Control[] {
  const whole = controlsWithText(options, label);
  if (whole.length > 0) return whole;
  const headed = options.filter(({ surface }) => {
    if (!surface.textContent?.includes(label)) return false;
    const [head, rest] = elementsWithText([surface], (shown) => /[\p{L}\p{N}]/u.test(shown));
    const isAbove =
      head && rest && head.getBoundingClientRect().bottom <= rest.getBoundingClientRect().top + 2;
    return isAbove && sameText(head.textContent ?? '', label);
  });
  return headed.length === 1 ? headed : [];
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
    const options = dropdown.optionsIn(popup);
    const matches = optionsWithText(options, label);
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
  const { listedLabels, item } = dropdown;
  return (
    element &&
    virtualListOf({
      element,
      items: () => queryAll(item, element),
      labels: listedLabels && (() => listedLabels(element)),
    })
  );
}

export async function* readDropdown(
  dropdown: Dropdown,
  locate: Probe<Control>,
  judge: (labels: string[]) => true | Miss,
  operation: Operation,
): Plan {
  let combobox = await operation.until(locate);
  const wasOpen = dropdown.popupOf(combobox) !== undefined;
  if (!wasOpen) combobox = yield* dropdown.open(locate, operation);
  const read = async (): Promise<true | Miss> => {
    const popup = dropdown.popupOf(combobox);
    if (!popup) return new Miss(() => 'the dropdown did not open');
    const list = listIn(popup, dropdown);
    // A list that shows just its data need not be scrolled, unless that has the headings of groups in it.
    const isPlain = list?.showsOnlyData?.() && !list.showsAll() && dropdown.listsOnlyOptions?.(list.element);
    return judge(
      list && isPlain
        ? (dropdown.listedLabels?.(list.element) ?? [])
        : await labelsAlong([popup], () => dropdown.optionsIn(popup), operation),
    );
  };
  await operation.until(() => operation.onceSettled(read));
  if (!wasOpen) yield* dropdown.close(combobox, operation);
}

async function* typeSearch(input: HTMLInputElement, text: string, { searchesByKeys }: Dropdown): Plan {
  focus(input);
  input.select();
  const byKey = searchesByKeys && /[ -~]$/.test(text);
  const inserted = byKey ? text.slice(0, -1) : text;
  if (inserted !== '') yield { kind: 'insert', text: inserted };
  if (byKey) yield { kind: 'type', text: text.slice(-1) };
}

/** Opens the dropdown, and searches, scrolls or unfolds it until the option is there or nothing is left to try. */
export async function* reachOption(
  dropdown: Dropdown,
  { locate, label, expected }: Choice,
  operation: Operation,
): Plan<{ combobox: Control; locateOption: Probe<Control> }> {
  let combobox = await operation.until(locate);
  if (!dropdown.popupOf(combobox)) combobox = yield* dropdown.open(locate, operation);
  const popupNow = (): Element[] => [dropdown.popupOf(combobox) ?? []].flat();
  const seen = new Set<string>();
  const locateOption = async (): Promise<Control | Miss> => {
    const current = combobox.element.isConnected ? combobox : await locate();
    const popup = current instanceof Miss ? undefined : dropdown.popupOf(current);
    const option = popup && (await findOption(popup, dropdown, label, seen, operation));
    const whyNot = (): string =>
      popup || seen.size > 0 ? noSuchOption(label, seen) : 'the dropdown did not open';
    return option ?? new Miss(whyNot).expecting(expected);
  };
  const isFound = async (): Promise<boolean> => !((await locateOption()) instanceof Miss);

  await operation.rendered();
  const showsNone = (): boolean => popupNow().every((popup) => dropdown.optionsIn(popup).length === 0);
  // A list that is only fading in need not outwait the timers of its opening.
  if (showsNone() && (await finishAnimations())) await operation.rendered();
  if (showsNone()) await operation.settle();
  const input = dropdown.searchFieldOf(combobox, popupNow()[0]);
  // Searching runs the app's search events, so it is kept for options that only a search brings.
  if (input && !(await isFound())) {
    operation.beginAction();
    for (const text of searchesFor(label)) {
      yield* typeSearch(input, text, dropdown);
      await operation.settle();
      if (!operation.expired && !(await isFound())) await operation.settle({ includeTimers: true });
      if (operation.expired || (await isFound())) break;
    }
    // A search by value or by other words hides the option, which may have come in the meantime.
    if (!(await isFound()) && focusedElement() === input) {
      input.select();
      yield { kind: 'press', key: 'Backspace' };
    }
  }
  yield* unfoldUntil(isFound, popupNow, operation);
  return { combobox, locateOption };
}
