/** What the server would do for a call to Lowdefy's own routes. */

import { unescape as decodeLeniently } from 'node:querystring';
import { childOf, textOf } from '../base/yaml/expand.js';
import { endpointIdIn, requestIdIn } from '../protocol/lowdefy/routes.js';
import type { CallName } from './call-log.js';
import type { AppIndex, Item } from './config/app-index.js';
import { isUnknown } from './config/computed.js';
import { nodesIn } from './config/search.js';

/** The server only logs these. */
export const isLogPath = (path: string): boolean => /\/api\/(client-error|usage)$/.test(path);

export function callNameAt(path: string): CallName {
  const [request, endpoint] = [requestIdIn(path), endpointIdIn(path)];
  if (request !== undefined) return { request };
  return endpoint === undefined ? { url: path } : { endpoint };
}

/** The request at this path, or each step of the endpoint's routine. Undefined when the config cannot tell. */
export function stepsCalledAt(index: AppIndex, path: string): Item[] | undefined {
  const { request, endpoint } = callNameAt(path);
  if (request !== undefined) {
    const pageId = decodeLeniently(/\/api\/request\/(.+)\/[^/]+$/.exec(path)?.[1] ?? '');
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
