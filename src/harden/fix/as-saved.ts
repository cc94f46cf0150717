import { textIn } from '../../authoring/journey-file.js';
import { mapTexts } from '../../base/values/map-texts.js';
import type { JourneyFile } from '../../journey/load.js';
import { withUniques } from '../../journey/unique.js';

const ID_KEY =
  /^(pageId|blockId|request|endpoint|path|column|collection|click|clear|visible|hidden|enabled|disabled|as)$/;

/** With `_env` and `_unique` where they were. */
export function asSaved<T>(whole: T, { path, variables }: JourneyFile): T {
  // An id that the file spells out equals a variable's value by chance, and is no secret.
  const isId = (key: string, text: string): boolean => ID_KEY.test(key) && textIn(path).includes(text);
  const restore = (text: string, key: string): unknown =>
    variables.has(text) && !isId(key, text) ? { _env: variables.get(text) } : text;
  return withUniques(mapTexts(whole, restore));
}
