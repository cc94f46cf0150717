/** Whether the app's config has the request or endpoint that a step names. */
import { suggest } from '../../base/text/nearest.js';
import { quote } from '../../base/text/wording.js';
import type { CallName } from '../call-log.js';
import { plainPageId } from '../routes.js';
import { type AppIndex, gapHiding } from './app-index.js';

/** True when it has; what it lacks, in words that follow "the app"; or undefined when the config cannot tell. */
type Finding = true | string | undefined;

function among(ids: string[], hasGap: boolean, id: string, lack: string, heading: string): Finding {
  if (ids.includes(id)) return true;
  return hasGap ? undefined : `${lack} ${quote(id)}.${suggest(id, ids, heading)}`;
}

function findRequest(index: AppIndex, request: string, pageId: string): Finding {
  const page = index.pages.get(pageId);
  if (!page)
    return among(
      [...index.pages.keys()],
      !!gapHiding(index, 'page', pageId),
      pageId,
      'has no page',
      'Its pages',
    );
  const ids = page.requests.map(({ id }) => id);
  return among(ids, !!page.gap, request, `has, on page ${quote(pageId)}, no request`, 'Its requests');
}

export function findCall(index: AppIndex | undefined, { request, pageId, endpoint }: CallName): Finding {
  if (!index) return undefined;
  if (endpoint !== undefined)
    return among(
      [...index.endpoints.keys()],
      !!gapHiding(index, 'endpoint', endpoint),
      endpoint,
      'has no endpoint',
      'Its endpoints',
    );
  if (request === undefined) return undefined;
  if (pageId !== undefined) return findRequest(index, request, plainPageId(pageId));
  return (
    [...index.pages.values()].some(({ requests }) => requests.some(({ id }) => id === request)) || undefined
  );
}
