import { hasInOrder } from '../base/text/matching.js';
import { quote } from '../base/text/wording.js';
import type { PausedRequest } from '../browser/interception.js';
import type { NetworkListener, SentRequest } from '../browser/network.js';
import { endpointIdIn, isRequestPath, requestIdIn } from '../protocol/lowdefy/routes.js';
import { type Body, errorIn, parseBody, queryOf, within } from './call-body.js';
import { isRequestOfPage, plainPageId } from './routes.js';

/** Past either limit, older calls lose their bodies. They are still counted. */
const KEPT = { calls: 2000, bytes: 32 * 1024 * 1024 };
const DROPPED: Body = { unread: 'it is no longer kept, after so many calls' };

/** Which calls a step means. It gives one of `request`, `endpoint` and `url`. */
export interface CallName {
  request?: string;
  pageId?: string;
  endpoint?: string;
  url?: string;
}

export function describeCallName({ request, pageId, endpoint, url = '' }: CallName): string {
  const ofPage = pageId === undefined ? '' : ` of page ${quote(pageId)}`;
  if (request !== undefined) return `request ${quote(request)}${ofPage}`;
  return `${endpoint === undefined ? `url ${quote(url)}` : `endpoint ${quote(endpoint)}`}${ofPage}`;
}

export const isWholeUrl = (pattern = ''): boolean => /^https?:/.test(pattern);

/** Pages, scripts and images often have the same words in their address as the calls do. */
export const isCall = ({ type, method }: PausedRequest): boolean =>
  ['fetch', 'xhr', 'eventsource'].includes(type) || method !== 'GET';

export function isNamed({ request, pageId, endpoint, url = '' }: CallName, sent: PausedRequest): boolean {
  const { href, pathname } = new URL(sent.url);
  if (endpoint !== undefined) return endpointIdIn(pathname) === endpoint;
  if (request === undefined) return (isCall(sent) || isWholeUrl(url)) && hasInOrder(href, url.split('*'));
  return pageId === undefined
    ? isRequestPath(pathname, request)
    : isRequestOfPage(pathname, plainPageId(pageId), request);
}

/** When a call was made. */
interface Moment {
  /** The index of the step that was running; -1 while the first page opens. */
  step: number;
  /** The address of the person's tab. */
  shownUrl: string;
}

/** One thing that a person's browser asked for. Its bodies are read when they are first wanted. */
export class Call {
  readonly step: number;
  readonly shownUrl: string;
  readonly method: string;
  readonly path: string;
  readonly requestId?: string;
  readonly endpointId?: string;
  /** Where it went first, and then each redirect. */
  readonly hops: PausedRequest[] = [];
  /** Its status code, or why there is none. Undefined while it is unanswered. */
  status?: number | string;
  /** Once this is true, `answer` does not wait for the server. */
  hasEnded = false;
  private first?: SentRequest;
  private last?: SentRequest;
  private sent?: Promise<Body>;
  private got?: Promise<Body>;

  constructor(
    request: SentRequest,
    { step, shownUrl }: Moment,
    private readonly onRead: (call: Call, bytes: number) => void,
  ) {
    this.step = step;
    this.shownUrl = shownUrl;
    this.first = request;
    this.method = request.method;
    this.path = new URL(request.url).pathname;
    this.requestId = requestIdIn(this.path);
    this.endpointId = endpointIdIn(this.path);
    this.follow(request);
  }

  /** The whole body; or the query, when it has none. */
  body(): Promise<Body> {
    const { first } = this;
    this.sent ??= this.read(async () => {
      const raw = await first?.sentBody();
      if (!first || !raw) return { unread: 'the browser does not show the body of a file or a stream' };
      return raw.bytes.length === 0 ? queryOf(first.url) : parseBody(raw);
    });
    return this.sent;
  }

  /** The whole answer. It never waits for one that has not ended. */
  async answer(): Promise<Body> {
    const { last } = this;
    if (!this.hasEnded) return { unread: 'it has not been answered' };
    this.got ??= this.read(async () => {
      const raw = await last?.answerBody();
      if (raw) return parseBody(raw);
      return {
        unread:
          typeof this.status === 'string' ? `no answer came (${this.status})` : 'its page was left first',
      };
    });
    return this.got;
  }

  /** Of a Lowdefy request or endpoint, out of its envelope. */
  async payload(): Promise<Body> {
    return within(await this.body(), 'payload');
  }

  /** Of a Lowdefy request or endpoint, out of its envelope. */
  async response(): Promise<Body> {
    return within(await this.answer(), 'response');
  }

  /** Why a Lowdefy request or endpoint was refused or failed. */
  async error(): Promise<string | undefined> {
    const answer = await this.answer();
    return typeof this.status === 'number' && 'value' in answer
      ? errorIn(this.status, answer.value)
      : undefined;
  }

  follow(request: SentRequest): void {
    const { method, url, type } = request;
    this.hops.push({ method, url, type });
    this.hasEnded = false;
    this.status = undefined;
    if (!this.first) return;
    this.last = request;
    this.got = undefined;
  }

  async end(request: SentRequest): Promise<void> {
    const status = await request.status();
    // A redirect has ended, and the call goes on.
    if (this.last && this.last !== request) return;
    this.status = status ?? 'its tab closed';
    this.hasEnded = true;
  }

  dropBodies(): void {
    this.first = this.last = undefined;
    this.sent = this.got = Promise.resolve(DROPPED);
  }

  private async read(work: () => Promise<Body>): Promise<Body> {
    const body = await work();
    if ('size' in body) this.onRead(this, body.size);
    return body;
  }
}

/** All that one person has called, oldest first. */
export class CallLog implements NetworkListener {
  private readonly all: Call[] = [];
  private readonly bySent = new WeakMap<SentRequest, Call>();
  /** The bytes that have been read of each call that still has its bodies. */
  private readonly kept = new Map<Call, number>();
  private bytes = 0;

  constructor(
    private readonly now: () => Moment,
    /** Read each answer as it comes, since the browser forgets it when its page is left. That costs time. */
    private readonly keepsAnswers = false,
  ) {}

  /** Without pages, scripts and images. */
  get calls(): Call[] {
    return this.all.filter(({ hops }) => hops.some(isCall));
  }

  named(name: CallName): Call[] {
    return this.all.filter(({ hops }) => hops.some((hop) => isNamed(name, hop)));
  }

  /** For a first page that is opened anew. */
  forget(): void {
    this.all.length = 0;
  }

  /** An id for each call. */
  endpoints(): string[] {
    return this.all.flatMap(({ endpointId }) => endpointId ?? []);
  }

  readonly onRequest = (request: SentRequest): void => {
    if (request.method === 'OPTIONS' || !isWholeUrl(request.url)) return;
    const redirected = request.redirectedFrom && this.bySent.get(request.redirectedFrom);
    const call = redirected ?? new Call(request, this.now(), (read, bytes) => this.count(read, bytes));
    this.bySent.set(request, call);
    if (redirected) call.follow(request);
    else {
      this.all.push(call);
      this.kept.set(call, 0);
      this.count(call, 0);
    }
  };

  readonly onEnd = async (request: SentRequest): Promise<void> => {
    const call = this.bySent.get(request);
    await call?.end(request);
    if (this.keepsAnswers && isCall(request)) await call?.answer();
  };

  private count(call: Call, bytes: number): void {
    const before = this.kept.get(call);
    if (before === undefined) return;
    this.kept.set(call, before + bytes);
    this.bytes += bytes;
    for (const [oldest, size] of this.kept) {
      if (this.kept.size <= KEPT.calls && this.bytes <= KEPT.bytes) return;
      oldest.dropBodies();
      this.kept.delete(oldest);
      this.bytes -= size;
    }
  }
}
