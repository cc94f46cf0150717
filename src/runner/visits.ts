import { pageUrl } from '../lowdefy/routes.js';
import type { RunListener } from './events.js';

/** The addresses that a run's people showed or called, however briefly, without their queries. */
export class Visits {
  private readonly addresses = new Set<string>();
  /** The pages whose requests a step sent straight to the server. */
  private readonly calledPages = new Set<string>();

  readonly listener: RunListener = (event) => {
    const add = (url: string): unknown =>
      url.startsWith('http') && this.addresses.add(url.replace(/[?#].*/s, ''));
    if (event.type === 'session-used') event.visited.forEach(add);
    if (event.type === 'person-added')
      event.person.watchNetwork({
        onVisit: add,
        onRequest: ({ type, url }) => ['document', 'fetch', 'xhr'].includes(type) && add(url),
      });
    if (event.type === 'step-started' && 'request' in event.step)
      this.calledPages.add(event.step.request.pageId);
  };

  all(appUrl: string): string[] {
    return [...this.addresses, ...Array.from(this.calledPages, (pageId) => pageUrl(appUrl, pageId))];
  }
}
