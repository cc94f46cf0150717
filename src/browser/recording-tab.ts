/** A tab that a person uses while we listen: in a window of our own, or in their browser. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import { CannotRunError, NothingCanRunError } from '../base/errors.js';
import { LOOK_NOW, TELL_RECORDING } from '../protocol/recording.js';
import { attachTo } from './attached-tab.js';
import { launchKillable } from './browser-process.js';
import { causeOfFailedLaunch, causeOfFailedLoad } from './errors.js';
import { findBrowser } from './find-browser.js';
import { type NetworkListener, watchNetwork } from './network.js';
import { pageScript } from './page-script.js';
import { VIEWPORT } from './pooled-context.js';

export interface RecordingTabOptions {
  /** The address of the person's own browser. */
  attach?: string;
  browser?: string;
  blockSelector: string;
  /** For the app's origin. */
  cookies: Record<string, string>;
}

export interface TabListener extends NetworkListener {
  /** What it returns is the page's answer. */
  onMessage(json: string): Promise<unknown>;
  onDownload(name: string): void;
  /** The app is opening a tab, which is recorded too. */
  onNewTab(): void;
}

const OPEN_MS = 120_000;
const LAST_EFFECTS_MS = 300;
const LAST_LOOK_MS = 2000;
const OR_ATTACH = 'or record in a browser of your own with --attach';

async function openWindow(named: string | undefined): Promise<[Browser, BrowserContext]> {
  const found = await findBrowser(named, true);
  if (!found)
    throw new NothingCanRunError(
      `No browser that can show a window was found. Name a Chromium, Chrome or Edge with --browser, ${OR_ATTACH}.`,
    );
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    throw new NothingCanRunError(`A window needs a display, and DISPLAY is not set. Set it, ${OR_ATTACH}.`);
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  const { browser } = await launchKillable({ executablePath: found.path, headless: false, ...signals }).catch(
    (error) => {
      throw new NothingCanRunError(
        `The browser at ${found.path} did not start (${causeOfFailedLaunch(error)}).`,
      );
    },
  );
  // The page is as large as in a run, so that it has the same layout.
  const context = await browser.newContext({ viewport: VIEWPORT });
  context.on('dialog', () => {});
  return [browser, context];
}

export class RecordingTab {
  /** Resolves when the tab is closed, or it or its browser has crashed. */
  readonly ended: Promise<void>;
  private readonly pages: Page[] = [];
  private restoreCookies?: () => Promise<void>;

  private constructor(
    private readonly browser: Browser,
    private readonly first: Page,
    private readonly options: RecordingTabOptions,
    private readonly listener: TabListener,
  ) {
    this.ended = new Promise((resolve) => {
      first.on('close', () => resolve()).on('crash', () => resolve());
      browser.on('disconnected', () => resolve());
    });
  }

  /** The caller must close it. */
  static async create(options: RecordingTabOptions, listener: TabListener): Promise<RecordingTab> {
    const attached = options.attach === undefined ? undefined : await attachTo(options.attach);
    const [browser, context] = attached
      ? [attached, attached.contexts()[0] as BrowserContext]
      : await openWindow(options.browser);
    return new RecordingTab(browser, await context.newPage(), options, listener);
  }

  async open(url: string): Promise<void> {
    const { first, options } = this;
    const [context, { origin, hostname }] = [first.context(), new URL(url)];
    const earlier = (await context.cookies(origin)).filter(({ name }) => name in options.cookies);
    await context.addCookies(
      Object.entries(options.cookies).map(([name, value]) => ({ name, value, url: origin })),
    );
    this.restoreCookies = async () => {
      for (const name of Object.keys(options.cookies)) await context.clearCookies({ name, domain: hostname });
      await context.addCookies(earlier);
    };
    await this.listenTo(first);
    await first.goto(url, { waitUntil: 'domcontentloaded', timeout: OPEN_MS }).catch((error) => {
      throw new CannotRunError(`The page ${url} did not open (${causeOfFailedLoad(error)}).`);
    });
  }

  /** Has the newest tab tell what it shows, once the last gesture has had a moment. It may be gone, or held by a dialog. */
  async lookOnceMore(): Promise<void> {
    const page = this.pages.findLast((each) => !each.isClosed());
    // Unlike `evaluate`, this goes on in the next document when the page is on its way to one.
    const looking = page?.waitForFunction(
      `new Promise((done) => setTimeout(done, ${LAST_EFFECTS_MS})).then(() => dispatchEvent(new Event('${LOOK_NOW}')))`,
    );
    await Promise.race([looking?.catch(() => {}), sleep(LAST_LOOK_MS, undefined, { ref: false })]);
  }

  /** The person's own browser stays open, without our tabs and cookies. */
  async close(): Promise<void> {
    const tidying = Promise.allSettled([
      this.restoreCookies?.(),
      ...[this.first, ...this.pages].map((page) => page.close()),
    ]);
    await Promise.race([tidying, sleep(LAST_LOOK_MS, undefined, { ref: false })]);
    await this.browser.close().catch(() => {});
  }

  /** Tab by tab, so that the person's other tabs are left alone. */
  private async listenTo(page: Page): Promise<string> {
    const { listener, options } = this;
    const script = pageScript(
      { blockSelector: options.blockSelector, unattended: false },
      'recorder-script.js',
    );
    this.pages.push(page);
    watchNetwork({ context: page as unknown as BrowserContext }, listener);
    page.on('download', (download) => listener.onDownload(download.suggestedFilename()));
    page.on('popup', (popup) => {
      listener.onNewTab();
      // Its first document has begun without the script. It may also close again at once.
      this.listenTo(popup)
        .then((source) => popup.evaluate(source))
        .catch(() => {});
    });
    await page.exposeFunction(TELL_RECORDING, listener.onMessage);
    await page.addInitScript(script);
    return script;
  }
}
