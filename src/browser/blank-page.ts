import type { Tab } from './tab.js';

const BLANK_PATH = '/__lowdefy_journeys_blank';
const BLANK = Buffer.from('<!doctype html><link rel="icon" href="data:,">').toString('base64');

/** Opens a page of the origin that never reaches the app. False when a service worker answered in our place. */
export async function showBlank({ page, cdp }: Tab, origin: string): Promise<boolean> {
  let ours = false;
  const answer = ({ requestId }: { requestId: string }): void => {
    ours = true;
    const responseHeaders = [{ name: 'content-type', value: 'text/html' }];
    cdp
      .send('Fetch.fulfillRequest', { requestId, responseCode: 200, responseHeaders, body: BLANK })
      .catch(() => {});
  };
  cdp.on('Fetch.requestPaused', answer);
  await cdp.send('Fetch.enable', { patterns: [{ urlPattern: `*${BLANK_PATH}`, resourceType: 'Document' }] });
  await page.goto(origin + BLANK_PATH, { waitUntil: 'commit' });
  await cdp.send('Fetch.disable');
  cdp.off('Fetch.requestPaused', answer);
  return ours;
}
