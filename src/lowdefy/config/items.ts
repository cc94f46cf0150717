import { childOf, textOf } from '../../base/yaml/expand.js';
import type { Position, Source } from '../../base/yaml/source.js';
import { isComputed } from './computed.js';

/** Anything with an id. */
export interface Item {
  id: string;
  type?: string;
  /** Where its id is written. */
  at: Position;
  node: Source;
}

/** The items of a list. `onGap` hears of each that cannot be known. */
export function itemsOf(
  list: Source | undefined,
  onGap: (at: Position, computed: Source) => void = () => {},
): Item[] {
  if (list && isComputed(list)) onGap(list.at, list);
  return (list?.kind === 'list' ? list.items : []).flatMap((node): Item[] => {
    if (node.kind === 'list') return itemsOf(node, onGap);
    const written = childOf(node, 'id');
    const id = textOf(written);
    if (written && id !== undefined)
      return [{ id, type: textOf(childOf(node, 'type')), at: written.at, node }];
    if (node.kind === 'map') onGap((written ?? node).at, node);
    return [];
  });
}
