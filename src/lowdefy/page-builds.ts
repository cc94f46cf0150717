/** A dev server builds a page when it is first asked for. What it shows in place of one that it could not build is no page. */
import { setTimeout as sleep } from 'node:timers/promises';
import { CannotRunError, StepFailure } from '../base/errors.js';
import { listOf, quote } from '../base/text/wording.js';
import { isRecord } from '../base/values/plain.js';
import { hasCode } from '../browser/errors.js';
import type { NetworkListener, SentRequest } from '../browser/network.js';
import type { Person } from '../browser/person.js';
import { describeBuildErrors } from './build-status.js';
import { parseJson } from './call-body.js';
import { pageIdAt } from './routes.js';

const CONFIG_PATH = 'api/page/';
const LONGEST_BUILD_MS = 120_000;
const LONGEST_INSTALL_MS = 600_000;
const LOOK_EVERY_MS = 200;
/** The page loads itself again once the server is back. It gets this long to begin. */
const OWN_RELOAD_MS = 1500;
/** A notice is short, and a page's config may be large. */
const LONGEST_NOTICE_BYTES = 10_000;

export class PageNotBuilt extends StepFailure {}

interface Ask {
  pageId: string;
  request: SentRequest;
  isMocked?: boolean;
  answer?: Promise<Answer>;
}

interface Answer {
  /** As that of a `SentRequest`. */
  status?: number | string;
  body: Record<string, unknown>;
}

function noticeIn(text: string): Record<string, unknown> {
  const body = parseJson(text);
  return isRecord(body) ? body : {};
}

async function readAnswer(request: SentRequest): Promise<Answer> {
  const status = await request.status();
  const bytes = (await request.answerBody())?.bytes;
  const isNotice = bytes && (Number(status) >= 500 || bytes.length < LONGEST_NOTICE_BYTES);
  return { status, body: isNotice ? noticeIn(bytes.toString()) : {} };
}

/** The page builds while the server holds the request, which may be for longer than a step waits. */
function answerTo(ask: Ask): Promise<Answer> {
  ask.answer ??= readAnswer(ask.request);
  const { answer } = ask;
  return new Promise((resolve) => {
    const late = { status: `no answer in ${LONGEST_BUILD_MS / 1000} s`, body: {} };
    const timer = setTimeout(resolve, LONGEST_BUILD_MS, late);
    void answer.then(resolve).finally(() => clearTimeout(timer));
  });
}

function faultIn({ status, body }: Answer): string | undefined {
  if (typeof status === 'string')
    return hasCode(status, 'request-aborted') ? undefined : `its config could not be fetched (${status})`;
  if (status === undefined || status < 500) return undefined;
  return body.buildError ? 'its build failed' : `the server answered its config with status ${status}`;
}

/** The server restarts when it has installed them. It says so before it asks who is calling. */
async function isStillInstalling(url: string, signal: AbortSignal): Promise<boolean> {
  try {
    const response = await fetch(url, { redirect: 'manual', signal });
    return noticeIn(await response.text()).installing === true || response.status > 501;
  } catch {
    return true;
  }
}

/** What the server has answered when one person's tabs asked for a page's config. */
export class PageBuilds implements NetworkListener {
  /** The latest for each page. The last is the newest. */
  private readonly asks = new Map<string, Ask>();

  constructor(
    private readonly person: Person,
    private readonly appUrl: string,
    private readonly signal: AbortSignal,
  ) {}

  readonly onRequest = (request: SentRequest): void => {
    if (!request.url.includes(CONFIG_PATH) || request.method !== 'GET' || request.type === 'document') return;
    const path = pageIdAt(this.appUrl, request.url);
    if (!path?.startsWith(CONFIG_PATH) || new URL(request.url).origin !== new URL(this.appUrl).origin) return;
    const pageId = path.slice(CONFIG_PATH.length);
    this.asks.delete(pageId);
    this.asks.set(pageId, { pageId, request });
  };

  readonly onResponse = ({ url, mocked }: { url: string; mocked: boolean }): void => {
    if (mocked) for (const ask of this.asks.values()) ask.isMocked ||= ask.request.url === url;
  };

  readonly onEnd = (request: SentRequest): void => {
    for (const ask of this.asks.values()) if (ask.request === request) ask.answer ??= readAnswer(request);
  };

  /** Fails on a page whose build failed, and waits while its plugins are installed. Returns whether it waited. */
  async ensureBuilt(): Promise<boolean> {
    const deadline = performance.now() + LONGEST_INSTALL_MS;
    for (let waited = false; ; waited = true) {
      const ask = this.askOfShownPage();
      if (!ask) return waited;
      const wasPending = ask.answer === undefined;
      const answer = await answerTo(ask);
      if (ask.isMocked) return waited;
      const { body } = answer;
      const seen = faultIn(answer);
      if (seen) {
        const hints = describeBuildErrors(body.errors ?? (body.message === undefined ? [] : body));
        throw new PageNotBuilt(`page ${quote(ask.pageId)} to open`, { seen, hints });
      }
      if (body.installing === true)
        await this.awaitInstall(ask, [body.packages ?? []].flat().map(String), deadline);
      else if (wasPending) await this.person.settleOpening();
      else return waited;
    }
  }

  /** Runs a step, which counts only if it ends on a built page. A check that met a page on its way runs again. */
  async guard(step: () => Promise<void>, mayRunAgain: boolean): Promise<void> {
    const failure = await step().then(
      () => undefined,
      (error: unknown) => {
        if (error instanceof StepFailure && !(error instanceof PageNotBuilt)) return error;
        throw error;
      },
    );
    if ((await this.ensureBuilt()) && mayRunAgain) return this.guard(step, mayRunAgain);
    if (failure) throw failure;
  }

  private askOfShownPage(): Ask | undefined {
    const shown = this.asks.size > 0 ? pageIdAt(this.appUrl, this.person.url) : undefined;
    // The app's own address shows its home page.
    return shown === '' ? [...this.asks.values()].at(-1) : this.asks.get(shown ?? '');
  }

  private async awaitInstall(ask: Ask, packages: string[], deadline: number): Promise<void> {
    const { person, signal } = this;
    const { url } = person;
    const pause = async (): Promise<void> => {
      await sleep(LOOK_EVERY_MS);
      signal.throwIfAborted();
      if (performance.now() > deadline)
        throw new CannotRunError(
          `The dev server has not installed the plugins of page ${quote(ask.pageId)} (${listOf(packages)}) in ${LONGEST_INSTALL_MS / 60_000} minutes. Look at its output.`,
        );
    };
    do await pause();
    while (await isStillInstalling(ask.request.url, signal));
    const hasAskedAgain = (): boolean => this.asks.get(ask.pageId) !== ask;
    const until = performance.now() + OWN_RELOAD_MS;
    while (!hasAskedAgain() && performance.now() < until) await pause();
    if (hasAskedAgain() && (await this.asks.get(ask.pageId)?.request.status()) === 200)
      await person.settleOpening();
    else await person.open(url);
  }
}
