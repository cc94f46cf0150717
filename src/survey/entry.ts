/** What the parts of a survey share. */

import { childrenOf, closest, parentOf, selfAndAncestors } from '../page/dom.js';
import { once } from '../page/frozen.js';
import { closestWith } from '../page/traits.js';
import type { Aim, Offer } from '../protocol/survey.js';
import { blocksAround } from '../targets/dialog-owner.js';
import { describeDialog } from '../targets/layers.js';

/** One control. Those with the same key are one offer. */
export interface Entry {
  offer: Offer;
  element: Element;
  /** Worked out only for the one that is tried, since that takes long. */
  aim(how: { option?: string; byPlace?: boolean }): Aim | undefined;
}

export const NAVIGATION =
  'nav, header, footer, [role=navigation], [role=menubar], [role=banner], [role=contentinfo]';
const ITEM = 'tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem]';
/** In a longer list, what differs from item to item is data. */
const MOST_DISTINCT_ITEMS = 12;

export const withoutNumbers = (text: string): string => text.replace(/\d+/g, '#');

export function itemAround(element: Element): Element | undefined {
  return closest(element, `${NAVIGATION}, [role=menu]`) ? undefined : (closest(element, ITEM) ?? undefined);
}

function isOfData(item: Element): boolean {
  const list = parentOf(item) ?? item;
  return (
    item.matches('tr, [role=row]') ||
    once(isOfData, list, () => childrenOf(list).length > MOST_DISTINCT_ITEMS)
  );
}

/** In rows of data a control is known by where it is in its row, since its name may be the row's own. */
function nameOrPlace(element: Element, name: string): string {
  const item = itemAround(element);
  if (!item) return name;
  if (!isOfData(item)) return withoutNumbers(name);
  const way = [...selfAndAncestors(element)];
  const places = way
    .slice(0, way.indexOf(item))
    .map((node) => childrenOf(parentOf(node) as Element).indexOf(node));
  return `row ${item.localName}.${parentOf(item)?.classList[0] ?? ''} ${places.join('.')}`;
}

export function identify(
  element: Element,
  role: string,
  name: string,
): Pick<Offer, 'key' | 'name' | 'blockId' | 'isInRow'> {
  const [blockId] = blocksAround(element);
  const block = blockId?.replace(/\.\d+(?=\.|$)/g, '.$');
  const dialog = blockId === undefined ? closestWith(element, 'dialog') : null;
  const form = blockId === undefined && !itemAround(element) ? closest(element, 'form') : null;
  const place =
    block ??
    (dialog
      ? withoutNumbers(once(identify, dialog, () => describeDialog(dialog)))
      : (form?.getAttribute('action') ?? ''));
  const isInList = block !== blockId;
  return {
    key: [place, role, isInList ? '' : nameOrPlace(element, name)].join('|'),
    name,
    blockId,
    isInRow: isInList || itemAround(element) !== undefined || undefined,
  };
}
