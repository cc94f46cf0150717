/** Answering in the server's place. Playwright's routes would approve every CORS preflight themselves. */
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { MOCK_HEADER } from '../protocol/messages.js';
import { pauseRequests } from './full-chrome.js';
import type { SentRequest } from './network.js';
import type { PooledContext } from './pooled-context.js';
import type { TargetSession } from './target-session.js';
import { setUpTargets } from './targets.js';

export type PausedRequest = Pick<SentRequest, 'method' | 'url' | 'type'>;

export interface MockAnswer {
  status: number;
  body: string;
  contentType: string;
  delayMs?: number;
}

export interface Interceptor {
  /** Whether it would answer this, which decides the preflight. */
  claims(request: PausedRequest): boolean;
  /** Undefined lets the request through. */
  answer(request: PausedRequest): MockAnswer | undefined;
}

interface Paused {
  requestId: string;
  request: { method: string; url: string; headers: Record<string, string> };
  resourceType: string;
  redirectedRequestId?: string;
}

async function handle(session: TargetSession, paused: Paused, interceptor: Interceptor): Promise<unknown> {
  const { requestId, request, resourceType, redirectedRequestId } = paused;
  const { method, url } = request;
  const header = (name: string): string | undefined =>
    Object.entries(request.headers).find(([key]) => key.toLowerCase() === name)?.[1];
  const pass = (): Promise<unknown> => session.send('Fetch.continueRequest', { requestId });
  const fulfill = (responseCode: number, headers: Record<string, string>, body = ''): Promise<unknown> =>
    session.send('Fetch.fulfillRequest', {
      requestId,
      responseCode,
      // Chromium refuses a status that it has no phrase for.
      responsePhrase: STATUS_CODES[responseCode] ?? 'Unknown',
      responseHeaders: Object.entries({
        ...headers,
        'access-control-allow-origin': header('origin') ?? '*',
        'access-control-allow-credentials': 'true',
      }).map(([name, value]) => ({ name, value })),
      body: Buffer.from(body).toString('base64'),
    });

  if (redirectedRequestId) return pass();
  const intended = method === 'OPTIONS' && header('access-control-request-method');
  if (intended) {
    if (!interceptor.claims({ method: intended, url, type: 'fetch' })) return pass();
    return fulfill(204, {
      'access-control-allow-methods': intended,
      'access-control-allow-headers': header('access-control-request-headers') ?? '',
      'access-control-max-age': '0',
    });
  }
  const mocked = interceptor.answer({ method, url, type: resourceType.toLowerCase() });
  if (!mocked) return pass();
  const { status, body, contentType, delayMs } = mocked;
  if (delayMs) await sleep(delayMs, undefined, { ref: false });
  const headers = {
    [MOCK_HEADER]: '1',
    'access-control-expose-headers': MOCK_HEADER,
    'content-type': contentType,
    'content-length': String(Buffer.byteLength(body)),
  };
  return fulfill(status, headers, body);
}

export function intercept(pooled: PooledContext, interceptor: Interceptor): Promise<void> {
  return setUpTargets(pooled, (session, type) => {
    // A dedicated worker's requests are paused in its page's session.
    if (type === 'worker') return undefined;
    session.on('Fetch.requestPaused', (paused) => handle(session, paused, interceptor).catch(() => {}));
    return pauseRequests(session);
  });
}
