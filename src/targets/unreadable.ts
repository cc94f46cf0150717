/** Not finding something proves little unless all of the place could be read. */

import { containsInAnyCase, sameText } from '../base/text/matching.js';
import { hasWriting, wasWrittenOn } from '../page/canvas.js';
import { canScroll } from '../page/covers.js';
import { matching, parentOf, queryAll } from '../page/dom.js';
import { isInFrame } from '../page/frame-channel.js';
import { isUnread, shownFrames } from '../page/frames.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { closestWith, selectorFor } from '../page/traits.js';
import { isShown, showsSomething } from '../page/visibility.js';
import type { Target } from '../protocol/target.js';
import { namesPlace } from '../protocol/target.js';
import { enclosingBlockId } from './block-ids.js';
import { wasFoundOutsideGrids } from './find.js';
import type { Grid } from './grid.js';
import { gridsIn } from './grids.js';
import { layers } from './layers.js';
import { findPlace } from './places.js';
import { isKnownToLack, windowedIn } from './sweeping.js';
import { holdersOf } from './text-search.js';
import { hasSidewaysList } from './virtual/sideways.js';
import { holdsWheeledList, isInWindowed } from './virtual/structure.js';

export interface Sought {
  /** Whether a text is the one. */
  test(text: string): boolean;
  /** The words themselves, when there are any. */
  words?: string;
  /** With none, most of what is in the check's roots is not what it is about. */
  blockId?: string;
}

const SMALLEST_CANVAS_PX = 16;

function canvasesIn(roots: Element[]): Element[] {
  const isLarge = (canvas: Element): boolean =>
    Math.min(canvas.clientWidth, canvas.clientHeight) >= SMALLEST_CANVAS_PX;
  return matching(roots, 'canvas').filter((canvas) => isLarge(canvas) && isShown(canvas));
}

const ON_CANVAS = "it holds a canvas, whose text cannot be read. For a chart's data, use expect.property";

function isPartialTable(table: Grid, isPageWide: boolean): boolean {
  return (
    !closestWith(table.element, 'virtualGrid') &&
    !table.countRows &&
    table.rowCount() > table.reachableRowCount() &&
    // The other pages of a table that does not scroll are not on this page.
    (!isPageWide ||
      [...matching([table.element], '*'), parentOf(table.element) ?? table.element].some(canScroll))
  );
}

function whyPartIsUnread(roots: Element[], isPageWide: boolean): string | undefined {
  if (shownFrames(roots).some(isUnread))
    return 'it holds a frame that cannot be read, or that shows an error page';
  if (matching(roots, selectorFor('skeleton')).some(showsSomething))
    return 'a part of it still shows a skeleton';
  if (hasSidewaysList(roots))
    return 'it holds a list that scrolls sideways, and renders only some of its items';
  if (holdsWheeledList(roots))
    return 'it holds a list that moves its items without scrolling, and renders only some of them';
  const isPartial = gridsIn(roots, 'table').some((table) => isPartialTable(table, isPageWide));
  return isPartial ? 'its table only renders some of its rows' : undefined;
}

/** The text has its place on the page outside any grid, as a closed dialog's or menu's has. The check is about that place. */
export function hasKnownPlace(wanted: string): boolean {
  const holders = (): Element[] => holdersOf(queryAll('body'), (held) => sameText(held, wanted));
  return (
    wasFoundOutsideGrids(wanted) ||
    holders().some((holder) => !closestWith(holder, 'table') && !isInWindowed(holder))
  );
}

/** A chart that is only a part of what the check reads counts if the text may have been written on it. */
function missIfOnCanvas(
  roots: Element[],
  { test, words, blockId }: Sought,
  isElsewhere = (): boolean => false,
): Miss | undefined {
  const mayHold = (canvas: Element): boolean =>
    (blockId !== undefined && (enclosingBlockId(canvas) === blockId || !hasWriting(canvas))) ||
    (wasWrittenOn(canvas, test, words) ?? !isElsewhere());
  return canvasesIn(roots).some(mayHold) ? new Unanswerable(() => ON_CANVAS) : undefined;
}

function missIfUnreadable(roots: Element[], sought: Sought, isPageWide = false): Miss | undefined {
  const { words } = sought;
  if (isPageWide && !isInFrame && !roots.some(showsSomething))
    return new Unanswerable(() => 'the page is blank, so that proves nothing');

  const isElsewhere = (): boolean => isPageWide && words !== undefined && hasKnownPlace(words);
  const unread = whyPartIsUnread(roots, isPageWide);
  if (unread && !isElsewhere())
    return new Unanswerable(() => (isPageWide ? `${unread}. Give the blockId of where it would be` : unread));
  for (const windowed of windowedIn(roots)) {
    const length = windowed.whyTooLong();
    if (!length || (words !== undefined && isKnownToLack(windowed, words))) continue;
    if (isElsewhere() && !windowed.likelyRows(words ?? '')?.length) continue;
    const advice = isPageWide
      ? ', or give the blockId of where it would be'
      : windowed.noun === 'grid'
        ? ', or name a row or rowKey'
        : '';
    return new Unanswerable(
      () => `${isPageWide ? "the page's" : 'its'} ${windowed.noun} ${length}. Filter it first${advice}`,
    );
  }
  return missIfOnCanvas(roots, sought, isElsewhere);
}

/** For a check that must have seen every match of the target. */
export function missIfTargetUnreadable(target: Target, shown?: Sought): Miss | undefined {
  const { blockId, control } = target;
  const words = target.near ?? target.text ?? target.containing ?? target.label;
  const sought = shown ?? {
    words,
    test: (text: string) =>
      words !== undefined && (target.text === undefined ? containsInAnyCase : sameText)(text, words),
  };
  const appearances = findPlace(target);
  // A role that nothing has may be in a part of the page that cannot be read.
  if (blockId === undefined && (!namesPlace(target) || appearances instanceof Miss))
    return missIfUnreadable(layers().at(-1) ?? [], sought, true);
  const roots = appearances instanceof Miss ? [] : appearances.flat();
  const isOneRow = target.row !== undefined || target.rowKey !== undefined;
  if (control !== undefined)
    return isOneRow
      ? undefined
      : missIfUnreadable(
          windowedIn(roots).map(({ element }) => element),
          { ...sought, blockId },
        );
  return isOneRow ? missIfOnCanvas(roots, sought) : missIfUnreadable(roots, { ...sought, blockId });
}
