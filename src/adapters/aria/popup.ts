/** The list that a control opens: where it is, what it offers, and how it is put away. */

import {
  blur,
  byId,
  closest,
  contains,
  elementAt,
  focusedElement,
  isTag,
  matching,
  queryAll,
  queryFirst,
} from '../../page/dom.js';
import { guardPointer } from '../../page/guard.js';
import type { Operation, Plan } from '../../page/operation.js';
import { closestWith, hasTrait, selectorFor } from '../../page/traits.js';
import { isShown } from '../../page/visibility.js';
import { aimAt } from '../../targets/aim.js';
import { siblingOf } from '../../targets/choice-box.js';
import { asControl, type Control, closestControl, controlsIn } from '../../targets/controls.js';
import { floatingAround, isPositionedApart, openPopups } from '../../targets/layers.js';
import { nameOf } from '../../targets/names.js';
import { clickOn } from '../../targets/pointer.js';
import { partsOf } from './shown-value.js';

const ITEM = '[role=option], [role^=menuitem], [role=treeitem]';
const PLAIN_ITEM = 'li, a, button, label, .item, [class*=dropdown-item]';
const NO_ITEM =
  '[class*=header], [class*=no-results], .group-result, [role=alert], [role=group], [role=separator]';
const COMMITS = /^(apply|done|ok|confirm)( filters?)?$/i;

export function namedList(element: Element): Element | undefined {
  const ids = `${element.getAttribute('aria-controls') ?? ''} ${element.getAttribute('aria-owns') ?? ''}`;
  const named = ids.split(/\s+/).flatMap((id) => byId(id, element) ?? []);
  return named.find((list) => !contains(element, list) || list.matches(selectorFor('menu')));
}

/** A list that lies in the control or next to it in the markup, open or not. */
export function listsBeside(box: Element): Element[] {
  const next = siblingOf(box, 1);
  return [...(next ? [next] : []), ...queryAll('div, ul', box)].filter(
    (each) => isPositionedApart(each) && queryFirst(`ul, ${ITEM}, ${PLAIN_ITEM}`, each) !== null,
  );
}

/** A list that only its place on the screen ties to the control. */
function listHangingFrom(box: Element): Element | undefined {
  const { left, width, top, bottom } = box.getBoundingClientRect();
  return [bottom + 14, top - 14]
    .map((y) => elementAt({ x: left + Math.min(width / 2, 24), y }))
    .map((hit) => (hit ? floatingAround(hit, box) : undefined))
    .find((layer) => {
      if (!layer || matching([layer], `ul, ol, ${ITEM}, ${selectorFor('menu')}`).length === 0) return false;
      const edges = layer.getBoundingClientRect();
      return (
        Math.min(Math.abs(edges.top - bottom), Math.abs(edges.bottom - top)) < 14 &&
        edges.width < innerWidth * 0.9 + width
      );
    });
}

/** Only the popup that this control owns: another's may still be fading. */
export function popupOf({ element }: Control): Element | undefined {
  const { box } = partsOf(element);
  const owners = [element, ...matching([box], '[aria-expanded]:not([role=listbox])')];
  const states = owners.map((owner) => owner.getAttribute('aria-expanded'));
  const isExpanded = states.includes('true');
  if (!isExpanded && states.includes('false')) return undefined;
  const named = owners.map(namedList).find(Boolean);
  if (named && isShown(named)) return named;
  const beside = listsBeside(box).find(isShown);
  if (beside || !(isExpanded || contains(box, focusedElement()))) return beside;
  const unnamed = named
    ? undefined
    : openPopups().findLast((popup) => matching([popup], selectorFor('menu')).length > 0);
  return unnamed ?? listHangingFrom(box);
}

/** `shows` says which count, so that a closed list can be read too. */
export function itemsIn(popup: Element, shows: (item: Element) => boolean = isShown): Control[] {
  const withRole = matching([popup], ITEM).filter(shows);
  if (withRole.length > 0 || (hasTrait(popup, 'listbox') && queryFirst(ITEM, popup)))
    return withRole.map((element) => ({ element, surface: element }));
  const plain = queryAll(PLAIN_ITEM, popup).filter(
    (item) => shows(item) && !item.matches(NO_ITEM) && !queryFirst(`${PLAIN_ITEM}, ${NO_ITEM}`, item),
  );
  const items = plain.map((item) => ({
    surface: item,
    element:
      queryFirst(selectorFor('tick'), item) ?? (item.matches('label') ? asControl(item).element : item),
  }));
  const ticks = items.filter(({ element }) => hasTrait(element, 'tick'));
  return ticks.length > 0
    ? items.filter((item) => ticks.includes(item) || !isTag(item.element, 'button'))
    : items;
}

const takesText = (field: Element | null | undefined): field is HTMLInputElement =>
  isTag(field, 'input') &&
  hasTrait(field, 'field') &&
  !field.matches('[readonly], [aria-readonly=true], [inputmode=none], :disabled');

/** In the control itself, or at the top of its popup. */
export function searchFieldOf(
  { element }: Control,
  popup: Element | undefined,
): HTMLInputElement | undefined {
  const { box, input } = partsOf(element);
  const layer = popup && (floatingAround(popup, box) ?? popup);
  return [input, ...(layer ? queryAll('input', layer).filter(isShown) : [])].find(takesText);
}

/** A press on the control again, or on the backdrop that now lies over it. */
async function* pressOutside(control: Control, popup: Element, operation: Operation): Plan {
  const { box } = partsOf(control.element);
  const toggle = { element: control.element, surface: box };
  if ('point' in aimAt(toggle) && !contains(box, popup))
    return void (yield* clickOn(() => toggle, operation, { decisive: true }));
  const { right, top, height } = box.getBoundingClientRect();
  const point = { x: right - 8, y: top + height / 2 };
  const isHarmless = (hit: Element | null): boolean =>
    hit !== null &&
    !contains(
      floatingAround(popup, box) === hit ? popup : (closest(popup, '[class*=paper i]') ?? popup),
      hit,
    ) &&
    (contains(box, hit) || !closestControl(hit));
  if (!isHarmless(elementAt(point))) return;
  guardPointer(isHarmless, false);
  yield { kind: 'click', ...point, count: 1, decisive: true };
}

/** In the ways that keep what was chosen. Escape comes last: it may undo the choices, or close a dialog too. */
export async function* putAway(control: Control, operation: Operation, { commits = false } = {}): Plan {
  const { box } = partsOf(control.element);
  const ways: ((popup: Element) => Plan)[] = [
    async function* byButton(popup) {
      const layer = floatingAround(popup, box) ?? popup;
      const button = [...controlsIn([layer], ['actsOnClick'])].find(
        (each) =>
          !closest(each.element, ITEM) && !hasTrait(each.element, 'tick') && COMMITS.test(nameOf(each)),
      );
      if (commits && button && queryFirst(`${selectorFor('tick')}, [aria-selected]`, layer))
        yield* clickOn(() => button, operation, { decisive: true });
    },
    async function* byLeaving() {
      if (!takesText(focusedElement()) || !contains(box, focusedElement())) return;
      yield { kind: 'none', decisive: true };
      blur(focusedElement());
    },
    (popup) => pressOutside(control, popup, operation),
    async function* byTab() {
      yield { kind: 'press', key: 'Tab', decisive: true };
    },
    async function* byEscape() {
      if (!closestWith(box, 'dialog')) yield { kind: 'press', key: 'Escape', decisive: true };
    },
  ];
  // A list that is part of the page is never put away.
  const stillOpen = (): Element | undefined => {
    const popup = control.element.isConnected ? popupOf(control) : undefined;
    return popup && floatingAround(popup, box) ? popup : undefined;
  };
  operation.beginAction();
  for (const way of ways) {
    if (stillOpen()) await operation.settle({ includeTimers: true });
    const popup = stillOpen();
    if (!popup) return;
    yield* way(popup);
    await operation.settle();
  }
}
