/**
 * A script of its own, which breaks a page's config on its way in. Every release takes the config as JSON,
 * from the document or from a fetch, so no server and no file has to know.
 */

import { isRecord } from '../../base/values/plain.js';
import type { Fields } from '../../protocol/lowdefy/config-tree.js';
import { mutationsOf } from '../../protocol/lowdefy/mutations.js';
import { keyOfMutation, type MutatorNews, type MutatorOptions } from '../../protocol/mutation.js';

declare const PAGE_OPTIONS: MutatorOptions;

/** The engine copies the config through JSON again and again, and keeps a page's events in each copy. */
const MARK = 'onMutatedForJourneys';

const { tag, keys } = PAGE_OPTIONS;
const [debug, stringify] = [console.debug.bind(console), JSON.stringify];
const told = new Set<string>();

function tell(news: MutatorNews): void {
  if (!told.has(news.pageId)) debug(tag + stringify(news));
  told.add(news.pageId);
}

function pageIn(parsed: unknown): Fields | undefined {
  const page = ['props', 'pageProps', 'pageConfig'].reduce(
    (holder, key) => (isRecord(holder) && holder[key]) || holder,
    parsed,
  );
  return isRecord(page) && typeof page.pageId === 'string' && page.id === `page:${page.pageId}`
    ? page
    : undefined;
}

function meet<T>(parsed: T): T {
  const page = pageIn(parsed);
  if (!page || (isRecord(page.events) && MARK in page.events)) return parsed;
  const pageId = String(page.pageId);
  if (keys.length === 0) {
    tell({ pageId, config: page });
    return parsed;
  }
  const wanted = mutationsOf(page).filter((mutation) => keys.includes(keyOfMutation(mutation)));
  if (wanted.length === 0) return parsed;
  for (const mutation of wanted) mutation.apply();
  page.events = { ...Object(page.events), [MARK]: { try: [], catch: [] } };
  tell({ pageId });
  return parsed;
}

JSON.parse = new Proxy(JSON.parse, { apply: (...call) => meet(Reflect.apply(...call)) });
Response.prototype.json = new Proxy(Response.prototype.json, {
  apply: async (...call) => meet(await Reflect.apply(...call)),
});
