/** A context's traffic as plain data. */
import type { BrowserContext, Frame, Request, Response } from 'playwright-core';
import { firstLine, messageOf } from '../base/text/wording.js';
import { MOCK_HEADER } from '../protocol/messages.js';
import type { PooledContext } from './pooled-context.js';

export interface RawBody {
  bytes: Buffer;
  contentType: string;
}

export interface SentRequest {
  method: string;
  url: string;
  /** Chromium's resource type, such as `document`, `script` or `fetch`. */
  type: string;
  redirectedFrom?: SentRequest;
  /** Cookies included. */
  headers(): Promise<Record<string, string>>;
  /** Its status code, or why there is none. Undefined when the tab closed first. */
  status(): Promise<number | string | undefined>;
  /** Whether it has been given up, or has failed, before the end of its answer. */
  isCutOff(): boolean;
  /** Whether a mock gave the answer. */
  isMocked(): Promise<boolean>;
  /** Empty when it has none. Undefined when the browser does not show it, as with a file or a stream. */
  sentBody(): Promise<RawBody | undefined>;
  /** Once all of it has come. Undefined when none came, or its page has been left. */
  answerBody(): Promise<RawBody | undefined>;
}

export interface NetworkListener {
  onRequest?(request: SentRequest): void;
  /** The answer is whole, or none will come. */
  onEnd?(request: SentRequest): void;
  /** A tab or frame has come to this address, with a request or without. */
  onVisit?(url: string): void;
  onResponse?(response: { url: string; mocked: boolean }): void;
}

async function sentBodyOf(request: Request): Promise<RawBody | undefined> {
  const contentType = request.headers()['content-type'] ?? '';
  const bytes = request.postDataBuffer();
  if (bytes) return { bytes, contentType };
  const empty = { bytes: Buffer.alloc(0), contentType };
  if (!['POST', 'PUT', 'PATCH'].includes(request.method())) return empty;
  const length = await request.headerValue('content-length');
  return (length === null ? contentType === '' : length === '0') ? empty : undefined;
}

async function answerBodyOf(request: Request): Promise<RawBody | undefined> {
  const response = await request.response();
  if (!response) return undefined;
  const contentType = response.headers()['content-type'] ?? '';
  return { bytes: response.status() === 204 ? Buffer.alloc(0) : await response.body(), contentType };
}

const described = new WeakMap<Request, SentRequest>();

function describe(request: Request): SentRequest {
  const from = request.redirectedFrom();
  const sent = described.get(request) ?? {
    method: request.method(),
    url: request.url(),
    type: request.resourceType(),
    redirectedFrom: from ? describe(from) : undefined,
    status: () =>
      request.response().then(
        (response) => response?.status() ?? request.failure()?.errorText ?? 'failed',
        () => undefined,
      ),
    headers: () => request.allHeaders().catch(() => request.headers()),
    isCutOff: () => request.failure() !== null,
    isMocked: () =>
      request.response().then(
        (response) => MOCK_HEADER in (response?.headers() ?? {}),
        () => false,
      ),
    sentBody: () => sentBodyOf(request).catch(() => undefined),
    answerBody: () => answerBodyOf(request).catch(() => undefined),
  };
  described.set(request, sent);
  return sent;
}

/** Returns the function that stops it. A tab has the same events as a context. */
export function watchNetwork(
  { context }: { context: Pick<BrowserContext, 'on' | 'off'> },
  { onRequest, onEnd, onResponse, onVisit }: NetworkListener,
): () => void {
  const sent = (request: Request): void => onRequest?.(describe(request));
  const ended = (request: Request): void => onEnd?.(describe(request));
  const answered = (response: Response): void =>
    onResponse?.({ url: response.url(), mocked: MOCK_HEADER in response.headers() });
  const visited = (frame: Frame): void => onVisit?.(frame.url());
  if (onVisit) context.on('framenavigated', visited);
  context.on('request', sent).on('response', answered);
  if (onEnd) context.on('requestfinished', ended).on('requestfailed', ended);
  return () =>
    context
      .off('framenavigated', visited)
      .off('request', sent)
      .off('response', answered)
      .off('requestfinished', ended)
      .off('requestfailed', ended);
}

export interface DirectRequest {
  url: string;
  /** Sent as a POST. With none, it is a GET. */
  json?: string;
  limitMs: number;
}

/** With the context's cookies, past its pages and mocks. A redirect is not followed. A text says why no answer came. */
export async function sendDirectly(
  { context }: PooledContext,
  { url, json, limitMs }: DirectRequest,
): Promise<(RawBody & { status: number }) | string> {
  try {
    const response = await context.request.fetch(url, {
      method: json === undefined ? 'GET' : 'POST',
      headers: json === undefined ? {} : { 'content-type': 'application/json', origin: new URL(url).origin },
      data: json,
      maxRedirects: 0,
      timeout: limitMs,
    });
    const bytes = await response.body();
    await response.dispose();
    return { status: response.status(), bytes, contentType: response.headers()['content-type'] ?? '' };
  } catch (error) {
    // The lines after the first hold the request's headers, cookies included.
    return firstLine(messageOf(error)).replace(/^apiRequestContext\.fetch: /, '');
  }
}
