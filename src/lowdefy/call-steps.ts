/** What the server would do for a call to Lowdefy's own routes. */

import { unescape as decodeLeniently } from 'node:querystring';
import { childOf, textOf } from '../base/yaml/expand.js';
import type { ConfigRef } from '../protocol/config-ref.js';
import { endpointIdIn, requestIdIn } from '../protocol/lowdefy/routes.js';
import type { CallName } from './call-log.js';
import type { AppIndex, Item } from './config/app-index.js';
import { isUnknown } from './config/computed.js';
import { nodesIn } from './config/search.js';

/** The server only logs these. */
export const isLogPath = (path: string): boolean => /\/api\/(client-error|usage)$/.test(path);

/** The page makes these for itself, whatever the app's config says. */
export const isFrameworkPath = (path: string): boolean =>
  isLogPath(path) ||
  /\/(_next|lowdefy-docs)\/|\/api\/((page|js|icons)\/|(root|reload|ping|auth\/(session|csrf|providers|_log))$)/.test(
    path,
  );

export function callNameAt(path: string): CallName {
  const [request, endpoint] = [requestIdIn(path), endpointIdIn(path)];
  if (request !== undefined) return { request };
  return endpoint === undefined ? { url: path } : { endpoint };
}

/** The request or endpoint at this path. */
export function configRefAt(path: string): ConfigRef | undefined {
  const { request: requestId, endpoint: endpointId } = callNameAt(path);
  if (requestId === undefined) return endpointId === undefined ? undefined : { endpointId };
  return { pageId: decodeLeniently(/\/api\/request\/(.+)\/[^/]+$/.exec(path)?.[1] ?? ''), requestId };
}

/** The request at this path, or each step of the endpoint's routine. Undefined when the config cannot tell. */
export function stepsCalledAt(index: AppIndex, path: string): Item[] | undefined {
  const { pageId = '', requestId: request, endpointId: endpoint } = configRefAt(path) ?? {};
  if (request !== undefined) {
    const found = index.pages.get(pageId)?.requests.filter(({ id }) => id === request) ?? [];
    return found.length > 0 ? found : undefined;
  }
  const routine = [...nodesIn(childOf(index.endpoints.get(endpoint ?? '')?.node, 'routine'))];
  if (routine.length === 0 || routine.some(isUnknown)) return undefined;
  return routine.flatMap((node) => {
    const [id, type] = [childOf(node, 'id'), childOf(node, 'type')];
    return id && type ? { id: textOf(id) ?? '', type: textOf(type), at: node.at, node } : [];
  });
}
