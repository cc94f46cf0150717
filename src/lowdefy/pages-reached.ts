import { childOf, textOf } from '../base/yaml/expand.js';
import type { CallName } from './call-log.js';
import type { AppIndex } from './config/app-index.js';
import { pageIdAt } from './routes.js';

/** Where a page's config, and its requests, are asked for. */
const PAGE_IN_PATH = [/^api\/request\/(.+)\/[^/]+$/, /^api\/page\/(.+)$/, /^_next\/data\/[^/]+\/(.+)\.json$/];

/** The page that a path under the app's opens, fetches or calls. */
export const pageNamedBy = (path: string): string =>
  PAGE_IN_PATH.map((pattern) => pattern.exec(path)?.[1]).find(Boolean) ?? path;

export const homePageIdOf = ({ root }: AppIndex): string | undefined =>
  textOf(childOf(childOf(root, 'config'), 'homePageId'));

/** The pages whose config may have played a part at these addresses, and those that define the `named` requests. Undefined when that cannot be told. */
export function pagesReached(
  { pages, hidden, root }: AppIndex,
  appUrl: string,
  addresses: string[],
  named: CallName[],
): string[] | undefined {
  const ids = addresses
    .flatMap((address) => pageIdAt(appUrl, address) ?? [])
    .flatMap((path) => {
      const id = pageNamedBy(path);
      if (pages.has(id)) return id;
      // With no home page of its own, the app goes on to a menu's page, which is then among the addresses.
      const home = childOf(childOf(root, 'config'), 'homePageId');
      if (id === '' || id === 'index') return home ? textOf(home) : [];
      if (/^(api|_next)\//.test(id)) return [];
      return hidden.page.some((gap) => gap.mayHide(id)) ? undefined : '404';
    });
  for (const { id, requests } of pages.values())
    if (named.some(({ request }) => requests.some((each) => each.id === request))) ids.push(id);
  return ids.every((id) => id !== undefined) ? [...new Set(ids)].sort() : undefined;
}
