/** From a block's id to what shows of it, or why nothing does. */

import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { contains, matching, queryAll } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { closestWith } from '../page/traits.js';
import { describeHidden, showsSomething, whyHidden } from '../page/visibility.js';
import { blockIdOf, wrappersOf } from './block-ids.js';
import { blockModel } from './block-model.js';
import { ownsDialog } from './dialog-owner.js';
import { openDialogs } from './layers.js';

/** One appearance of a block. Pages may give several elements the same id. */
export type Roots = Element[];

/** A page with no framework has no list of its blocks, and removes those that it does not show. */
const seenBlocks = new Set<string>();

export const rememberBlock = (blockId: string): unknown => seenBlocks.add(blockId);

const isDialogBlock = (blockId: string): boolean => blockModel.block(blockId)?.kind === 'dialog';

/** A caller that asks about every block passes what it has already found. */
export function findBlock(
  blockId: string,
  wrappers = wrappersOf(blockId),
  dialogs = openDialogs(),
): Roots[] | Miss {
  if (wrappers.length > 0 && !framework.isPresent()) seenBlocks.add(blockId);
  const owned = dialogs.filter((dialog) => ownsDialog(blockId, wrappers, dialog));
  const shown = isDialogBlock(blockId) ? [] : wrappers.filter(showsSomething);
  if (owned.length > 0) return [[...owned, ...shown]];
  if (shown.length === 0 && blockModel.showsSkeleton(blockId))
    return new Unanswerable(() => 'it still shows its skeleton');
  if (shown.length === 0) return new Miss(() => whyNotShown(blockId, wrappers[0]));
  const front = dialogs
    .map((dialog) => shown.filter((wrapper) => contains(dialog, wrapper)))
    .find((inside) => inside.length > 0);
  return (front ?? shown).map((wrapper) => [wrapper]);
}

export function isDefined(blockId: string): boolean {
  return wrappersOf(blockId).length > 0 || seenBlocks.has(blockId) || blockModel.defines(blockId);
}

export function noSuchBlock(blockId: string): string {
  const pageId = framework.pageId();
  const place = pageId === undefined ? `the page at ${location.href}` : `page ${quote(pageId)}`;
  const known = [...queryAll('*').flatMap((element) => blockIdOf(element) ?? []), ...blockModel.blockIds()];
  return `No block ${quote(blockId)} on ${place}.${suggest(blockId, known, 'Its blocks')}`;
}

function whyNotShown(blockId: string, wrapper: Element | undefined): string {
  const block = blockModel.block(blockId);
  if (blockModel.isSwitchedOff(blockId)) return 'it is not rendered, because it has visible: false';
  if (block?.isInvisible) return 'it is not rendered, because it or a block around it has visible: false';
  if (!wrapper) {
    if (!block) return noSuchBlock(blockId);
    return 'it is not rendered yet: it is inside a dialog, tab or panel that has not been opened';
  }
  if ((isDialogBlock(blockId) || blockModel.hasDialog(blockId)) && !closestWith(wrapper, 'dialog'))
    return 'its dialog is closed';
  const reason = matching([wrapper], '*')
    .slice(0, 50)
    .map((element) => whyHidden(element))
    .find((each) => each !== undefined && each !== 'no-size');
  return reason ? describeHidden(reason) : 'it shows nothing: it is empty, or its dialog is closed';
}

/** A block that is displayed, and has nothing to show. */
export function isEmptyBlock(blockId: string): boolean {
  const [wrapper] = wrappersOf(blockId);
  if (!wrapper || isDialogBlock(blockId)) return false;
  return (
    wrapper.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !wrapper.textContent?.trim()
  );
}
