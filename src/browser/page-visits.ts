import { StepFailure } from '../base/errors.js';
import { SHORTEST_OPENING_MS } from '../base/limits.js';
import type { MailContent, SettleLimits } from '../protocol/messages.js';
import { GRACE_MS } from './bridge.js';
import { TabSilent } from './errors.js';
import { describeLanding, earlierEntry, type Landing, loadDocument, needToOpen } from './navigation.js';
import { watchNetwork } from './network.js';
import { PageCalls } from './page-calls.js';

export interface Opened {
  /** What kept the page busy to the end of the time. */
  busy: string[];
  /** How what is shown differs from what was asked for. */
  note?: string;
}

/** The part of a person that goes from page to page. */
export class PageVisits extends PageCalls {
  /** About the last page that was opened, for a failure to repeat. */
  note?: string;
  landing?: Landing;
  private readonly mails = new Map<string, MailContent>();

  protected get openingLimits(): SettleLimits {
    const openingMs = Math.max(SHORTEST_OPENING_MS, this.timeoutMs);
    return { busyMs: openingMs, requestMs: openingMs };
  }

  get isReadingMail(): boolean {
    return this.mails.has(this.url);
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
      // A heavy page on a slow machine is silent for seconds on end, and that is no endless loop.
      const { tab } = pooled;
      const { slackMs } = tab;
      const stopWatching = watchNetwork(pooled, {
        onRequest() {
          tab.slackMs = Math.max(slackMs, Math.min(performance.now() - since, SHORTEST_OPENING_MS));
        },
      });
      const busy = await this.bridge.settle(openingLimits, since).finally(stopWatching);
      if (busy.length === 0) tab.slackMs = Math.max(slackMs, 3 * (performance.now() - since) - GRACE_MS);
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
}
