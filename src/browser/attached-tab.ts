/** The tabs that a developer has open. They are read, and nothing of ours is left in them. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { CannotRunError } from '../base/errors.js';
import { firstLine, messageOf } from '../base/text/wording.js';

export interface AttachedTab {
  /** Evaluates an expression that gives a string. */
  evaluate(source: string): Promise<string>;
}

const CONNECT_MS = 10_000;
const ANSWER_MS = 5000;

async function evaluate(page: Page, source: string): Promise<string> {
  const answer = await Promise.race([
    page.evaluate<string>(source),
    sleep(ANSWER_MS, undefined, { ref: false }),
  ]);
  if (answer === undefined)
    throw new CannotRunError('The tab does not answer. It may be paused in the debugger, or show a dialog.');
  return answer;
}

const originOf = (url: string): string =>
  new URL(url).origin.replace(/\/\/(127\.0\.0\.1|\[::1\])(?=:|$)/, '//localhost');

export async function attachTo(address: string): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  const browser = await chromium
    .connectOverCDP(address, { noDefaults: true, timeout: CONNECT_MS })
    .catch((error) => {
      throw new CannotRunError(
        `No browser answered at ${address} (${firstLine(messageOf(error))}). Start yours with --remote-debugging-port.`,
      );
    });
  // With no listener, Playwright would dismiss the developer's dialogs.
  for (const context of browser.contexts()) context.on('dialog', () => {});
  return browser;
}

/** `work` gets the tabs that have the origin of `appUrl`. Without one, it gets those on loopback. */
export async function withAttachedTabs<T>(
  address: string,
  appUrl: string | undefined,
  work: (tabs: AttachedTab[]) => Promise<T>,
): Promise<T> {
  const browser = await attachTo(address);
  try {
    const isOfApp = (page: Page): boolean =>
      URL.canParse(page.url()) &&
      (appUrl
        ? originOf(page.url()) === originOf(appUrl)
        : /^https?:\/\/localhost(:|$)/.test(originOf(page.url())));
    const pages = browser.contexts().flatMap((context) => context.pages());
    return await work(
      pages.filter(isOfApp).map((page) => ({ evaluate: (source) => evaluate(page, source) })),
    );
  } finally {
    // For a browser that we only connected to, this ends the connection.
    await browser.close();
  }
}
