/** The calls that are the same call, from run to run and from journey to journey. */

import { isGraphQlQuery, READING_METHODS, TELEMETRY } from '../../authoring/call-purpose.js';
import { withAnyIds } from '../../authoring/loosen.js';
import type { PausedRequest } from '../../browser/interception.js';
import { parseJson } from '../../lowdefy/call-body.js';
import { type CallName, isCall, isWholeUrl } from '../../lowdefy/call-log.js';
import { callNameAt, configRefAt, isFrameworkPath, stepsCalledAt } from '../../lowdefy/call-steps.js';
import type { AppIndex } from '../../lowdefy/config/app-index.js';
import { isReadOnly } from '../../lowdefy/config/read-only.js';
import type { ConfigRef } from '../../protocol/config-ref.js';

export interface CallSite {
  key: string;
  /** Of the request or endpoint, or else its path. */
  id: string;
  /** As a sentence names it. */
  label: string;
  /** As `expect.calls` names it. */
  name: CallName;
  ref?: ConfigRef;
  mayWrite: boolean;
}

/** Dev servers ask these for themselves. */
const TOOLING = /\/(__\w|@vite\/|sockjs|socket\.io\/)|hot-update/;
const READING_NAME = /^(get|list|load|fetch|find|search|read|query|count|lookup)(?![a-z])/;

/** Undefined for what is no call of the app's own. */
export function siteOf(
  request: PausedRequest,
  body: string | undefined,
  app: { url: string; index?: AppIndex },
): CallSite | undefined {
  const { method, url, type } = request;
  if (!isWholeUrl(url) || !isCall(request) || method === 'OPTIONS') return undefined;
  const { origin, host, pathname } = new URL(url);
  const ref = configRefAt(pathname);
  const isOwn = origin === new URL(app.url).origin;
  const isNoise =
    isFrameworkPath(pathname) || TOOLING.test(pathname) || (!isOwn && TELEMETRY.test(origin + pathname));
  if (['ping', 'eventsource'].includes(type) || (isNoise && !ref)) return undefined;
  const { index } = app;
  const { operationName } = Object(parseJson(body ?? ''));
  const operation = typeof operationName === 'string' ? ` (${operationName})` : '';
  const path = (isOwn ? '' : host) + withAnyIds(pathname);
  const id = ref?.requestId ?? ref?.endpointId ?? path;
  const reads =
    READING_METHODS.includes(method) ||
    isGraphQlQuery(body) ||
    (method === 'POST' && READING_NAME.test(id.split('/').at(-1) ?? '')) ||
    (index !== undefined &&
      stepsCalledAt(index, pathname)?.every((step) => isReadOnly(index, step)) === true);
  const label = ref
    ? `${ref.requestId === undefined ? 'endpoint' : 'request'} \`${id}\``
    : `the call \`${method} ${path}\`${operation}`;
  const name = ref ? callNameAt(pathname) : { url: path };
  return { key: `${label} ${ref?.pageId ?? ''}`, id, label, name, ref, mayWrite: !reads };
}
