import type { BrowserContext, Request } from 'playwright-core';
import { SHORTEST_STILLNESS_MS } from '../base/limits.js';
import type { Tab } from './tab.js';

// Code is compiled off the page's thread, and nothing tells when that is over.
const COMPILING_MS = 400;

/** What could bring news to a page, and cannot be seen from inside it. */
export class OutsideNews {
  private readonly unfinished = new Set<Request>();
  private quietFrom = 0;

  constructor(private readonly context: BrowserContext) {
    const ended = (request: Request): void => {
      this.unfinished.delete(request);
      this.expect(request.resourceType() === 'script' ? COMPILING_MS : SHORTEST_STILLNESS_MS);
    };
    // The page knows its event streams, also while they connect again.
    context.on(
      'request',
      (request) => request.resourceType() !== 'eventsource' && this.unfinished.add(request),
    );
    context.on('requestfinished', ended).on('requestfailed', ended);
    // A page often leaves the answer to a write, or an error, unread, and then it never finishes. The page knows when it reads one.
    context.on('response', (response) => {
      const request = response.request();
      if (request.resourceType() === 'fetch' && (request.method() !== 'GET' || response.status() >= 400))
        ended(request);
    });
    context.on('page', (page) => page.on('close', () => this.expect(COMPILING_MS)));
  }

  /** Another person is no source of their own: their doings only reach this page by one of these, or by a timer or socket. */
  isQuietFor(tab: Tab): boolean {
    const { context } = this;
    return (
      this.unfinished.size === 0 &&
      performance.now() >= this.quietFrom &&
      tab.navigatingTo === undefined &&
      !tab.hasRefreshDue() &&
      tab.page.frames().length === 1 &&
      context.pages().length === 1 &&
      context.serviceWorkers().length === 0
    );
  }

  forget(): void {
    this.unfinished.clear();
  }

  private expect(withinMs: number): void {
    this.quietFrom = Math.max(this.quietFrom, performance.now() + withinMs);
  }
}
