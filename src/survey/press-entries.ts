/** The buttons, links, tabs and clickable boxes of a survey. */

import { closest, contains, isTag, matching, parentOf, queryFirst } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { closestWith, hasTrait, INPUTS, selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import type { PressOffer } from '../protocol/survey.js';
import { blockIdOf } from '../targets/block-ids.js';
import { blockModel } from '../targets/block-model.js';
import { type Control, closestControl, controlsIn, isTicked, whyBlocked } from '../targets/controls.js';
import { gridIn } from '../targets/grids.js';
import { nameOf } from '../targets/names.js';
import { roleOf } from '../targets/roles.js';
import { lastingTargets } from '../targets/target-for.js';
import { elementsWithText, innermost } from '../targets/text-search.js';
import { type Entry, identify, NAVIGATION } from './entry.js';
import { inputBlockOf, type WholeInput } from './whole-inputs.js';

const LONGEST_NAME = 60;
const ROW_EVENTS = ['onRowClick', 'onCellClick', 'onRowSelected'];
const CURRENT =
  '[aria-current]:not([aria-current=false]), [class*=active i], [class*=selected i], [class*=current i]';

const DRAGGED =
  '[draggable=true], [aria-roledescription], [aria-grabbed], [data-rfd-drag-handle-draggable-id], [data-rbd-drag-handle-draggable-id]';

const shortName = (control: Control): string => nameOf(control).slice(0, LONGEST_NAME).trim();

function hrefOf(element: Element): string | undefined {
  const link = closest(element, 'a[href]');
  return isTag(link, 'a') && !/^(#?$|javascript:)/i.test(link.getAttribute('href') ?? '')
    ? link.href
    : undefined;
}

function isSubmitButton(element: Element): boolean {
  return (
    (isTag(element, 'button') || isTag(element, 'input')) &&
    element.type === 'submit' &&
    element.form !== null
  );
}

/** A toolbar acts on a selection that there may not be, what is current has nothing left to do, and some buttons are only for dragging. */
function mayBeInert(element: Element, role: string): boolean {
  const isCurrent = isTicked(element) || [element, parentOf(element)].some((node) => node?.matches(CURRENT));
  return (
    !/^(button|link|menuitem|tab)$/.test(role) ||
    isCurrent ||
    closest(element, DRAGGED) !== null ||
    inputBlockOf(element) !== undefined ||
    closest(element, '[role=toolbar], [class*=toolbar i]:has(+ * [contenteditable])') !== null
  );
}

function entryOf(control: Control, isControl: boolean): Entry {
  const { element } = control;
  const role = isControl
    ? (roleOf(element) ?? (closest(element, '[role=menuitem]') ? 'menuitem' : 'link'))
    : 'box';
  const name = shortName(control);
  const href = hrefOf(element);
  const identity = identify(element, role, name);
  // A long list of links may be the app's menu. In a table, they lead to pages of one kind.
  if (href && identity.isInRow && !closestWith(element, 'row'))
    identity.key += ` ${href.replace(/[^/=]*\d[^/&]*/g, '#')}`;
  const offer: PressOffer = {
    ...identity,
    kind: 'press',
    role,
    href,
    isDisabled: whyBlocked(control) !== undefined || undefined,
    isShared: closest(element, NAVIGATION) !== null || undefined,
    submits: isSubmitButton(element) || hasTrait(element, 'okButton') || undefined,
    isInDialog: closestWith(element, 'dialog') !== null || undefined,
    closes: element.matches(selectorFor('cancelButton', 'closeButton')) || undefined,
    opensMenu:
      (role === 'menuitem' &&
        closest(element, '[role=menuitem]')?.matches('[aria-haspopup]:not([aria-haspopup=false])')) ||
      undefined,
    mayBeInert:
      mayBeInert(element, role) ||
      (isTag(element, 'a') && getComputedStyle(element).cursor !== 'pointer') ||
      undefined,
  };
  return {
    offer,
    element,
    aim({ byPlace }) {
      const targets = lastingTargets(control);
      return byPlace ? (targets.byPlace ?? targets.byContent) : (targets.byContent ?? targets.byPlace);
    },
  };
}

/** Cards, boxes and the rows of grids, to which the app's config gives a click. */
function clickableBlocks(roots: Element[]): Entry[] {
  return matching(roots, '[id]').flatMap((element): Entry[] => {
    const blockId = blockIdOf(element);
    const block = blockId === undefined ? undefined : blockModel.block(blockId);
    const hasRowClick = ROW_EVENTS.some((event) => block?.handles(event));
    const isBox = block?.handles('onClick') && !/Button|Anchor|Menu|Breadcrumb/.test(block.type ?? '');
    if (!(hasRowClick || isBox) || !isShown(element)) return [];
    const rows = hasRowClick ? (gridIn([element])?.reachableRowCount() ?? 0) : undefined;
    const [text] = elementsWithText([element], (shown) => shown.trim() !== '');
    const name = rows
      ? `a row of ${blockId}`
      : block?.title() || (text && shortName({ element: text, surface: text })) || String(blockId);
    const offer: PressOffer = {
      ...identify(element, 'box', ''),
      name,
      kind: 'press',
      role: 'box',
      mayBeInert: hasRowClick,
    };
    return rows === 0 ? [] : [{ offer, element, aim: () => ({ blockId, row: rows && 0, self: true }) }];
  });
}

/** On other pages, only the pointer or an attribute says so. Each is clicked on its first words. */
function clickableBoxes(roots: Element[], wholes: WholeInput[]): Entry[] {
  const isPointer = (element: Element | null): boolean =>
    element !== null && getComputedStyle(element).cursor === 'pointer';
  return matching(roots, 'div, span, li, tr, td, p, article, section')
    .filter(
      (element) => hasTrait(element, 'clickable') || (isPointer(element) && !isPointer(parentOf(element))),
    )
    .filter(
      (box) => !closestControl(box) && !closest(box, 'label') && !queryFirst(selectorFor(...INPUTS), box),
    )
    .filter((box) => !wholes.some((input) => contains(input.box, box)))
    .flatMap((box) =>
      elementsWithText([box], (shown) => /\p{L}/u.test(shown))
        .filter((text) => !closestControl(text))
        .slice(0, 1),
    )
    .map((element) => entryOf({ element, surface: element }, false));
}

export function pressEntries(roots: Element[], wholes: WholeInput[]): Entry[] {
  const isOfInput = ({ element }: Control): boolean =>
    (element.matches(selectorFor(...INPUTS)) && !element.matches('[role^=menuitem]')) ||
    closestWith(element, 'sideControl', 'inputPopup') !== null ||
    wholes.some(({ box }) => contains(box, element));
  const isAlreadyThere = ({ element }: Control): boolean =>
    (roleOf(element) === 'tab' && isTicked(element)) || hrefOf(element) === location.href;
  const all = [...controlsIn(roots)].filter((control) => !isOfInput(control));
  // A menu item and the link in it are one thing to press.
  const inner = new Set(innermost(all, ({ element }) => element));
  const controls = all.filter((control) => inner.has(control) || roleOf(control.element) === 'treeitem');
  return [
    ...controls.filter((control) => !isAlreadyThere(control)).map((control) => entryOf(control, true)),
    ...(framework.isPresent() ? clickableBlocks(roots) : clickableBoxes(roots, wholes)),
  ];
}
