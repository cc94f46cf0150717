/** How many rows, items or matches there are. */

import { readPath } from '../base/values/path.js';
import { Covers } from '../page/covers.js';
import { matching } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { foundInstead, Miss, Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { showsSomething } from '../page/visibility.js';
import { namesContent, namesRow, rowTextOf, type Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import { wrappersOf } from './block-ids.js';
import { blockModel } from './block-model.js';
import { findBlock, isDefined, noSuchBlock } from './blocks.js';
import { everyMatch } from './every-match.js';
import { findRoots, picksElement } from './find.js';
import { askEachFrame, isStrangerTo } from './frame-absence.js';
import type { Grid } from './grid.js';
import { gridIn, NO_GRID, withoutLayoutTables } from './grids.js';
import { matchText } from './matches.js';
import { noOwnControl } from './own-controls.js';
import { byLayer, findPlace, isEmptyPlace, isOnlyBlock } from './places.js';
import { rowsHolding } from './row-by-text.js';
import { missIfTargetUnreadable } from './unreadable.js';
import { search } from './views.js';

export async function countRows(target: Target, operation: Operation): Promise<number | Miss> {
  const found = await findRoots(target, operation);
  const roots = found instanceof Miss ? [] : found.roots;
  const grids = isOnlyBlock(target) ? [] : withoutLayoutTables(roots.flatMap((root) => gridIn([root]) ?? []));
  if (grids.length > 1)
    return new Unanswerable(() => `${grids.length} grids or lists match. Say which with label or nth`);
  const grid = grids[0] ?? gridIn(roots);
  if (!grid) {
    const bareTable =
      isEmptyPlace(target) &&
      (!isOnlyBlock(target) ||
        target.label !== undefined ||
        matching(wrappersOf(target.blockId ?? ''), 'table').length > 0);
    return bareTable ? 0 : found instanceof Miss ? found : new Miss(() => NO_GRID);
  }
  if (grid.countRows) return grid.countRows(operation);
  const rows = grid.rowCount();
  return Number.isFinite(rows) ? rows : new Miss(() => 'the grid does not know how many rows it has');
}

function countAppearances(blockId: string): number | Miss {
  const appearances = findBlock(blockId);
  if (appearances instanceof Miss) return appearances instanceof Unanswerable ? appearances : 0;
  const block = blockModel.block(blockId);
  if (block?.kind !== 'list') return appearances.filter((roots) => !new Covers().hideAll(roots)).length;
  const items = blockModel.itemsOf(blockId, appearances.flat());
  if (items) return items.filter((parts) => parts.some(showsSomething)).length;
  const held = readPath(framework.state(), blockId);
  return Array.isArray(held) ? held.length : 0;
}

async function countMatches(target: Target, operation: Operation): Promise<number | Miss> {
  const { blockId } = target;
  if (blockId !== undefined && !isDefined(blockId)) return new Miss(() => noSuchBlock(blockId));
  const isWhole = !namesContent(target) && !namesRow(target);
  if (isWhole && isOnlyBlock(target) && target.near === undefined) return countAppearances(blockId ?? '');
  const appearances = findPlace(target);
  if (isWhole || (appearances instanceof Miss && !isOnlyBlock(target)))
    return missIfTargetUnreadable(target) ?? (appearances instanceof Miss ? 0 : appearances.length);
  if (appearances instanceof Miss) return appearances instanceof Unanswerable ? appearances : 0;
  const roots = appearances.flat();
  const unread = missIfTargetUnreadable(target);
  if (unread) return unread;
  if (namesRow(target)) return countInGrids(target, roots, operation);
  let matches = 0;
  for await (const _ of everyMatch(roots, () => matchText(roots, target, false), operation)) matches += 1;
  const none = matches === 0 && target.control !== undefined ? noOwnControl(target) : undefined;
  return none instanceof Unanswerable ? none : matches;
}

async function countInGrids(target: Target, roots: Element[], operation: Operation): Promise<number | Miss> {
  const places = isOnlyBlock(target)
    ? [roots]
    : byLayer(roots)
        .flat()
        .map((root) => [root]);
  const grids = places.flatMap((place) => gridIn(place) ?? []);
  if (grids.length === 0) return new Miss(() => NO_GRID);
  let matches = 0;
  for (const grid of grids) {
    const inGrid = await countInRows(target, grid, operation);
    if (inGrid instanceof Miss) return inGrid;
    matches += inGrid;
  }
  return matches;
}

async function countInRows(target: Target, grid: Grid, operation: Operation): Promise<number | Miss> {
  const rowText = rowTextOf(target);
  const places =
    rowText === undefined
      ? [target]
      : (await rowsHolding(grid, rowText, Infinity, operation)).map((row) => ({
          row,
          column: target.column,
        }));
  let matches = 0;
  for (const place of places) {
    // The cells of a wide row come in several views, which overlap.
    const byCell = new Map<unknown, number>();
    const miss = await search(grid.views(place, operation), (cells) => {
      for (const cell of cells) {
        if (picksElement(target))
          byCell.set(widgetPart(cell, 'column')?.id ?? cell, matchText([cell], target, false).length);
        else byCell.set('the place itself', 1);
      }
      return undefined;
    });
    if (miss instanceof Unanswerable) return miss;
    for (const inCell of byCell.values()) matches += inCell;
  }
  return matches;
}

export async function countEverywhere(target: Target, operation: Operation): Promise<number | Miss> {
  if (await isStrangerTo(target)) return 0;
  const here = await operation.withSweeps('all', () => countMatches(target, operation));
  if (here instanceof Miss) return here;
  const inFrames = await askEachFrame<number>('countEverywhere', target, operation);
  return inFrames instanceof Miss ? inFrames : inFrames.reduce((sum, each) => sum + each, here);
}

export async function confirmCount(
  target: Target,
  wanted: number,
  operation: Operation,
): Promise<true | Miss> {
  const found = await countEverywhere(target, operation);
  if (found instanceof Miss) return found;
  const isGrid = (): boolean =>
    !namesContent(target) && !namesRow(target) && gridIn(wrappersOf(target.blockId ?? '')) !== undefined;
  return (
    found === wanted ||
    foundInstead(found, () =>
      isGrid() ? ["That counts the block itself. For a grid's rows, use expect.rows."] : [],
    )
  );
}
