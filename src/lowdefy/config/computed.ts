/** Values that only the build or the running app can know. */
import { childOf, textOf } from '../../base/yaml/expand.js';
import type { Position, Source } from '../../base/yaml/source.js';

export const scalar = (value: unknown, at: Position): Source => ({ kind: 'scalar', at, value });
export const listNode = (items: Source[], at: Position): Source => ({ kind: 'list', at, items });

export function mapNode(entries: [string, Source][], at: Position): Source {
  return { kind: 'map', at, entries: new Map(entries.map(([key, node]) => [key, { keyAt: node.at, node }])) };
}

/** `clue` is what is known all the same: how the id begins, or the values of which this is one. */
export function unknown(at: Position, clue: string | Source[] | null = null): Source {
  return mapNode([['_unknown', Array.isArray(clue) ? listNode(clue, at) : scalar(clue, at)]], at);
}

/** Whether the build would put a value here that we cannot work out. To the build, an operator of the page is plain data. */
export function isUnknown(node: Source | undefined): boolean {
  if (node?.kind !== 'map') return false;
  for (const key of node.entries.keys())
    if (key.startsWith('_') && /^_(unknown|ref|var)$|^_+(build|module)\./.test(key)) return true;
  return false;
}

export function isComputed(node: Source | undefined): boolean {
  if (node?.kind !== 'map') return false;
  const [first = ''] = node.entries.keys();
  return (node.entries.size === 1 && first.startsWith('_') && first !== '_id') || isUnknown(node);
}

export function childrenOf(node: Source | undefined): Source[] {
  if (node?.kind === 'list') return node.items;
  return node?.kind === 'map' ? Array.from(node.entries.values(), (entry) => entry.node) : [];
}

export function holdsComputed(node: Source | undefined): boolean {
  return isComputed(node) || childrenOf(node).some(holdsComputed);
}

export function countUnknown(node: Source | undefined): number {
  return isUnknown(node) ? 1 : childrenOf(node).reduce((sum, child) => sum + countUnknown(child), 0);
}

export const isNone = (node?: Source): boolean =>
  node === undefined || (node.kind === 'scalar' && node.value === null);

/** Whether a part of a list may turn out to be, or to hold, the item with this id. */
export function mayStandFor(node: Source, id: string): boolean {
  const clue = childOf(node, '_unknown');
  if (clue) return clue.kind === 'list' ? mayStandFor(clue, id) : id.startsWith(textOf(clue) ?? '');
  if (node.kind === 'list') return node.items.some((item) => mayStandFor(item, id));
  if (node.kind === 'scalar') return textOf(node) === id;
  const written = childOf(node, 'id');
  return !written || isComputed(node) || childOf(node, 'path') !== undefined || mayStandFor(written, id);
}
