import type { Browser } from 'playwright-core';
import { NothingCanRunError } from '../errors.js';
import { firstLine, messageOf } from '../text/wording.js';
import { findBrowser, NO_BROWSER } from './find-browser.js';
import { pageScript } from './page-script.js';
import { Seat } from './seat.js';

export interface BrowserOptions {
  browser?: string;
  blockSelector: string;
}

const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
];

/** One warm Chromium, started when it is first needed and again when it has died. */
export class BrowserHost {
  private running?: Promise<Browser>;

  constructor(private readonly options: BrowserOptions) {}

  async takeSeat(): Promise<Seat> {
    const script = pageScript({ blockSelector: this.options.blockSelector, unattended: true });
    return Seat.create(await this.browser(), script);
  }

  async giveBack(seat: Seat): Promise<void> {
    await seat.close();
  }

  async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await (await running?.catch(() => undefined))?.close();
  }

  browser(): Promise<Browser> {
    if (this.running) return this.running;
    const running = this.launch();
    const forget = (): void => {
      if (this.running === running) this.running = undefined;
    };
    running.then((browser) => browser.on('disconnected', forget), forget);
    this.running = running;
    return running;
  }

  private async launch(): Promise<Browser> {
    const found = await findBrowser(this.options.browser);
    if (!found) throw new NothingCanRunError(NO_BROWSER);
    const { chromium } = await import('playwright-core');
    try {
      return await chromium.launch({
        executablePath: found.managed ? undefined : found.path,
        args: QUIET,
        // Signals are for the program that uses us. Chromium ends by itself when our pipe to it closes.
        handleSIGINT: false,
        handleSIGTERM: false,
        handleSIGHUP: false,
      });
    } catch (error) {
      const said =
        /\[err\] (.*)/.exec(messageOf(error))?.[1] ??
        firstLine(messageOf(error)).replace(/^browserType.launch: /, '');
      throw new NothingCanRunError(
        `The browser at ${found.path} did not start (${said}). Name a working Chromium with --browser, or run "npx lowdefy-journeys install-browser".`,
      );
    }
  }
}
