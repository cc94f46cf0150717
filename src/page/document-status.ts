/** Whether the page is one on which finding nothing proves anything. */
import { framework } from './framework.js';
import { Miss } from './miss.js';

/** 0 once the app has moved on to another route. */
export function documentStatus(): number {
  const [arrival] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const place = (url = ''): string => url.replace(/[?#].*/, '');
  return place(arrival?.name) === place(location.href) ? (arrival?.responseStatus ?? 0) : 0;
}

export function missIfErrorPage(): Miss | undefined {
  const status = documentStatus();
  if (location.protocol === 'chrome-error:')
    return new Miss(() => "the page did not load, and the browser's own error page proves nothing");
  // Access rules send a person to the app's own 404 page.
  const isSentThere = /\/(404|not[-_]?found)(\.html|\/)?$/i.test(location.pathname);
  if ((status === 404 || status === 410) && !isSentThere && !framework.isPresent())
    return new Miss(() => `the app has no page ${location.href}, so that proves nothing`);
  return status >= 500
    ? new Miss(() => `the page is the server's error page (status ${status}), so that proves nothing`)
    : undefined;
}
