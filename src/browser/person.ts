import { type Need, StepFailure } from '../base/errors.js';
import { FONT_WAIT_MS, LONGEST_SETTLING_MS, SHORTEST_OPENING_MS } from '../base/limits.js';
import { listOf } from '../base/text/wording.js';
import type { Miss, Plan } from '../injected/toolkit.js';
import type { MailContent, Notice, SettleLimits, Watching } from '../protocol/messages.js';
import { carryOut } from './action.js';
import { Bridge, GRACE_MS, type InPage } from './bridge.js';
import type { BrowserHost, ContextOptions } from './browser-host.js';
import { type Framing, takePicture } from './camera.js';
import { setClock } from './clock.js';
import { revealClosedRoots } from './closed-roots.js';
import type { Downloads } from './downloads.js';
import { TabSilent } from './errors.js';
import { letGo } from './input.js';
import { type Interceptor, intercept } from './interception.js';
import type { NativeDialogs } from './native-dialogs.js';
import { describeLanding, earlierEntry, type Landing, loadDocument, needToOpen } from './navigation.js';
import { type NetworkListener, sendDirectly, watchNetwork } from './network.js';
import type { PooledContext } from './pooled-context.js';
import { startTrace, type Trace } from './trace.js';
import { fateOf, type Loss } from './watchdog.js';

export interface PersonConfig extends ContextOptions {
  name: string;
  /** How long a step may wait. */
  timeoutMs: number;
  onNotice(notice: Notice): void;
  /** What the page is to watch for now. */
  watching?(): Watching;
}

export interface Opened {
  /** What kept the page busy to the end of the time. */
  busy: string[];
  /** How what is shown differs from what was asked for. */
  note?: string;
}

/** Somebody at a browser. This is all that code outside this folder can do to one. */
export class Person {
  readonly name: string;
  /** About the last page that was opened, for a failure to repeat. */
  note?: string;
  landing?: Landing;
  private readonly timeoutMs: number;
  private readonly bridge: Bridge;
  private readonly limits: SettleLimits;
  private readonly openingLimits: SettleLimits;
  private readonly mails = new Map<string, MailContent>();
  private readonly stopWatching: (() => void)[] = [];

  private constructor(
    private readonly host: BrowserHost,
    private readonly pooled: PooledContext,
    private readonly config: PersonConfig,
  ) {
    const { name, timeoutMs, onNotice } = config;
    this.name = name;
    this.timeoutMs = timeoutMs;
    pooled.onNotice = onNotice;
    pooled.downloads.forget();
    const hear = (notice: Notice): void =>
      notice.kind === 'download-asked' ? pooled.downloads.noteAsked(notice.url) : onNotice(notice);
    this.bridge = new Bridge(pooled, hear, () => config.watching?.());
    this.limits = { busyMs: Math.min(LONGEST_SETTLING_MS, timeoutMs), requestMs: timeoutMs };
    const openingMs = Math.max(SHORTEST_OPENING_MS, timeoutMs);
    this.openingLimits = { busyMs: openingMs, requestMs: openingMs };
  }

  /** With a clean browser context and no page open yet. Call `leave` when done. */
  static async create(host: BrowserHost, config: PersonConfig): Promise<Person> {
    return new Person(host, await host.takeContext(config), config);
  }

  /** Of the tab in front. */
  get url(): string {
    return this.pooled.tab.page.url();
  }

  /** Calls to a page wait for as long as it navigates. */
  get isNavigating(): boolean {
    return this.pooled.tab.navigatingTo !== undefined;
  }

  /** The tab has closed, crashed or hung, and will never answer again. */
  get hasLostTab(): boolean {
    return this.pooled.tab.lost !== undefined;
  }

  /** Changes whenever a tab opens, closes or goes to another URL. */
  get navigationMark(): string {
    return this.pooled.tabs.map(({ navigations, lost }) => lost ?? navigations).join();
  }

  get downloads(): Downloads {
    return this.pooled.downloads;
  }

  get dialogs(): NativeDialogs {
    return this.pooled.dialogs;
  }

  get isReadingMail(): boolean {
    return this.mails.has(this.url);
  }

  /** Carries out a plan's moves with real input, then waits for what they set off. */
  act<A>(need: Need | string, plan: InPage<A, Plan>, argument: A): Promise<void> {
    const { pooled, bridge, timeoutMs, limits } = this;
    return this.asStepFailure(need, async () =>
      this.warnIfBusy(
        await carryOut(pooled, bridge, { need, plan: String(plan), argument, timeoutMs, limits }).finally(
          () => letGo(pooled.tab),
        ),
      ),
    );
  }

  /** Keeps running `probe` in the page until it gives something other than a miss. */
  async check<A>(need: Need | string, probe: InPage<A, unknown> | string, argument: A): Promise<void> {
    await this.find(
      need,
      `async (page, argument) => { const result = await (${probe})(page, argument); return page.missed(result) ? result : true }`,
      argument,
    );
  }

  /** As `check`, and returns the probe's answer. */
  find<A, T>(
    need: Need | string,
    probe: InPage<A, T> | string,
    argument: A,
  ): Promise<Exclude<Awaited<T>, Miss>> {
    return this.asStepFailure(need, async () => {
      const source = `(page, argument) => page.until(() => (${probe})(page, argument))`;
      const reply = await this.bridge.call(source, argument, this.timeoutMs, this.limits);
      if (reply.status === 'failed') throw new StepFailure(need, reply.finding);
      return (reply as { value: Exclude<Awaited<T>, Miss> }).value;
    });
  }

  /** As `check`, but nothing counts until the page has settled, short timers included. */
  checkSettled<A>(need: Need | string, probe: InPage<A, unknown> | string, argument: A): Promise<void> {
    const settled = `(page, argument) => page.onceSettled(() => (${probe})(page, argument))`;
    return this.check(need, settled, argument);
  }

  /** Lets checks read closed shadow roots that no script made. */
  revealClosedRoots(): Promise<void> {
    return revealClosedRoots(this.pooled.tab, this.timeoutMs);
  }

  /** Runs `code` in the page once. */
  async read<A, T>(
    code: InPage<A, T> | string,
    argument: A,
    timeoutMs = this.timeoutMs,
  ): Promise<Awaited<T>> {
    const reply = await this.bridge.call(String(code), argument, timeoutMs, this.limits);
    if (reply.status === 'failed') throw new StepFailure('the page to be read', reply.finding);
    return (reply as { value: Awaited<T> }).value;
  }

  /** Collects the errors that the page has kept since it was last asked, before it is left. */
  async flushNotices(): Promise<void> {
    if (this.hasLostTab || this.isNavigating) return;
    await this.read(() => {}, null, 0).catch((error) => {
      if (!(error instanceof TabSilent)) throw error;
    });
  }

  async open(url: string): Promise<void> {
    await this.flushNotices();
    this.warnIfBusy((await this.load(url)).busy);
  }

  async reload(): Promise<void> {
    const url = this.url;
    if (this.isReadingMail) throw new StepFailure('a page to reload', 'the tab shows a mail');
    await this.flushNotices();
    this.warnIfBusy((await this.load(url, { reload: true })).busy);
  }

  /** A full load, with the longer time that opening a page gets. */
  load(url: string, { reload = false } = {}): Promise<Opened> {
    return this.asStepFailure(needToOpen(url), async () => {
      const { pooled, openingLimits } = this;
      const since = performance.now();
      pooled.loading.clear();
      const status = await loadDocument(pooled.tab, url, { reload, limitMs: openingLimits.requestMs }).catch(
        (error) => {
          throw pooled.tab.lost ? new TabSilent(pooled.tab.lost) : error;
        },
      );
      const busy = await this.bridge.settle(openingLimits, since);
      // A heavy page on a slow machine is silent for seconds on end, and that is no endless loop.
      const { tab } = pooled;
      if (busy.length === 0) tab.slackMs = Math.max(tab.slackMs, 3 * (performance.now() - since) - GRACE_MS);
      this.landing = { asked: url, shown: this.url, status };
      this.note = describeLanding(this.landing);
      return { busy, note: this.note };
    });
  }

  /** For a page that opens by itself: waits for it as `load` does. */
  settleOpening(): Promise<void> {
    return this.asStepFailure(needToOpen(this.url), async () =>
      this.warnIfBusy(await this.bridge.settle(this.openingLimits, performance.now())),
    );
  }

  goBack(): Promise<void> {
    const need = 'an earlier page to go back to';
    return this.asStepFailure(need, async () => {
      const { tab, tabs, changes } = this.pooled;
      const earlier = await earlierEntry(tab, this.timeoutMs + GRACE_MS);
      if (!earlier) {
        if (tab === tabs[0]) throw new StepFailure(need, 'this is the first page of the journey');
        return tab.page.close();
      }
      await this.read((page) => page.beginAction(), null);
      const { navigations } = tab;
      await tab.cdp.send('Page.navigateToHistoryEntry', { entryId: earlier.id });
      const arrived = await changes.until(
        () => tab.navigations > navigations || tab.lost !== undefined,
        this.openingLimits.requestMs,
      );
      if (!arrived) throw new StepFailure(need, `${earlier.url} did not load`);
      const mail = this.mails.get(earlier.url);
      if (mail) await this.read((page, content) => page.showMail(content), mail);
      this.note = undefined;
      this.warnIfBusy(await this.bridge.settle(this.limits, performance.now()));
    });
  }

  /** A blank page has no origin, so a link in the mail reaches the app as one from a mail reader does. */
  showMail({ subject, html, text }: MailContent): Promise<void> {
    return this.asStepFailure('the mail to be shown', async () => {
      const { tab } = this.pooled;
      const url = `about:blank#mail-${this.mails.size + 1}`;
      const mail = { subject, html, text };
      await this.flushNotices();
      this.mails.set(url, mail);
      this.note = undefined;
      await tab.within(this.openingLimits.requestMs, () =>
        tab.page.goto(url, { waitUntil: 'commit', timeout: 0 }),
      );
      await this.read((page, content) => page.showMail(content), mail);
    });
  }

  screenshot(framing: Framing = {}): Promise<Buffer> {
    return this.asStepFailure('a screenshot', async () => {
      await this.read((page) => page.fontsLoaded(), null, FONT_WAIT_MS);
      return takePicture(this.pooled.tab, framing);
    });
  }

  /** A small picture of the viewport as it is, without waiting for fonts. */
  thumbnail(limitMs: number): Promise<Buffer> {
    return takePicture(this.pooled.tab, { jpeg: true, limitMs });
  }

  setCookies(origin: string, cookies: Record<string, string>): Promise<void> {
    return this.pooled.context.addCookies(
      Object.entries(cookies).map(([name, value]) => ({ name, value, url: origin, sameSite: 'Lax' })),
    );
  }

  /** In every page from now on, the clock read `now` at the real time `realStart`. */
  setClock(now: string, realStart: number): Promise<void> {
    const { pooled, openingLimits } = this;
    return pooled.tab.within(openingLimits.requestMs, () => setClock(pooled, now, realStart));
  }

  /** Until the person leaves. */
  watchNetwork(listener: NetworkListener): void {
    this.stopWatching.push(watchNetwork(this.pooled, listener));
  }

  /** With this person's cookies, and no page. It gets as long as a page, since a dev server may first compile the route. */
  sendDirectly(url: string, json?: string): ReturnType<typeof sendDirectly> {
    return sendDirectly(this.pooled, { url, json, limitMs: this.openingLimits.requestMs });
  }

  /** The context cannot be used again. */
  intercept(interceptor: Interceptor): Promise<void> {
    const { pooled, openingLimits } = this;
    return pooled.tab.within(openingLimits.requestMs, () => intercept(pooled, interceptor));
  }

  async clearCache(): Promise<void> {
    const { tab } = this.pooled;
    await tab.within(this.openingLimits.requestMs, () => tab.cdp.send('Network.clearBrowserCache'));
  }

  startTrace(title: string): Promise<Trace> {
    return startTrace(this.pooled, title);
  }

  /** What became of the browser, if it is gone. */
  lossOfBrowser(): Promise<Loss | undefined> {
    return fateOf(this.pooled.browser);
  }

  /** Closes the tabs, which ends whatever is waiting on a page. */
  interrupt(): void {
    void this.pooled.close();
  }

  /** Gives the context back, to be wiped for somebody else. */
  leave(): void {
    this.bridge.close();
    for (const stop of this.stopWatching) stop();
    this.host.giveBack(this.pooled, this.config);
  }

  warnIfBusy(busy: string[]): void {
    if (busy.length > 0)
      this.config.onNotice({
        kind: 'unsettled',
        message: `The page did not settle. It was busy with: ${listOf(busy)}.`,
      });
  }

  /** Turns a tab's silence into the failure of the step that met it. */
  private async asStepFailure<T>(need: Need | string, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof TabSilent)) throw error;
      if (error.reason === 'hung') this.pooled.tab.lose(error.reason);
      throw new StepFailure(need, error.message);
    }
  }
}
