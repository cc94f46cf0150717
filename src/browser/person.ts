import { FONT_WAIT_MS } from '../base/limits.js';
import type { MutatorNews } from '../protocol/mutation.js';
import type { BrowserHost, ContextOptions } from './browser-host.js';
import { type Framing, takePicture } from './camera.js';
import { setClock } from './clock.js';
import type { Downloads } from './downloads.js';
import { type Gate, type Interception, type Interceptor, intercept, type Saboteur } from './interception.js';
import { installMutator } from './mutator.js';
import type { NativeDialogs } from './native-dialogs.js';
import { type NetworkListener, sendDirectly, watchNetwork } from './network.js';
import type { CallConfig } from './page-calls.js';
import { PageVisits } from './page-visits.js';
import type { PooledContext } from './pooled-context.js';
import { readStored, restoreStored, type Stored } from './stored.js';
import { startTrace, type Trace } from './trace.js';
import { fateOf, type Loss } from './watchdog.js';

export interface PersonConfig extends ContextOptions, CallConfig {
  name: string;
}

/** Somebody at a browser. This is all that code outside this folder can do to one. */
export class Person extends PageVisits {
  readonly name: string;
  private readonly stopWatching: (() => void)[] = [];
  private readonly interception: Interception = { interceptors: [] };
  private intercepting?: Promise<void>;

  private constructor(
    private readonly host: BrowserHost,
    pooled: PooledContext,
    private readonly config: PersonConfig,
  ) {
    super(pooled, config);
    this.name = config.name;
    pooled.downloads.forget();
  }

  /** With a clean browser context and no page open yet. Call `leave` when done. */
  static async create(host: BrowserHost, config: PersonConfig): Promise<Person> {
    return new Person(host, await host.takeContext(config), config);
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

  readStored(): Promise<Stored> {
    return this.pooled.tab.within(this.openingLimits.requestMs, () => readStored(this.pooled));
  }

  /** The page that was shown is left. */
  restore(stored: Stored): Promise<void> {
    return this.pooled.tab.within(this.openingLimits.requestMs, () => restoreStored(this.pooled, stored));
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

  /** The context cannot be used again, since it may keep a made-up script or image. */
  intercept(interceptor: Interceptor): Promise<void> {
    this.pooled.residue.mustDiscard = true;
    this.interception.interceptors.push(interceptor);
    return this.pauseRequests();
  }

  /** From here on, nothing leaves the browser that the gate stops. */
  setGate(gate: Gate): Promise<void> {
    this.interception.gate = gate;
    return this.pauseRequests();
  }

  /** From here on, it may spoil any call that no mock answers. */
  setSaboteur(saboteur: Saboteur): Promise<void> {
    this.interception.saboteur = saboteur;
    return this.pauseRequests();
  }

  /** From here on, each Lowdefy page is broken by the mutations that have these keys. */
  mutatePages(keys: string[], hear: (news: MutatorNews) => void): Promise<void> {
    const { pooled, openingLimits } = this;
    return pooled.tab.within(openingLimits.requestMs, () => installMutator(pooled, keys, hear));
  }

  private pauseRequests(): Promise<void> {
    const { pooled, openingLimits, interception } = this;
    this.intercepting ??= pooled.tab.within(openingLimits.requestMs, () => intercept(pooled, interception));
    return this.intercepting;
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
}
