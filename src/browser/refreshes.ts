import type { CDPSession } from 'playwright-core';

const LONGEST_DELAY_S = 1;
// A longer chain is a slide show, and no holding page.
const MOST_IN_A_ROW = 4;
const REASONS = ['metaTagRefresh', 'httpHeaderRefresh'];

/**
 * Tells where a refresh that is worth waiting for will go, and then that it is over. A page that reloads
 * itself gets one turn, in which a holding page can give way to its result. The function that it returns says whether any refresh is due, however late.
 */
export function watchRefreshes(
  cdp: CDPSession,
  mainFrameId: string,
  tell: (url?: string) => void,
): () => boolean {
  let inARow = 0;
  let shown: string | undefined;
  let isDue = false;
  let isRefreshing = false;
  cdp.on('Page.frameScheduledNavigation', ({ frameId, reason, delay, url }) => {
    if (frameId !== mainFrameId) return;
    if (!REASONS.includes(reason)) return;
    isDue = true;
    if (delay <= LONGEST_DELAY_S && inARow < MOST_IN_A_ROW) tell(url);
  });
  cdp.on('Page.frameRequestedNavigation', ({ frameId, reason }) => {
    // A refresh of the same URL is requested as a reload.
    if (frameId === mainFrameId) isRefreshing = REASONS.includes(reason) || (isDue && reason === 'reload');
  });
  cdp.on('Page.frameClearedScheduledNavigation', ({ frameId }) => {
    if (frameId === mainFrameId) tell();
  });
  cdp.on('Page.frameNavigated', ({ frame: { id, url } }) => {
    if (id !== mainFrameId) return;
    if (!isRefreshing) inARow = 0;
    else inARow = url === shown ? MOST_IN_A_ROW : inARow + 1;
    [shown, isDue, isRefreshing] = [url, false, false];
    tell();
  });
  return () => isDue;
}
