import { textIn } from '../../authoring/journey-file.js';
import { isRecord } from '../../base/values/plain.js';
import type { JourneyFile } from '../../journey/load.js';
import { withUniques } from '../../journey/unique.js';

const ID_KEY =
  /^(pageId|blockId|request|endpoint|path|column|collection|click|clear|visible|hidden|enabled|disabled|as)$/;

/** With `_env` and `_unique` where they were. */
export function asSaved<T>(whole: T, { path, variables }: JourneyFile): T {
  // An id that the file spells out equals a variable's value by chance, and is no secret.
  const isId = (key: string, text: string): boolean => ID_KEY.test(key) && textIn(path).includes(text);
  const restore = (value: unknown, key: string): unknown => {
    if (Array.isArray(value)) return value.map((item) => restore(item, key));
    if (isRecord(value))
      return Object.fromEntries(Object.entries(value).map(([name, child]) => [name, restore(child, name)]));
    return typeof value === 'string' && variables.has(value) && !isId(key, value)
      ? { _env: variables.get(value) }
      : value;
  };
  return withUniques(restore(whole, '') as T);
}
