import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _baseTest as base, expect } from '@playwright/test';
import { assertValid } from '../../dist/base/schema/validate.js';
import { BrowserHost } from '../../dist/browser/browser-host.js';
import { inlineJourneySchema } from '../../dist/journey/schema.js';
import { PostOffice } from '../../dist/mail/post-office.js';
import { openRun } from '../../dist/runner/open-run.js';
import { runJourney } from '../../dist/runner/run-journey.js';
import { ROOT, writeFiles } from './cli.js';
import { freePort, startExample, startPages } from './example.mjs';
import './plain-stacks.js';
import { startSite } from './site.js';

export { expect };

const DEFAULT_SETTINGS = {
  blockSelector: '[id="bl-{id}"]',
  userCookie: 'plain',
  timeout: 5000,
  strict: false,
};

// Playwright's usual `test` would report each of the engine's calls to the browser as a step, and would
// give the engine's contexts its own defaults. Its bare one has no fixtures, and does neither.
export const test = base.extend({
  /** For a fixture that needs no other, since its first parameter must be a pattern. */
  nothing: [null, { scope: 'worker' }],

  /** The port on which this worker's journeys take mail. */
  mailPort: [async ({ nothing: _ }, use) => use(await freePort()), { scope: 'worker' }],

  /** `await lowdefy()` is the example app; `await lowdefy({ app, args })` any other. Each starts once a worker. */
  lowdefy: [
    async ({ mailPort }, use) => {
      const started = new Map();
      await use((options = {}) => {
        const key = JSON.stringify(options);
        if (!started.has(key)) started.set(key, startExample({ mailPort, ...options }));
        return started.get(key);
      });
      await Promise.all([...started.values()].map(async (app) => (await app).stop()));
    },
    { scope: 'worker' },
  ],

  /** `await hosted('antd6')` serves that folder of fixtures/pages. Each starts once a worker. */
  hosted: [
    async ({ nothing: _ }, use) => {
      const started = new Map();
      await use((name) => {
        if (!started.has(name)) started.set(name, startPages(name));
        return started.get(name);
      });
      await Promise.all([...started.values()].map(async (app) => (await app).stop()));
    },
    { scope: 'worker' },
  ],

  engine: [
    async ({ mailPort }, use) => {
      const host = new BrowserHost({});
      await use({ host, postOffice: new PostOffice(String(mailPort), tmpdir()) });
      await host.close();
    },
    { scope: 'worker' },
  ],

  /**
   * `await open(app, setup, options?)` gives an open run, which is closed after the test. Its options are the
   * run's settings, and `host`, `signal`, `listener`, `planned` steps and the two directories.
   */
  open: async ({ engine }, use, testInfo) => {
    const runs = [];
    await use(async (app, setup, options = {}) => {
      const {
        host = engine.host,
        signal = new AbortController().signal,
        artifactDirectory = testInfo.outputPath(),
        journeysDirectory = testInfo.outputPath(),
        listener,
        planned,
        ...settings
      } = options;
      const environment = {
        app: { url: app.url, directory: ROOT, index: () => undefined },
        host,
        postOffice: engine.postOffice,
        settings: { ...DEFAULT_SETTINGS, ...settings },
        artifactDirectory,
        journeysDirectory,
        signal,
      };
      const run = await openRun(setup, environment, planned);
      runs.push(run);
      if (listener) run.on(listener);
      return run;
    });
    await Promise.all(runs.map((run) => run.close()));
  },

  /** `await run(app, journey, options?)` validates a journey and gives its result. The options are those of `open`. */
  run: async ({ open }, use) => {
    await use(async (app, journey, options = {}) => {
      assertValid(inlineJourneySchema, journey);
      const { steps, ...setup } = journey;
      return runJourney(await open(app, setup, { ...options, planned: steps }), steps);
    });
  },

  /** `await site({ home: '<h1>…' })` serves plain pages for one test. */
  site: async ({ nothing: _ }, use) => {
    const sites = [];
    await use(async (routes) => sites[sites.push(await startSite(routes)) - 1]);
    for (const site of sites) site.stop();
  },

  /** `folder({ 'a/b.yaml': '…' })` makes a temporary folder outside the checkout. */
  folder: async ({ nothing: _ }, use) => {
    const folders = [];
    await use((files = {}) => {
      folders.push(realpathSync(mkdtempSync(join(tmpdir(), 'journeys-'))));
      return writeFiles(folders.at(-1), files);
    });
    for (const folder of folders) rmSync(folder, { recursive: true, force: true });
  },
});

/** Shows the failure itself when a journey that should pass does not. */
export function expectPass(result) {
  expect(result.failure).toBeUndefined();
  expect(result.passed).toBe(true);
}

export const ENDED_EARLY = /\nIt ended early, since .*$/;

/** With a short timeout, a failure may come either way. */
export const withoutEnding = (message) => message.replace(ENDED_EARLY, '');
