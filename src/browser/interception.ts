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

/** Says whether to stop a request that no interceptor has answered, or a redirect. Its body is undefined when it is not shown. */
export type Gate = (request: PausedRequest, body: string | undefined) => boolean;

/** An answer that the page cannot tell from the server's own. */
export interface ForgedAnswer {
  status: number;
  headers: Record<string, string>;
  body: string | Buffer;
  /** The server gets the call all the same, and only its answer is replaced. */
  reachesServer?: boolean;
}

/** Undefined lets the request through. */
export type Saboteur = (request: PausedRequest, body: string | undefined) => ForgedAnswer | undefined;

/** All that stands between one person and the server. The first interceptor that answers wins. */
export interface Interception {
  interceptors: Interceptor[];
  gate?: Gate;
  saboteur?: Saboteur;
}

interface Paused {
  requestId: string;
  request: { method: string; url: string; headers: Record<string, string>; postData?: string };
  resourceType: string;
  redirectedRequestId?: string;
  /** One of these is there when it is the answer that is paused. */
  responseStatusCode?: number;
  responseErrorReason?: string;
}

function firstAnswer(interceptors: Interceptor[], request: PausedRequest): MockAnswer | undefined {
  for (const interceptor of interceptors) {
    const answer = interceptor.answer(request);
    if (answer) return answer;
  }
  return undefined;
}

async function handle(
  session: TargetSession,
  paused: Paused,
  { interceptors, gate, saboteur }: Interception,
  awaited: Map<string, ForgedAnswer>,
): Promise<unknown> {
  const { requestId, request, resourceType, redirectedRequestId } = paused;
  const { method, url } = request;
  const header = (name: string): string | undefined =>
    Object.entries(request.headers).find(([key]) => key.toLowerCase() === name)?.[1];
  const type = resourceType.toLowerCase();
  const pass = (): Promise<unknown> =>
    gate?.({ method, url, type }, request.postData)
      ? // A navigation that is aborted leaves its page in place.
        session.send('Fetch.failRequest', {
          requestId,
          errorReason: type === 'document' ? 'Aborted' : 'BlockedByClient',
        })
      : session.send('Fetch.continueRequest', { requestId });
  const fulfill = (
    responseCode: number,
    headers: Record<string, string>,
    body: string | Buffer = '',
  ): Promise<unknown> =>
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

  const forge = ({ status, headers, body }: ForgedAnswer): Promise<unknown> =>
    fulfill(status, { ...headers, 'cache-control': 'no-store' }, body);

  if ((paused.responseStatusCode ?? paused.responseErrorReason) !== undefined) {
    const forged = awaited.get(requestId);
    awaited.delete(requestId);
    return forged && paused.responseStatusCode
      ? forge(forged)
      : session.send('Fetch.continueRequest', { requestId });
  }
  if (redirectedRequestId) return pass();
  const intended = method === 'OPTIONS' && header('access-control-request-method');
  if (intended) {
    if (!interceptors.some((each) => each.claims({ method: intended, url, type: 'fetch' }))) return pass();
    return fulfill(204, {
      'access-control-allow-methods': intended,
      'access-control-allow-headers': header('access-control-request-headers') ?? '',
      'access-control-max-age': '0',
    });
  }
  const mocked = firstAnswer(interceptors, { method, url, type });
  if (!mocked) {
    const forged = saboteur?.({ method, url, type }, request.postData);
    if (!forged?.reachesServer) return forged ? forge(forged) : pass();
    awaited.set(requestId, forged);
    return session.send('Fetch.continueRequest', { requestId, interceptResponse: true });
  }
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

export function intercept(pooled: PooledContext, interception: Interception): Promise<void> {
  return setUpTargets(pooled, (session, type) => {
    // A dedicated worker's requests are paused in its page's session.
    if (type === 'worker') return undefined;
    const awaited = new Map<string, ForgedAnswer>();
    session.on('Fetch.requestPaused', (paused) =>
      handle(session, paused, interception, awaited).catch(() => {}),
    );
    return pauseRequests(session);
  });
}
