/**
 * Virtual lists of any make, known by their shape: a run of items, and beside it room that is kept for more.
 * A script has to work that room out, so only elements with a size or a place in their `style` are looked at.
 */

import { childrenOf, closest, contains, parentOf, queryAll, selfAndAncestors } from '../../page/dom.js';
import { closestWith, hasTrait } from '../../page/traits.js';
import { isShown } from '../../page/visibility.js';
import { scrollerAround, scrollsDown } from '../scrolling.js';
import { type ListParts, measuresOf } from './measures.js';

const INDEXES = ['aria-rowindex', 'data-index', 'data-rowindex', 'data-row-index', 'aria-posinset'];
const SIZED = '[style*="px"]';
const ROOM =
  /(?:^|[\s;])(?:(?:min-)?height|(?:padding|margin)(?:-top|-bottom)?):[^;]*?\d\d(?:\.\d+)?(?:e\+\d+)?px/;
const HEADER_ROW = ':has(> th, > [role=columnheader]):not(:has(> td, > [role$=cell]))';
const PICTURE = 'img, svg, canvas, video, iframe, input, textarea, button, hr';
const DEEPEST_WRAPPING = 4;
const MOST_WRAPPERS = 6;
/** Nothing that renders more than this is virtual. */
const MOST_ITEMS = 1000;
const WIDEST_GUTTER_PX = 32;

/** The number that an item gives itself. What the first one has differs from list to list. */
export function statedIndex(item: Element): number | undefined {
  const stated = INDEXES.map((name) => item.getAttribute(name)).find((value) => /^\d+$/.test(value ?? ''));
  return stated ? Number(stated) : undefined;
}

const isBlank = (element: Element): boolean =>
  element.childElementCount <= MOST_WRAPPERS &&
  !element.textContent?.trim() &&
  !element.matches(PICTURE) &&
  (element.childElementCount === 0 || childrenOf(element).every(isBlank));

const isItem = (child: Element): boolean =>
  (!isBlank(child) || statedIndex(child) !== undefined) && !child.matches(HEADER_ROW);

/** The longest run of children that follow each other down the page. A list may park spare items elsewhere. */
function runIn(holder: Element): Element[] {
  const placed = childrenOf(holder)
    .filter(isItem)
    .map((item) => ({ item, box: item.getBoundingClientRect() }))
    .filter(({ box }) => box.height > 0 && box.width > 0)
    .sort((a, b) => a.box.top - b.box.top);
  const runs: Element[][] = [];
  let end = -Infinity;
  for (const { item, box } of placed) {
    if (box.top - end > Math.max(box.height, WIDEST_GUTTER_PX)) runs.push([]);
    runs.at(-1)?.push(item);
    end = Math.max(end, box.bottom);
  }
  return runs.sort((a, b) => b.length - a.length)[0] ?? [];
}

function holderIn(element: Element, depth = 0): Element | undefined {
  const children = childrenOf(element);
  if (children.length > MOST_ITEMS) return undefined;
  const boxes = runIn(element).map((item) => item.getBoundingClientRect());
  const length = (boxes.at(-1)?.bottom ?? 0) - (boxes[0]?.top ?? 0);
  // One that takes most of the run is a wrapper, beside its header or footer.
  if (boxes.length > 1 && boxes.every(({ height }) => height < 0.7 * length)) return element;
  if (depth === DEEPEST_WRAPPING || children.length > MOST_WRAPPERS) return undefined;
  return children
    .filter((child) => !scrollsDown(child))
    .flatMap((child) => holderIn(child, depth + 1) ?? [])
    .sort((a, b) => b.scrollHeight - a.scrollHeight)[0];
}

export function isPlacedByScript(item: Element): boolean {
  const { top, left, transform, translate } = (item as HTMLElement).style;
  return /\dpx/.test(top + left + transform + translate) || statedIndex(item) !== undefined;
}

/** `frame` holds both the items and the room. */
function looksVirtual(list: ListParts, frame: Element): boolean {
  const { scroller, spanOf, whole, leastGap, gapInView } = measuresOf(list);
  const items = list.items();
  const [all, rendered] = [whole(), spanOf(items)];
  const others = [...selfAndAncestors(list.element)]
    .filter((each) => contains(frame, each))
    .flatMap(childrenOf)
    .filter((each) => !contains(each, list.element) && !items.includes(each) && !isBlank(each))
    .map((each) => spanOf([each]))
    .reduce((sum, { from, to }) => sum + Math.max(Math.min(to, all.to) - Math.max(from, all.from), 0), 0);
  const room = all.to - all.from - (rendered.to - rendered.from) - others;
  const isAllInView = all.from >= scroller.scrollTop && all.to <= scroller.scrollTop + scroller.clientHeight;
  if (room < leastGap() || isAllInView) return false;
  if (items.every(isPlacedByScript)) return true;
  // Plain items beside a spacer: a virtual list never lets its empty part be seen.
  return (
    !frame.matches('body') &&
    gapInView() < leastGap() &&
    rendered.to - rendered.from >= scroller.clientHeight / 2 &&
    items.filter(({ localName }) => localName === items.at(-1)?.localName).length > 0.7 * items.length
  );
}

function listsWithSizers(): ListParts[] {
  const frames = new Map<Element, Element[]>();
  const viewports = new Map<Element | null, number>();
  const viewportOf = (element: Element | null): number => {
    if (!viewports.has(element))
      viewports.set(
        element,
        !element ? innerHeight : scrollsDown(element) ? element.clientHeight : viewportOf(parentOf(element)),
      );
    return viewports.get(element) as number;
  };
  // A list that fits its viewport has no reason to leave items out. This rules out most elements at once.
  const isLong = (element: Element): boolean => {
    const height = element.scrollHeight;
    const room = height > element.clientHeight ? viewportOf(element) : viewportOf(parentOf(element));
    return height > 0.9 * Math.min(room, innerHeight);
  };
  for (const sized of queryAll(SIZED)) {
    if (!ROOM.test(sized.getAttribute('style') ?? '')) continue;
    let frame: Element | null = sized;
    while (frame && isBlank(frame)) frame = parentOf(frame);
    if (!frame || !isLong(frame) || scrollsDown(sized)) continue;
    frames.set(frame, frame === sized ? [sized] : (frames.get(frame) ?? []));
  }
  return [...frames].flatMap(([frame, sizers]) => {
    const element = closestWith(frame, 'virtualGrid', 'virtualList') ? undefined : holderIn(frame);
    if (!element) return [];
    const spacers = (): Element[] => [...new Set([frame, element])].flatMap(childrenOf).filter(isBlank);
    const list = { element, items: () => runIn(element), extent: () => [...sizers, ...spacers()] };
    return looksVirtual(list, frame) ? list : [];
  });
}

const PLACED = '[style*="top:"], [style*="translate"], [data-index], [aria-posinset]';

/** The nearest box that `isIt`, around each run of items that a script has placed. */
function boxesAroundPlaced(isIt: (box: Element) => boolean): Set<Element> {
  const parents = new Set(queryAll(PLACED).filter(isPlacedByScript).map(parentOf));
  return new Set(
    [...parents].flatMap(
      (parent) => [...selfAndAncestors(parent)].slice(0, DEEPEST_WRAPPING).find(isIt) ?? [],
    ),
  );
}

/** Its room may be sized by a style sheet, but its items are still placed by a script. */
function listsWithPlacedItems(): ListParts[] {
  return [...boxesAroundPlaced(scrollsDown)].flatMap((scroller) => {
    const element = closestWith(scroller, 'virtualGrid', 'virtualList') ? undefined : holderIn(scroller);
    if (!element || known.has(element)) return [];
    const list = { element, items: () => runIn(element), extent: () => [scroller] };
    return looksVirtual(list, scroller) ? list : [];
  });
}

/** A list that follows the wheel by moving its items, in a box that does not scroll. We cannot move it. */
export function holdsWheeledList(roots: Element[]): boolean {
  const isClipping = (box: Element): boolean => getComputedStyle(box).overflowY !== 'visible';
  return [...boxesAroundPlaced(isClipping)].some((box) => {
    const isCandidate =
      /hidden|clip/.test(getComputedStyle(box).overflowY) &&
      roots.some((root) => contains(root, box) || contains(box, root));
    const holder =
      isCandidate && !isInWindowed(box) && !closestWith(box, 'scrolledByScript') && isShown(box)
        ? holderIn(box)
        : undefined;
    const items = holder ? runIn(holder) : [];
    const lastEnd = items.at(-1)?.getBoundingClientRect().bottom ?? 0;
    return (
      items.length > 3 && items.every(isPlacedByScript) && lastEnd > box.getBoundingClientRect().bottom + 1
    );
  });
}

/** A grid that says it has more rows, and scrolls further than those that it renders. */
function gridsWithStatedRows(): ListParts[] {
  return queryAll('[aria-rowcount]').flatMap((grid) => {
    const rows = closestWith(grid, 'virtualGrid') ? [] : queryAll('[aria-rowindex]', grid);
    const last = rows.findLast((row) => hasTrait(row, 'row'));
    const element = last && parentOf(last);
    if (!element || Number(grid.getAttribute('aria-rowcount')) === rows.length) return [];
    const scroller = scrollerAround(element);
    const list = { element, items: () => runIn(element), extent: () => [scroller] };
    return contains(grid, scroller) && list.items().length > 0 && looksVirtual(list, scroller) ? list : [];
  });
}

/** A list that has been scrolled and is yet to render does not look like one, so they are remembered. */
const known = new Map<Element, ListParts>();
let isCurrent = false;

/** The page is looked at once until the running code pauses, which is when the app can next change anything. */
export function virtualLists(): ListParts[] {
  if (!isCurrent) {
    isCurrent = true;
    queueMicrotask(() => {
      isCurrent = false;
    });
    for (const element of known.keys()) if (!element.isConnected) known.delete(element);
    for (const list of gridsWithStatedRows()) if (!known.has(list.element)) known.set(list.element, list);
    for (const list of listsWithSizers()) known.set(list.element, list);
    for (const list of listsWithPlacedItems()) known.set(list.element, list);
  }
  // An adapter has claimed those with a trait.
  return [...known.values()].filter(({ element }) => !closestWith(element, 'virtualGrid', 'virtualList'));
}

/** Whether it is in a grid or list that may render it anew as it scrolls. */
export const isInWindowed = (element: Element): boolean =>
  closestWith(element, 'virtualGrid', 'virtualList') !== null ||
  closest(element, '[aria-colcount]') !== null ||
  virtualLists().some((list) => contains(list.element, element));
