import type { Frame, Request } from 'playwright-core';

// An advert or a widget from elsewhere may never come.
const STRANGER_MS = 2000;

const originOf = (url: string): string | undefined => (URL.canParse(url) ? new URL(url).origin : undefined);

function frameOf(request: Request): Frame | undefined {
  try {
    return request.frame();
  } catch {
    // The first request of a new tab has no frame yet.
    return undefined;
  }
}

/** How long settling waits for this request for a page. 0 when it is not a frame's. */
export function patienceWithFrameLoad(request: Request): number {
  const frame = frameOf(request);
  if (!frame?.parentFrame()) return 0;
  const isKnown = [frame.url(), frame.page().url()].map(originOf).includes(originOf(request.url()));
  return isKnown || request.method() !== 'GET' ? Infinity : STRANGER_MS;
}
