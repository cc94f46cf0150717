/** antd's Select, in releases 4 to 6. */

import { normalise } from '../../base/text/matching.js';
import { show } from '../../base/text/wording.js';
import { isRecord } from '../../base/values/plain.js';
import { blur, closest, focusedElement, matching, queryAll, queryFirst } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan, Probe } from '../../page/operation.js';
import { currentOf, type Fiber, fibersAbove } from '../../page/react.js';
import { isShown } from '../../page/visibility.js';
import { type Choice, type Held, heldByChoice, type Widget } from '../../targets/adapter.js';
import { type Control, isTicked, textInField } from '../../targets/controls.js';
import { openPopups } from '../../targets/layers.js';
import { approach, clickOn } from '../../targets/pointer.js';
import { clickOption } from '../../targets/select.js';
import { type Dropdown, listIn, reachOption, readDropdown } from '../aria/combobox.js';
import { namedList } from '../aria/popup.js';

/** The words in a React node, as far as they can be told without rendering it. */
function wordsOf(node: unknown): string {
  if (Array.isArray(node)) return node.map(wordsOf).join('');
  if (!isRecord(node)) return typeof node === 'string' || typeof node === 'number' ? String(node) : '';
  const { html, children } = isRecord(node.props) ? node.props : {};
  return typeof html === 'string' ? html.replace(/<[^>]*>/g, '').replaceAll('&amp;', '&') : wordsOf(children);
}

/** The list keeps all its options in its React props, and renders about ten. */
function listedData(scroller: Element): unknown[] {
  const holdsData = (fiber: Fiber): boolean =>
    Array.isArray(fiber.memoizedProps?.data) && 'itemKey' in fiber.memoizedProps;
  const fiber = [...fibersAbove(scroller)].find(holdsData);
  return ((fiber && currentOf(fiber)?.memoizedProps?.data) ?? []) as unknown[];
}

function listedLabels(scroller: Element): string[] {
  return listedData(scroller).map((item) => {
    const { label, data: option = {} } = item as { label?: unknown; data?: Record<string, unknown> };
    const { label: ownLabel, children } = option ?? {};
    return normalise(wordsOf(label ?? ownLabel ?? children ?? (item as { title?: unknown }).title));
  });
}

const CROSS = '.ant-select-clear, .ant-select-selection-item-remove';
const POPUP = '.ant-select-dropdown';

/** Only the popup that this control owns: another's may still be fading. */
function popupOf({ element }: Control): Element | undefined {
  const expanded = element.getAttribute('aria-expanded');
  if (expanded === 'false') return undefined;
  const list = namedList(element);
  // A list with no options has no node for `aria-controls` to name.
  const unnamed = (): Element | undefined =>
    expanded === 'true' || element === focusedElement()
      ? openPopups().findLast((popup) => popup.matches(`${POPUP}:not(:has([role=listbox]))`))
      : undefined;
  const popup = list ? (closest(list, POPUP) ?? list) : unnamed();
  return popup && isShown(popup) ? popup : undefined;
}

const DROPDOWN: Dropdown = {
  popupOf,
  // Its `role=option` nodes are there for screen readers, and hold values.
  optionsIn: (popup) =>
    matching([popup], '.ant-select-item-option, .ant-select-tree-node-content-wrapper')
      .filter(isShown)
      .map((element) => ({ element, surface: element })),
  searchFieldOf: ({ element }) =>
    element.matches('input:not([readonly])') ? (element as HTMLInputElement) : undefined,
  open: (locate, operation) => clickOn(locate, operation),
  async *close(combobox, operation) {
    operation.beginAction();
    await operation.rendered();
    yield { kind: 'none', decisive: true };
    blur(combobox.element);
    while (popupOf(combobox) && !operation.expired) await operation.pause();
  },
  item: '.ant-select-item, .ant-select-tree-treenode:not([aria-hidden=true])',
  scroller: '[class*="list-holder"], [role=listbox], :scope > *',
  listedLabels,
  listsOnlyOptions: (scroller) => listedData(scroller).every((item) => isRecord(item) && !item.group),
};

async function* choose(choice: Choice, operation: Operation): Plan {
  const { combobox, locateOption } = yield* reachOption(DROPDOWN, choice, operation);
  const option = await operation.until(locateOption);
  const multiple = combobox.surface.matches('.ant-select-multiple');
  if (!(multiple && isTicked(option.element))) yield* clickOption(locateOption, choice.expected, operation);
  // A multiple select stays open after a pick, where its options would be read as the block's text.
  if (multiple) yield* DROPDOWN.close(combobox, operation);
}

function read(box: Element, blockValue: unknown): Held {
  const items = matching([box], '.ant-select-selection-item, .ant-select-content-value');
  const holders = items.length > 0 ? items : matching([box], '.ant-select-content-has-value');
  const isCount = (item: Element): boolean => closest(item, '[class*="-item-rest"]') !== null;
  const unshown = Number(/\d+/.exec(holders.find(isCount)?.textContent ?? '')?.[0] ?? 1) - 1;
  return heldByChoice(
    holders.map((item) => item.textContent ?? ''),
    box.matches('.ant-select-multiple'),
    blockValue,
    unshown,
  );
}

/** By its cross, or else by the cross of each tag. */
async function* clear(locate: Probe<Control>, operation: Operation): Plan {
  for (;;) {
    const { control, point } = yield* approach(locate, operation);
    const box = control.surface;
    const chosen = (): number => [read(box, undefined).shown].flat().filter(Boolean).length;
    const before = chosen();
    if (before === 0) return;
    if (!queryFirst(CROSS, box)) throw new Miss(() => 'it has no clear button, so it cannot be cleared');
    yield { kind: 'hover', ...point };
    const locateCross = (): Control | Miss => {
      const crosses = queryAll(CROSS, box).filter(isShown);
      const cross = crosses.find((each) => each.matches('.ant-select-clear')) ?? crosses[0];
      return cross ? { element: cross, surface: cross } : new Miss(() => 'its clear button does not show');
    };
    yield* clickOn(locateCross, operation, { decisive: true });
    await operation.settle();
    if (!box.isConnected) return;
    await operation.until(
      () =>
        chosen() < before ||
        new Miss(() => `it was cleared, and shows ${show(read(box, undefined).shown)} again`),
    );
    if (chosen() === 0) return;
  }
}

export function optionListWidget(holder: Element): Widget {
  return { windowed: listIn(holder, DROPDOWN) };
}

export function selectWidget(box: Element): Widget {
  return {
    select: choose,
    readOptions: (locate, judge, operation) => readDropdown(DROPDOWN, locate, judge, operation),
    clear,
    // An AutoComplete holds what is typed in it, as any field does.
    read: (blockValue) =>
      box.matches('.ant-select-auto-complete')
        ? { shown: textInField(queryFirst('input, textarea', box) ?? box) }
        : read(box, blockValue),
  };
}
