import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { parseAllDocuments } from 'yaml';
import { findBrowser } from '../../dist/browser/find-browser.js';
import { toLine } from '../../dist/journey/to-yaml.js';
import { runCli, startCli } from './cli.js';
import { freePort } from './example.mjs';
import { test as base, expect } from './fixtures.js';

export { expect };

const FILE = 'tests/journeys/recorded.yaml';
/** The middle of each of the bar's buttons, from the viewport's right edge, while it is in the bottom right corner. */
const BAR = { Check: 222, Undo: 164, Finish: 48 };

export const test = base.extend({
  /** `await record(app, pageId, options?)` starts the command on a browser of the test's own, and gives the tab. */
  record: async ({ folder, mailPort }, use) => {
    const port = await freePort();
    const context = await chromium.launchPersistentContext(folder(), {
      executablePath: (await findBrowser()).path,
      args: [`--remote-debugging-port=${port}`],
      viewport: { width: 1280, height: 800 },
    });
    context.setDefaultTimeout(0);
    const started = [];
    await use(async ({ url }, pageId, { args = [], files, file = FILE } = {}) => {
      const [cwd, env] = [folder(files), { LOWDEFY_DEV_SMTP_PORT: `${mailPort}` }];
      const opening = context.waitForEvent('page');
      const cli = startCli(['record', pageId, '--file', file, '--url', url, '--attach', `${port}`, ...args], {
        cwd,
        env,
      });
      started.push(cli);
      await expect.poll(() => cli.output).toContain('Recording');
      const tab = await opening;
      const text = () => readFileSync(join(cwd, file), 'utf8');
      return {
        tab,
        cli,
        cwd,
        text,
        context,
        pressBar: (button) => tab.mouse.click(1280 - BAR[button], 800 - 31),
        /** Ends it with Ctrl-C, unless `how` does. `lines` are the last journey's steps, and `actions` those that are no checks. */
        async end(how = () => cli.child.kill('SIGINT')) {
          await how();
          const done = await cli.done;
          expect(done.output).toContain('Saved');
          const journey = parseAllDocuments(text())
            .flatMap((document) => document.toJS())
            .at(-1);
          const lines = journey.steps.map(toLine);
          return { ...done, journey, lines, actions: lines.filter((line) => !line.startsWith('expect')) };
        },
        runTest: (more) => runCli(['test', '--url', url], { cwd, env: { ...env, ...more } }),
      };
    });
    for (const { child } of started) child.kill('SIGKILL');
    await context.close();
  },
});
