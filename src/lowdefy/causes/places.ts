/** Where a block, action, request or operator that the page names is written. */
import { childOf, textOf } from '../../base/yaml/expand.js';
import { follow, type Source } from '../../base/yaml/source.js';
import type { ConfigRef } from '../../protocol/config-ref.js';
import { type AppIndex, type Item, itemsOf } from '../config/app-index.js';
import { childrenOf } from '../config/computed.js';
import { findBlock } from '../config/find.js';

/** At any depth, since `try`, `catch` and controls such as `:if` hold lists of their own. */
function findAction(node: Source, actionId: string): Item | undefined {
  const id = childOf(node, 'id');
  if (id && childOf(node, 'type'))
    return textOf(id) === actionId ? { id: actionId, at: id.at, node } : undefined;
  return childrenOf(node)
    .map((child) => findAction(child, actionId))
    .find(Boolean);
}

/** `twin` says which of the page's blocks that have that id. */
export function findItem(index: AppIndex | undefined, ref: ConfigRef, twin = 0): Item | undefined {
  const { pageId = '', blockId, eventName = '', actionId, requestId, endpointId } = ref;
  if (endpointId !== undefined)
    return itemsOf(childOf(index?.root, 'api')).find(({ id }) => id === endpointId);
  const page = index?.pages.get(pageId);
  if (requestId !== undefined) return page?.requests.find(({ id }) => id === requestId);
  const block =
    blockId === undefined
      ? page
      : page && (page.blocks.filter(({ id }) => id === blockId)[twin] ?? findBlock(page, blockId));
  if (actionId === undefined) return block;
  const event = childOf(childOf(block?.node, 'events'), eventName);
  return event && findAction(event, actionId);
}

/** As `file:line`. Undefined when there is no config, or that part of it is computed. */
export function placeOf(index: AppIndex | undefined, ref: ConfigRef): string | undefined {
  const item = findItem(index, ref);
  if (!item) return undefined;
  const entry = follow(item.node, ref.path ?? []);
  const { file, line } = entry.node === item.node ? item.at : entry.keyAt;
  return `${file}:${line}`;
}

/** A sentence about something in the config, with its place in front. */
export function withPlace(message: string, index: AppIndex | undefined, ref: ConfigRef): string {
  const place = placeOf(index, ref);
  return place ? `${place}: ${message}` : message;
}
