/** The operators in a piece of config that read the app's data. */
import { isRecord } from '../../base/values/plain.js';

export interface Read {
  operator: string;
  /** A path into that data. Empty when all of it is read, or an operator decides which part. */
  key: string;
  /** The keys from the block, action or request to the operator. */
  path: string[];
  /** It has a default, so the app expects that there may be nothing. */
  isOptional: boolean;
}

const READER = /^_+(state|request|global|url_query|input|user|event|payload)$/;

/** The fields that a template prints, when its `on` is one read. */
function readsOfTemplate(argument: unknown, path: string[]): Read[] {
  const { template, on } = isRecord(argument) ? argument : { template: undefined, on: undefined };
  const [whole] = readsIn(on).filter((read) => read.path.length === 1);
  if (typeof template !== 'string' || !whole) return [];
  const own = Array.from(
    template.matchAll(/\{%-?\s*(?:for|set)\s+([\w, ]+?)\s*(?: in |=)/g),
    ([, names]) => names,
  )
    .join()
    .split(/\W+/);
  return Array.from(template.matchAll(/\{\{\s*([a-z_][\w.]*)\s*(?:\||\}\})/gi), ([, field = '']) => field)
    .filter((field) => ![...own, 'loop'].includes(field.split('.')[0] ?? ''))
    .map((field) => ({
      ...whole,
      key: whole.key ? `${whole.key}.${field}` : field,
      path: [...path, 'template'],
    }));
}

export function readsIn(value: unknown, path: string[] = []): Read[] {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, argument]: [string, unknown]): Read[] => {
    const here = [...path, name];
    const inner = readsIn(argument, here);
    if (name === '_nunjucks') return [...readsOfTemplate(argument, here), ...inner];
    const source = READER.exec(name)?.[1];
    if (!source) return inner;
    const key = isRecord(argument) ? argument.key : argument;
    const isOptional = isRecord(argument) && 'default' in argument;
    return [
      { operator: `_${source}`, key: typeof key === 'string' ? key : '', path: here, isOptional },
      ...inner,
    ];
  });
}

/** Whether one path is the other, or leads into it. `$` stands for any index. */
export function overlaps(one: string, other: string): boolean {
  const keys = other.split('.');
  const isIndex = (key = ''): boolean => /^(\$|\d+)$/.test(key);
  return one
    .split('.')
    .slice(0, keys.length)
    .every((key, at) => key === keys[at] || (isIndex(key) && isIndex(keys[at])));
}

/** `key` with the indices of the block `liveId` for its `$`s, as Lowdefy reads it there. Else, the first row's. */
export function withIndices(key: string, liveId: string): string {
  const indices = liveId.split('.').filter((part) => /^\d+$/.test(part));
  return key.replaceAll('$', () => indices.shift() ?? '0');
}

export function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
