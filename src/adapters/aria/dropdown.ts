/** Any dropdown that no library's adapter claims: a combobox, a stand-in for a select, or a button with a menu. */

import { containsText, normalise, sameText } from '../../base/text/matching.js';
import { quote, show } from '../../base/text/wording.js';
import { closest, contains, focus, isTag, pageBody, queryFirst } from '../../page/dom.js';
import { Miss, Unanswerable } from '../../page/miss.js';
import type { Operation, Plan, Probe } from '../../page/operation.js';
import { hasTrait, selectorFor } from '../../page/traits.js';
import { isShown } from '../../page/visibility.js';
import { type Choice, type Held, heldByChoice, type Widget } from '../../targets/adapter.js';
import { isWideEnough, siblingOf } from '../../targets/choice-box.js';
import { type Control, isTicked, saysIfChosen } from '../../targets/controls.js';
import { openDialogs } from '../../targets/layers.js';
import { approach, clickOn } from '../../targets/pointer.js';
import { clickOption } from '../../targets/select.js';
import { controlsWithText } from '../../targets/text-search.js';
import { clearDropdown } from './clear.js';
import { type Dropdown, reachOption, readDropdown } from './combobox.js';
import { itemsIn, listsBeside, namedList, popupOf, putAway, searchFieldOf } from './popup.js';
import { chosenLabels, partsOf, readShown, showsAsChosen } from './shown-value.js';
import { textBeforeTyping } from './typed-text.js';

/** A press on its input opens it, where one in the middle of its box might remove a chip. */
async function* open(locate: Probe<Control>, operation: Operation): Plan<Control> {
  const { control } = yield* approach(locate, operation);
  const { box, input } = partsOf(control.element);
  const handle = async (): Promise<Control | Miss> => {
    if (!box.isConnected) return locate();
    const takesPress = input && isWideEnough(input) && getComputedStyle(input).pointerEvents !== 'none';
    return takesPress ? { element: input, surface: input } : { element: control.element, surface: box };
  };
  yield* clickOn(handle, operation);
  await operation.rendered();
  const now = control.element.isConnected ? control : await operation.until(locate);
  if (input && !popupOf(now)) await operation.settle();
  // Some open only by their button or by the keyboard.
  if (input?.getAttribute('aria-expanded') === 'false' && !popupOf(now)) {
    focus(input, { preventScroll: true });
    yield { kind: 'press', key: 'ArrowDown' };
  }
  return now;
}

const DROPDOWN: Dropdown = {
  popupOf,
  optionsIn: itemsIn,
  searchFieldOf,
  open,
  close: putAway,
  item: '[role=option]',
  scroller: '[role=listbox], :scope > *',
  searchesByKeys: true,
};

const isMenuButton = (element: Element): boolean =>
  !isTag(element, 'input') && !hasTrait(element, 'dropdown') && !partsOf(element).select;

const tickOf = ({ element }: Control): Element | undefined =>
  hasTrait(element, 'tick') ? element : (queryFirst(selectorFor('tick'), element) ?? undefined);

/** In a list with one value, `aria-selected` may only mark where the keyboard is. */
function isChosen(option: Control): boolean {
  const tick = tickOf(option);
  if (tick) return isTicked(tick);
  return (
    isTicked(option.element) &&
    (option.element.hasAttribute('aria-checked') ||
      closest(option.element, '[aria-multiselectable=true]') !== null)
  );
}

/** How many lines of the page are the label, apart from those of the popup. */
function timesShown(label: string, popup?: Element): number {
  const within = (element?: Element | null): number =>
    element?.checkVisibility()
      ? // biome-ignore lint/performance/useDomNodeTextContent: only lines that are drawn count
        (element as HTMLElement).innerText.split(/[\n\t×]/).filter((line) => sameText(line, label)).length
      : 0;
  return within(pageBody()) - within(popup);
}

/** Opens it again, for one that shows its ticks only in its list. */
async function* isTickedInList(choice: Choice, operation: Operation): Plan<boolean> {
  const control = yield* open(choice.locate, operation);
  await operation.settle();
  const popup = popupOf(control);
  const [option] = popup ? controlsWithText(itemsIn(popup), choice.label) : [];
  const ticked = option !== undefined && isTicked(tickOf(option) ?? option.element);
  yield* putAway(control, operation);
  return ticked;
}

async function* choose(given: Choice, operation: Operation): Plan {
  const { label, expected } = given;
  let control = await operation.until(given.locate);
  // Its words may change with the choice, and its popup may cover it.
  const locate: Probe<Control> = () => (control.element.isConnected ? control : given.locate());
  const choice = { ...given, locate };
  if (!popupOf(control)) control = (yield* approach(given.locate, operation)).control;
  const { select } = partsOf(control.element);
  const isMenu = isMenuButton(control.element);
  if (!isMenu && showsAsChosen(partsOf(control.element), label)) return yield* putAway(control, operation);
  const before = {
    labels: chosenLabels(partsOf(control.element)).join(),
    times: timesShown(label, popupOf(control)),
    dialogs: openDialogs(),
    address: location.href,
  };

  const { locateOption } = yield* reachOption(DROPDOWN, choice, operation);
  const option = await operation.until(locateOption);
  control = await operation.until(locate);
  const popup = popupOf(control);
  const offered = popup ? itemsIn(popup).map(({ surface }) => normalise(surface.textContent ?? '')) : [];
  const hasTick = tickOf(option) !== undefined || option.element.hasAttribute('aria-checked');
  // The items of a plain menu are commands, which leave nothing to be seen.
  const keepsChoice =
    select !== undefined ||
    hasTick ||
    saysIfChosen(option.element) ||
    (!isMenu && option.element.matches('[id][tabindex]'));
  const wasChosen = !select && isChosen(option);
  if (!wasChosen) yield* clickOption(locateOption, expected, operation);
  await operation.settle();
  const gotTick = !select && isShown(option.surface) && isChosen(option);
  yield* putAway(control, operation, { commits: true });
  if (!keepsChoice || wasChosen) return;

  const confirm = async (): Promise<true | Miss> => {
    const now = await locate();
    const movedOn =
      location.href !== before.address ||
      openDialogs().some((dialog) => !before.dialogs.includes(dialog) && !contains(dialog, popup ?? null));
    if (now instanceof Miss || movedOn || !isShown(now.surface)) return true;
    const labels = chosenLabels(partsOf(now.element));
    const isOther = (shown: string): boolean => offered.includes(shown) && !sameText(shown, label);
    // It may show the choice in other words, or hand it on to a list elsewhere on the page.
    const took =
      labels.some((shown) => sameText(shown, label) || (!isOther(shown) && containsText(shown, label))) ||
      (labels.join() !== before.labels &&
        labels.length > 0 &&
        !labels.every(isOther) &&
        !typedSearch(now, label)) ||
      (gotTick &&
        (isMenu || labels.join() === before.labels) &&
        (!option.element.isConnected || isChosen(option))) ||
      (!hasTick && timesShown(label, popup) > before.times);
    return (
      took ||
      new Miss(
        () =>
          `it did not take the choice, and shows ${labels.length > 0 ? show(labels.length > 1 ? labels : labels[0]) : 'nothing'}`,
      ).expecting(expected)
    );
  };
  if ((await confirm()) === true) return;
  await operation.settle({ includeTimers: true });
  const mayHideChoice = !select && !partsOf(control.element).input;
  if (mayHideChoice && (await confirm()) !== true && (yield* isTickedInList(choice, operation))) return;
  await operation.until(confirm);
}

/** What is left in its input is the search, and no choice. */
function typedSearch({ element }: Control, label: string): boolean {
  const { input } = partsOf(element);
  return (
    input !== undefined &&
    input.value !== '' &&
    textBeforeTyping(input) !== undefined &&
    label.startsWith(input.value)
  );
}

/** The ticks in its menu, which may be closed; or else its own words. */
function readMenuButton(button: Element): Held {
  const menu = namedList(button) ?? popupOf({ element: button, surface: button }) ?? listsBeside(button)[0];
  const items = menu ? itemsIn(menu, () => true).filter(tickOf) : [];
  if (items.length > 0)
    return heldByChoice(
      items.filter(isChosen).map(({ surface }) => normalise(surface.textContent ?? '')),
      true,
    );
  const held = readShown(partsOf(button));
  if (held.shown === '') throw new Unanswerable(() => 'it shows no value. Open its menu, and check the item');
  return unlessPrompt(held, button);
}

/** A button does not always mark its prompt as a placeholder. */
function unlessPrompt(held: Held, element: Element): Held {
  const { input, select } = partsOf(element);
  const words = String(held.shown);
  if (input || select || !/^(please )?(choose|select)\b/i.test(words)) return held;
  throw new Unanswerable(
    () => `it reads ${quote(words)}, which may be a prompt and no value. Check its words with expect.text`,
  );
}

/** One of several values may keep its prompt, and show beside it only how many are chosen. */
function readClosed(element: Element): Held {
  const before = siblingOf(element, -1);
  if (before && /^\s*\d+\W*$/.test(before.textContent ?? '') && queryFirst('[aria-label*=clear i]', before))
    throw new Unanswerable(
      () => 'it shows how many are chosen, and not which. Open it, and check the option',
    );
  return unlessPrompt(readShown(partsOf(element)), element);
}

/** An editor with mentions, or a plain field with suggestions, holds its text as any field does. */
const isFreeText = (element: Element): boolean =>
  hasTrait(element, 'field') &&
  !(isTag(element, 'input') && (hasTrait(element, 'dropdown') || partsOf(element).select));

export function dropdownWidget(element: Element): Widget {
  return {
    select: choose,
    readOptions: (locate, judge, operation) => readDropdown(DROPDOWN, locate, judge, operation),
    clear: (locate, operation) => clearDropdown(DROPDOWN, isChosen, locate, operation),
    read: isFreeText(element)
      ? undefined
      : () => (isMenuButton(element) ? readMenuButton(element) : readClosed(element)),
  };
}
