import { childOf } from '../../base/yaml/expand.js';
import { describePosition } from '../../base/yaml/source.js';
import { idFits } from '../../protocol/lowdefy/ids.js';
import { pageIdAt } from '../routes.js';
import { type AppIndex, type Block, gapHiding, type Item, itemsOf, type Page, pageAt } from './app-index.js';
import { isComputed } from './computed.js';

export interface Definition extends Item {
  kind: 'page' | 'block' | 'request' | 'action' | 'connection' | 'menu' | 'endpoint';
  pageId?: string;
}

/** `onGap` hears of each list of actions, or action, that is computed. */
export function actionsOf({ node }: Item, onGap?: () => void, eventNames = /^/): Item[] {
  const events = childOf(node, 'events');
  if (isComputed(events)) onGap?.();
  const named = events?.kind === 'map' ? [...events.entries].filter(([name]) => eventNames.test(name)) : [];
  return named.flatMap(([, { node: event }]) =>
    [event, childOf(event, 'try'), childOf(event, 'catch')].flatMap((list) => itemsOf(list, onGap)),
  );
}

export function definitionsOf({ root, pages }: AppIndex): Definition[] {
  const as = (kind: Definition['kind'], items: Item[], pageId?: string): Definition[] =>
    items.map((item) => ({ ...item, kind, pageId }));
  const withLinks = (item: Item): Item[] => [
    item,
    ...itemsOf(childOf(item.node, 'links')).flatMap(withLinks),
  ];
  const all = [...pages.values()];
  return [
    ...all.flatMap((page) => [
      ...as('page', [page], page.id),
      ...as('block', page.blocks.slice(1), page.id),
      ...as('request', page.requests, page.id),
    ]),
    ...as('connection', itemsOf(childOf(root, 'connections'))),
    ...as('endpoint', itemsOf(childOf(root, 'api'))),
    ...all.flatMap((page) =>
      as(
        'action',
        page.blocks.flatMap((block) => actionsOf(block)),
        page.id,
      ),
    ),
    ...as('menu', itemsOf(childOf(root, 'menus')).flatMap(withLinks)),
  ];
}

export function findBlock({ blocks }: Page, blockId: string): Block | undefined {
  return blocks.find(({ id }) => idFits(id, blockId));
}

/** Where the config of a block on the page at `url` is, as `file:line:column`. */
export function locateBlock(
  index: AppIndex,
  appUrl: string,
  url: string,
  blockId: string,
): string | undefined {
  const page = pageAt(index, appUrl, url);
  const block = page && findBlock(page, blockId);
  return block && describePosition(block.at);
}

/** Whether the app has a page at `url`. Undefined when the config cannot tell. */
export function hasPage(index: AppIndex | undefined, appUrl: string, url: string): boolean | undefined {
  if (index && pageAt(index, appUrl, url)) return true;
  return index && !gapHiding(index, 'page', pageIdAt(appUrl, url) ?? '') ? false : undefined;
}
