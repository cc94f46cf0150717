import { MOCK_HEADER, type Remark } from '../protocol/messages.js';
import { BACKGROUND, type Cause, carry, currentCause, enter, isOfEarlierAction } from './causes.js';
import { inheritStream, trackStream } from './streams.js';
import { beginWork, type Work } from './work.js';
import { wrapMethods } from './wrap-methods.js';

export interface BadAnswer {
  /** Method and path. */
  label: string;
  path: string;
  status: number;
  mocked: boolean;
  /** The action that asked. */
  action: number;
}

/** Answers of 400 and above that have not been reported yet. */
export const badAnswers: BadAnswer[] = [];
/** The paths of all requests in flight, whoever began them. */
export const inFlight = new Set<{ path: string }>();

/** The last action that began a request. */
export const requestsBegun = { byAction: -1 };
/** Counts answers, and failures to get one. `rulings` are those that failed, or answered an action's write. */
export const answers = { count: 0, rulings: 0, lastFailedAction: -1 };
/** A body that may be meant to stay open counts until it has been silent this long. */
const STREAM_SILENCE_MS = 1500;
/** A feed never falls silent, so it only counts for this long. */
const FEED_MS = 2000;
const STREAM = /event-stream|ndjson|stream\+json|x-mixed-replace/;

interface Exchange {
  label: string;
  request: Work['request'];
  cause: Cause;
  /** Returns the cause under which the answer is handled. */
  answered(status: number, mocked: boolean): Cause;
  end(): void;
}

function beginExchange(method: string, address: string, body: unknown): Exchange {
  const url = URL.canParse(address, document.baseURI) ? new URL(address, document.baseURI) : undefined;
  const path = url?.protocol.startsWith('http') ? url.pathname : address.slice(0, 40);
  const label = `${method} ${path}`;
  const identity = `${method} ${address} ${typeof body === 'string' ? body : ''}`;
  const parent = currentCause();
  // Asking the same again as soon as it is answered is a long poll.
  const cause = parent.request === identity && method === 'GET' ? BACKGROUND : parent;

  const request = { method, path, query: url?.search ?? '' };
  const endWork = beginWork({ kind: 'request', label, cause, request });
  requestsBegun.byAction = Math.max(requestsBegun.byAction, cause.action);
  let isGood = false;
  const flight = { path };
  inFlight.add(flight);
  return {
    label,
    request,
    cause,
    answered(status, mocked) {
      isGood = status < 400;
      if (status >= 400 && badAnswers.length < 100)
        badAnswers.push({ label, path, status, mocked, action: cause.action });
      return cause === BACKGROUND ? cause : { ...cause, request: status < 400 ? identity : undefined };
    },
    end() {
      if (!inFlight.delete(flight)) return;
      answers.count += 1;
      if (cause !== BACKGROUND && (!isGood || method !== 'GET')) answers.rulings += 1;
      if (!isGood) answers.lastFailedAction = Math.max(answers.lastFailedAction, cause.action);
      endWork();
    },
  };
}

/** The bad answers that the framework has not told as a failure of its own. */
export function takeBadAnswers(): Remark[] {
  return badAnswers.splice(0).map(({ label, status, mocked, action }) => ({
    isLate: isOfEarlierAction(action),
    kind: mocked ? 'expected-error' : status >= 500 ? 'app-error' : 'refusal',
    message: `${label} was answered with status ${status}.`,
    source: { kind: 'request', id: label },
  }));
}

export function watchFetch(): void {
  const bodies = new WeakMap<Response, Pick<Work, 'label' | 'cause' | 'request'>>();
  const nativeFetch = window.fetch;

  window.fetch = async function fetch(input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
    const request = input instanceof Request ? input : undefined;
    const method = (init?.method ?? request?.method ?? 'GET').toUpperCase();
    const exchange = beginExchange(method, request?.url ?? String(input), init?.body);
    let { cause } = exchange;
    try {
      const response = await nativeFetch.call(window, input, init);
      cause = exchange.answered(response.status, response.headers.has(MOCK_HEADER));
      const isStream = STREAM.test(response.headers.get('content-type') ?? '');
      const subscribes =
        method === 'GET' && /event-stream|x-mixed/.test(response.headers.get('content-type') ?? '');
      const mayStayOpen = isStream || method === 'GET';
      const limitMs = mayStayOpen ? STREAM_SILENCE_MS : undefined;
      if (subscribes || (isStream && cause.action === 0)) cause = BACKGROUND;
      // What the page reads piece by piece as it opens may go on for good.
      const reading = {
        kind: 'body',
        label: exchange.label,
        cause,
        request: exchange.request,
        limitMs,
      } as const;
      const isFeed = method === 'GET' && (isStream || cause.action === 0);
      trackStream(
        response.body,
        { ...reading, onlyForNegative: cause.action === 0 },
        isFeed ? FEED_MS : undefined,
      );
      if (isStream && method === 'GET') cause = BACKGROUND;
      bodies.set(response, { label: exchange.label, cause, request: exchange.request });
      return response;
    } finally {
      enter(cause);
      exchange.end();
    }
  };

  wrapMethods<Response>(Response.prototype, 'clone', (response, call) => {
    const { body } = response;
    const copy = call() as Response;
    // Cloning gives the original a new stream too.
    for (const each of [response, copy]) inheritStream(each.body, body);
    const known = bodies.get(response);
    if (known) bodies.set(copy, known);
    return copy;
  });

  for (const reader of ['json', 'text', 'blob', 'bytes', 'arrayBuffer', 'formData'] as const) {
    const read: (this: Response) => Promise<unknown> = Response.prototype[reader];
    if (!read) continue;
    Object.assign(Response.prototype, {
      async [reader](this: Response): Promise<unknown> {
        const { label, cause, request } = bodies.get(this) ?? {
          label: 'a response body',
          cause: currentCause(),
        };
        const end = beginWork({ kind: 'body', label, cause, request });
        try {
          return await read.call(this);
        } finally {
          enter(cause);
          end();
        }
      },
    });
  }
}

export function watchXhr(): void {
  const opened = new WeakMap<XMLHttpRequest, [method: string, address: string]>();
  const endings = new WeakMap<XMLHttpRequest, () => void>();
  const { open, send } = XMLHttpRequest.prototype;

  XMLHttpRequest.prototype.open = function (this: XMLHttpRequest, ...args: unknown[]): void {
    // Opening it again drops what it was doing, with no event.
    endings.get(this)?.();
    opened.set(this, [String(args[0]).toUpperCase(), String(args[1])]);
    Reflect.apply(open, this, args);
  };

  XMLHttpRequest.prototype.send = function (this: XMLHttpRequest, body): void {
    const exchange = beginExchange(...(opened.get(this) ?? ['GET', '']), body);
    carry(this, exchange.cause);
    const listening = new AbortController();
    const end = (): void => {
      listening.abort();
      exchange.end();
    };
    const onChange = (): void => {
      if (this.readyState !== XMLHttpRequest.HEADERS_RECEIVED) return;
      const streams = STREAM.test(this.getResponseHeader('content-type') ?? '');
      carry(
        this,
        streams
          ? BACKGROUND
          : exchange.answered(this.status, this.getAllResponseHeaders().includes(MOCK_HEADER)),
      );
      if (streams) end();
    };
    this.addEventListener('readystatechange', onChange, { signal: listening.signal });
    endings.set(this, end);
    // When it is sent again from its own onload, the first call's loadend is still to come.
    this.addEventListener('loadend', () => this.readyState !== XMLHttpRequest.OPENED && end(), {
      signal: listening.signal,
    });
    try {
      send.call(this, body);
    } catch (error) {
      end();
      throw error;
    }
  };
}
