import type { Browser, BrowserContext, Page, Request } from 'playwright-core';
import { Changes } from '../base/changes.js';
import { clip, firstLine, sentence } from '../base/text/wording.js';
import { type ErrorSource, MOCK_HEADER, type Notice } from '../protocol/messages.js';
import { Clipboard } from './clipboard.js';
import { ContextResidue } from './context-residue.js';
import { Downloads } from './downloads.js';
import { hasCode } from './errors.js';
import { patienceWithFrameLoad } from './frame-loads.js';
import { NativeDialogs } from './native-dialogs.js';
import { OutsideNews } from './outside-news.js';
import { RESIDUE_SCRIPT } from './page-residue.js';
import { Tab } from './tab.js';

export interface Device {
  viewport?: { width: number; height: number };
  colorScheme?: 'light' | 'dark';
  locale?: string;
  timezone?: string;
}

export const VIEWPORT = { width: 1280, height: 800 };

/** A browser context with its tabs. It serves one person at a time, and is wiped for the next. */
export class PooledContext {
  readonly changes = new Changes();
  /** The last one is in front. */
  readonly tabs: Tab[] = [];
  /** Scripts and style sheets on their way. `import()` cannot be seen from inside the page. */
  readonly loading = new Set<Request>();
  /** While an action runs, the pages that frames load count as well. */
  followsFrames = false;
  lastLoadAt = 0;
  /** Tabs that a page has asked for and that are not ready yet. */
  tabsOpening = 0;
  readonly downloads = new Downloads();
  readonly dialogs = new NativeDialogs(this.changes, (message) => this.onNotice({ kind: 'dialog', message }));
  onNotice: (notice: Notice) => void = () => {};
  /** How many journeys it has served. */
  uses = 0;
  residue!: ContextResidue;
  readonly clipboard: Clipboard;
  readonly news: OutsideNews;
  /** What takes back a set-up for one person. The wipe runs these once their page has gone. */
  readonly undos: (() => Promise<unknown>)[] = [];
  /** Chromium's name for it. */
  id?: string;
  /** By the URL of their script, which is never reported as loaded. */
  private readonly sharedWorkers = new Set<string>();

  private constructor(
    readonly browser: Browser,
    readonly context: BrowserContext,
    private readonly script: string,
  ) {
    this.news = new OutsideNews(context);
    this.clipboard = new Clipboard(context, () => {
      this.residue.mustDiscard = true;
    });
  }

  static async create(browser: Browser, script: string, device: Device = {}): Promise<PooledContext> {
    const context = await browser.newContext({
      viewport: device.viewport ?? VIEWPORT,
      colorScheme: device.colorScheme,
      locale: device.locale,
      // Chromium wants it in its own letter case.
      timezoneId:
        device.timezone &&
        new Intl.DateTimeFormat('en', { timeZone: device.timezone }).resolvedOptions().timeZone,
    });
    const pooled = new PooledContext(browser, context, script);
    try {
      await pooled.clipboard.install();
      await context.addInitScript(RESIDUE_SCRIPT + script);
      await pooled.addTab(await context.newPage());
      await pooled.watchSharedWorkers();
    } catch (error) {
      await pooled.close();
      throw error;
    }
    pooled.residue = new ContextResidue(context);
    pooled.watch();
    return pooled;
  }

  get tab(): Tab {
    return (this.tabs.findLast((tab) => !tab.page.isClosed()) ?? this.tabs[0]) as Tab;
  }

  /** Nothing outside the page in front could change it. */
  get isQuiet(): boolean {
    return this.tabsOpening === 0 && this.news.isQuietFor(this.tab);
  }

  async close(): Promise<void> {
    for (const tab of this.tabs) tab.lose('closed');
    await this.context.close().catch(() => {});
  }

  private async addTab(page: Page): Promise<void> {
    // A browser with windows closes a tab that was opened only for a download. The headless one leaves it blank.
    const isSpare = (): boolean => this.tabs.length > 0 && page !== this.tabs[0]?.page;
    page.on('download', (download) => {
      this.downloads.add(download);
      if (isSpare() && page.url() === 'about:blank') page.close().catch(() => {});
      this.tabOpened();
    });
    if (isSpare() && ['', ':'].includes(page.url())) return page.close();
    const tab = await Tab.attach(page, this.script, this.changes);
    tab.cdp.on('Page.windowOpen', ({ url }) => {
      if (/^(https?|about|blob):|^$/.test(url)) this.tabsOpening += 1;
    });

    this.tabs.push(tab);
  }

  private async watchSharedWorkers(): Promise<void> {
    const { cdp } = this.tab;
    cdp.on('Target.targetCreated', ({ targetInfo: { browserContextId, url } }) => {
      if (this.id === undefined || browserContextId !== this.id) return;
      this.residue.mustDiscard = true;
      this.sharedWorkers.add(url);
      for (const request of this.loading) if (request.url() === url) this.loading.delete(request);
      this.changes.notify();
    });
    const [{ targetInfo }] = await Promise.all([
      cdp.send('Target.getTargetInfo'),
      cdp.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'shared_worker' }] }),
    ]);
    this.id = targetInfo.browserContextId;
  }

  private tabOpened(): void {
    this.tabsOpening = Math.max(this.tabsOpening - 1, 0);
    this.changes.notify();
  }

  private watch(): void {
    const { context } = this;
    const appError = (kind: ErrorSource['kind'], id: string, message: string): void =>
      this.onNotice({ kind: 'app-error', message: sentence(clip(message, 400)), source: { kind, id } });
    const labelOf = (request: Request): string => `${request.method()} ${new URL(request.url()).pathname}`;
    const isPageLoad = (request: Request): boolean =>
      request.isNavigationRequest() && request.resourceType() === 'document';
    const loaded = (request: Request): void => {
      if (!this.loading.delete(request)) return;
      this.lastLoadAt = performance.now();
      this.changes.notify();
    };

    // A tab that closes at once, as that of a download does, cannot be attached to.
    context.on('page', (page) =>
      this.addTab(page)
        .catch(() => {})
        .finally(() => this.tabOpened()),
    );
    context.on('weberror', (report) => {
      const { name, message } = report.error();
      appError('script', firstLine(message), `Uncaught ${name ? `${name}: ` : ''}${firstLine(message)}`);
    });
    context.on('dialog', (dialog) => this.dialogs.meet(dialog));
    context.on('response', (response) => this.downloads.noteResponse(response));
    context.on('request', (request) => {
      if (['script', 'stylesheet'].includes(request.resourceType()) && !this.sharedWorkers.has(request.url()))
        this.loading.add(request);
      const patienceMs = this.followsFrames && isPageLoad(request) ? patienceWithFrameLoad(request) : 0;
      if (patienceMs > 0) this.loading.add(request);
      if (patienceMs > 0 && patienceMs < Infinity) setTimeout(loaded, patienceMs, request).unref();
    });
    context.on('requestfinished', loaded);
    context.on('requestfailed', (request) => {
      loaded(request);
      const reason = request.failure()?.errorText ?? '';
      if (isPageLoad(request) && !hasCode(reason, 'request-aborted'))
        appError('request', labelOf(request), `The page ${request.url()} did not load: ${reason}`);
    });
    // The page reports its own fetches, with the request or action that they belong to.
    context.on('response', (response) => {
      const request = response.request();
      if (
        response.status() < 500 ||
        MOCK_HEADER in response.headers() ||
        ['fetch', 'xhr'].includes(request.resourceType())
      )
        return;
      appError(
        'request',
        labelOf(request),
        `${labelOf(request)} was answered with status ${response.status()}`,
      );
    });
  }
}
