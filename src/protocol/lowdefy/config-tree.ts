/** Walks a page's config: as it is written, and as each release sends it to the browser. */
import { isRecord } from '../../base/values/plain.js';

export type Fields = Record<string, unknown>;

export interface Listed {
  item: Fields;
  remove(): void;
}

export interface ConfigBlock extends Listed {
  id: string;
  parentId?: string;
  isLeaf: boolean;
}

export interface ConfigAction extends Listed {
  id: string;
  eventName: string;
}

/** Later releases wrap each list, so that it can carry the build's marks. */
export function listIn(value: unknown): unknown[] | undefined {
  const list = isRecord(value) ? value['~arr'] : value;
  return Array.isArray(list) ? list : undefined;
}

/** Without the build's marks. */
export const keysOf = (value: unknown): string[] =>
  isRecord(value) ? Object.keys(value).filter((key) => !key.startsWith('~')) : [];

export function operatorOf(value: unknown): string | undefined {
  const [key = '', second] = keysOf(value);
  return second === undefined && /^_(?!id$)/.test(key) ? key : undefined;
}

export const withoutMarks = (value: unknown): unknown =>
  listIn(value)?.map(withoutMarks) ??
  (isRecord(value) && !('~d' in value)
    ? Object.fromEntries(keysOf(value).map((key) => [key, withoutMarks(value[key])]))
    : value);

export function itemsIn(value: unknown): Listed[] {
  const list = listIn(value) ?? [];
  return list.flatMap((item) =>
    isRecord(item) && !listIn(item)
      ? { item, remove: () => void list.splice(list.indexOf(item), 1) }
      : itemsIn(item),
  );
}

function childrenOf(block: Fields): Listed[] {
  const holders = [block.areas, block.slots].filter(isRecord);
  const areas = [block, ...holders.flatMap((holder) => keysOf(holder).map((key) => holder[key]))];
  return areas
    .filter(isRecord)
    .flatMap((area) => itemsIn(area.blocks))
    .filter(({ item }) => typeof item.id === 'string');
}

/** The page's own block comes first. */
export function blocksIn(page: Fields): ConfigBlock[] {
  const visit = (listed: Listed, parentId?: string): ConfigBlock[] => {
    const id = String(listed.item.blockId ?? listed.item.id);
    const children = childrenOf(listed.item);
    return [
      { ...listed, id, parentId, isLeaf: children.length === 0 },
      ...children.flatMap((child) => visit(child, id)),
    ];
  };
  return visit({ item: page, remove() {} });
}

/** Later releases have controls among them, such as `:if`, whose branches hold more. */
const actionsAmong = (list: unknown): Listed[] =>
  itemsIn(list).flatMap((listed) =>
    'type' in listed.item
      ? listed
      : [':then', ':else', ':switch', ':default'].flatMap((key) => actionsAmong(listed.item[key])),
  );

export function actionsOfBlock({ events }: Fields): ConfigAction[] {
  return keysOf(events).flatMap((eventName) => {
    const event = (events as Fields)[eventName];
    const lists = isRecord(event) && !listIn(event) ? [event.try, event.catch] : [event];
    return lists
      .flatMap(actionsAmong)
      .map((listed) => ({ ...listed, id: String(listed.item.id), eventName }));
  });
}

export interface Leaf {
  holder: Fields;
  key: string;
  path: string[];
}

/** The keys of an object, and those of plain objects in it. An operator is one value. */
export function leavesOf(holder: unknown, path: string[] = []): Leaf[] {
  if (!isRecord(holder) || operatorOf(holder)) return [];
  return keysOf(holder).flatMap((key) => {
    const inner = leavesOf(holder[key], [...path, key]);
    return inner.length > 0 ? inner : { holder, key, path: [...path, key] };
  });
}

/** Each operator in a value, with the keys that lead to it. */
export function operatorsIn(
  value: unknown,
  path: string[],
): { name: string; argument: unknown; path: string[] }[] {
  const children =
    listIn(value)?.map((item, index): [string, unknown] => [String(index), item]) ??
    keysOf(value).map((key): [string, unknown] => [key, (value as Fields)[key]]);
  const name = operatorOf(value);
  return [
    ...(name ? [{ name, argument: (value as Fields)[name], path }] : []),
    ...children.flatMap(([key, child]) => operatorsIn(child, [...path, key])),
  ];
}
