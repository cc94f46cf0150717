/** A context's cookies and storage, taken out and put into another. */

import type { BrowserContext } from 'playwright-core';
import { showBlank } from './blank-page.js';
import type { PooledContext } from './pooled-context.js';

type Item = { name: string; value: string };

export interface Stored extends Awaited<ReturnType<BrowserContext['storageState']>> {
  /** Of the page in front. */
  session: { origin: string; items: Item[] };
}

export async function readStored({ context, tab }: PooledContext): Promise<Stored> {
  const session = await tab.page
    .evaluate<Stored['session']>(
      '({ origin, items: Object.entries(sessionStorage).map(([name, value]) => ({ name, value })) })',
    )
    .catch(() => ({ origin: '', items: [] }));
  return { ...(await context.storageState({ indexedDB: true })), session };
}

/** Leaves the tab as a new one is. */
export async function restoreStored({ context, tab }: PooledContext, stored: Stored): Promise<void> {
  const { cookies, origins, session } = stored;
  // A page that is open would keep its databases locked.
  if (tab.page.url() !== 'about:blank') await tab.page.goto('about:blank');
  // Playwright's own way takes a second tab, after which the context cannot be used again.
  const hasDatabases = origins.some((origin) => Reflect.get(origin, 'indexedDB')?.length > 0);
  if (hasDatabases) await context.setStorageState({ cookies, origins });
  else await context.clearCookies().then(() => context.addCookies(cookies));
  const fillings = [
    ...(hasDatabases ? [] : origins).map(({ origin, localStorage }) => ({
      origin,
      items: localStorage,
      area: 'localStorage',
    })),
    { ...session, area: 'sessionStorage' },
  ].filter(({ items }) => items.length > 0);
  for (const { origin, items, area } of fillings) {
    await showBlank(tab, origin);
    await tab.page.evaluate(
      `${area}.clear(); for (const { name, value } of ${JSON.stringify(items)}) ${area}.setItem(name, value)`,
    );
  }
  if (fillings.length > 0) await tab.page.goto('about:blank');
  await tab.cdp.send('Page.resetNavigationHistory');
}
