/** The app's pages, blocks, requests and endpoints by id, from its YAML alone. */

import { stamp } from '../../base/file-stamp.js';
import { childOf, textOf } from '../../base/yaml/expand.js';
import type { Position, Source } from '../../base/yaml/source.js';
import { findLowdefyFile } from '../app-folder.js';
import { pageIdAt } from '../routes.js';
import { type Access, accessOf } from './access.js';
import { childrenOf, isComputed, mayStandFor } from './computed.js';
import { type Item, itemsOf } from './items.js';
import { type AppConfig, readConfig } from './read-config.js';

export { type Item, itemsOf };

export interface Block extends Item {
  parent?: Block;
}

export interface Page extends Item {
  access: Access;
  /** The page's own block comes first. */
  blocks: Block[];
  requests: Item[];
  /** The first place where blocks or requests are computed, so that there may be more than are listed. */
  gap?: Position;
}

/** A place where items are computed. */
export interface Gap {
  at: Position;
  mayHide(id: string): boolean;
}

export interface AppIndex extends AppConfig {
  pages: Map<string, Page>;
  endpoints: Map<string, Item>;
  hidden: Record<'page' | 'endpoint', Gap[]>;
  /** The first place where pages are computed, so that there may be more than are listed. */
  gap?: Position;
}

function indexPage(item: Item, root: Source): Page {
  const page: Page = { ...item, access: accessOf(root, item.id), blocks: [], requests: [] };
  const onGap = (at: Position): void => {
    page.gap ??= at;
  };
  const visit = (found: Item, parent?: Block): void => {
    const { node } = found;
    const holders = [childOf(node, 'areas'), childOf(node, 'slots')];
    const areas = [node, ...holders.flatMap(childrenOf)];
    for (const part of [...holders, ...areas]) if (part && isComputed(part)) onGap(part.at);
    // The server fills such a block when the page is asked for.
    if (found.type === 'Dynamic') onGap(found.at);
    const children = areas.flatMap((area) => itemsOf(childOf(area, 'blocks'), onGap));
    const block = { ...found, parent };
    page.blocks.push(block);
    page.requests.push(...itemsOf(childOf(node, 'requests'), onGap));
    for (const child of children) visit(child, block);
  };
  visit(item);
  return page;
}

/** A page with a `path` is served there, with anything in place of its parameters. */
function gapOfPath({ at, node }: Item): Gap[] {
  const path = childOf(node, 'path');
  const start = /^\/?([\w-]*)/.exec(textOf(path) ?? '')?.[1]?.toLowerCase() ?? '';
  return path ? [{ at, mayHide: (id) => `/${id.toLowerCase()}`.includes(`/${start}`) }] : [];
}

function buildIndex(config: AppConfig): AppIndex {
  const { root } = config;
  const hidden: AppIndex['hidden'] = { page: [], endpoint: [] };
  const listed = (key: string, gaps: Gap[]): Item[] =>
    itemsOf(childOf(root, key), (at, node) => gaps.push({ at, mayHide: (id) => mayStandFor(node, id) }));
  const pages = new Map(listed('pages', hidden.page).map((item) => [item.id, indexPage(item, root)]));
  const endpoints = new Map(listed('api', hidden.endpoint).map((item) => [item.id, item]));
  for (const page of pages.values()) hidden.page.push(...gapOfPath(page));
  // A resolver may answer any `_ref` differently.
  const beyond = isComputed(root) ? root : childOf(childOf(root, 'cli'), 'refResolver');
  if (beyond) {
    for (const gaps of Object.values(hidden)) gaps.push({ at: beyond.at, mayHide: () => true });
    for (const page of pages.values()) page.gap ??= beyond.at;
  }
  return { ...config, pages, endpoints, hidden, gap: hidden.page[0]?.at };
}

/** The place where a page or an endpoint of this id may be computed. With none, one that is not listed does not exist. */
export function gapHiding(index: AppIndex, kind: 'page' | 'endpoint', id: string): Position | undefined {
  return index.hidden[kind].find((gap) => gap.mayHide(id))?.at;
}

let latest: { path: string; index: AppIndex } | undefined;

/** Undefined when the folder has no `lowdefy.yaml`. It is read again only after an edit. */
export function readAppIndex(directory: string): AppIndex | undefined {
  const path = findLowdefyFile(directory);
  if (!path) return undefined;
  const isCurrent =
    latest?.path === path &&
    [...latest.index.versions].every(([file, version]) => stamp(file)[1] === version);
  if (!latest || !isCurrent) latest = { path, index: buildIndex(readConfig(path, directory)) };
  return latest.index;
}

/** The page that a URL under the app's shows. */
export function pageAt({ pages }: AppIndex, appUrl: string, url: string): Page | undefined {
  const id = pageIdAt(appUrl, url);
  return id === undefined ? undefined : pages.get(id);
}
