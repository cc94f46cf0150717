/** What is on the page, in the words that targets use. */

import { groupBy } from '../../base/values/group-by.js';
import { matching, pageBody, queryAll } from '../../page/dom.js';
import { framework } from '../../page/framework.js';
import { Miss } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import type { BlockOutline, Outline } from '../../protocol/outline.js';
import { blockIdOf } from '../block-ids.js';
import { findBlock } from '../blocks.js';
import { controlsIn } from '../controls.js';
import { blockAt } from '../dialog-owner.js';
import { describeDialog, openDialogs, openPopups } from '../layers.js';
import { controlNames, nameOf } from '../names.js';
import { short, some } from './brief.js';
import { describeBlock, ownerOf } from './describe-block.js';
import { describeElements } from './elements.js';

const MOST_BLOCKS = 300;

export async function outline(operation: Operation): Promise<Outline> {
  const [popups, dialogs] = [openPopups(), openDialogs()];
  const [dialog] = dialogs;
  const front = popups.length > 0 ? popups : dialog ? [dialog] : [];
  const idsIn = (roots: Element[]): string[] =>
    matching(roots, '*').flatMap((element) => blockAt(element) ?? []);
  const page = [pageBody() ?? []].flat();
  const ids = [...new Set([...idsIn(front), ...idsIn(page)])];
  const owned = groupBy(controlsIn(page), ({ element }) => ownerOf(element));
  const wrappers = groupBy(queryAll('*'), blockIdOf);
  const blocks: BlockOutline[] = [];
  let blocksLeftOut = 0;
  for (const id of ids) {
    const [roots] = [findBlock(id, wrappers.get(id) ?? [], dialogs)].flatMap((found) =>
      found instanceof Miss ? [] : found,
    );
    if (roots && blocks.length >= MOST_BLOCKS) blocksLeftOut += 1;
    else if (roots) {
      const described = await describeBlock(
        id,
        roots,
        owned.get(id) ?? [],
        idsIn(roots).every((inner) => inner === id),
        operation,
      );
      if (described) blocks.push(described);
    }
  }

  return {
    pageId: framework.pageId(),
    title: short(document.title),
    front: front[0] && {
      layer: popups.length > 0 ? 'an open popup' : describeDialog(front[0]),
      blockId: ownerOf(front[0]),
      controls: some(controlNames(front)),
    },
    blocks,
    controls: some((owned.get(undefined) ?? []).map(nameOf)),
    ...(await describeElements(operation)),
    requests: some(framework.requestIds(), 50),
    blocksLeftOut: blocksLeftOut || undefined,
  };
}
