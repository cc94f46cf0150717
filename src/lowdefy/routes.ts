/** The URLs of a Lowdefy app. */
import { unescape as decodeLeniently } from 'node:querystring';
import type { Landing } from '../browser/navigation.js';
import { isRequestPath } from '../protocol/lowdefy/routes.js';

export function pageUrl(appUrl: string, pageId: string, urlQuery: Record<string, unknown> = {}): string {
  const url = new URL(appUrl);
  const [path = '', ...fragment] = pageId.split('#');
  url.pathname = `${url.pathname.replace(/\/$/, '')}/${encodeURI(path.replace(/^\//, ''))}`;
  url.hash = fragment.join('#');
  for (const [key, value] of Object.entries(urlQuery)) {
    if (value !== undefined)
      url.searchParams.set(key, typeof value === 'string' ? value : JSON.stringify(value));
  }
  return url.href;
}

export const plainPageId = (pageId: string): string => pageId.replace(/#.*/s, '').replace(/^\/|\/$/g, '');

/** What follows the app's own path in a URL. Undefined for one that is not under it. */
export function pageIdAt(appUrl: string, url: string): string | undefined {
  const base = `${new URL(appUrl).pathname.replace(/\/$/, '')}/`;
  const path = URL.canParse(url) ? `${new URL(url).pathname.replace(/\/$/, '')}/` : '';
  return path.startsWith(base) ? decodeLeniently(path.slice(base.length, -1)) : undefined;
}

/** The home page, the 404 page that Lowdefy adds, and what its server answers itself. */
export const isBuiltInPath = (pageId: string): boolean => /^(|404|api\/.*|.*\.\w+)$/.test(pageId);

export const requestUrl = (appUrl: string, pageId: string, requestId: string): string =>
  pageUrl(appUrl, `api/request/${pageId}/${requestId}`);

export const isRequestUrl = (url: string): boolean => url.includes('/api/request/');

export const isRequestOfPage = (path: string, pageId: string, requestId: string): boolean =>
  path.includes(`/api/request/${encodeURI(pageId)}/`) && isRequestPath(path, requestId);

const is404 = (url: string): boolean => new URL(url).pathname.endsWith('/404');

export const showsNotFoundPage = ({ asked, shown }: { asked: string; shown: string }): boolean =>
  is404(shown) && !is404(asked);

/** Lowdefy also redirects to /404 from a page that the person may not open, so there the config must confirm it. */
export function isMissingPage(
  { asked, shown, status }: Landing,
  configLacks: (url: string) => boolean,
): boolean {
  return !is404(asked) && (is404(shown) ? configLacks(asked) : status === 404 && shown === asked);
}
