import { test as base } from './fixtures.js';

export { expect } from './fixtures.js';

/** `tab` is a plain Playwright page, for looking at what we write. */
export const test = base.extend({
  tab: async ({ engine }, use) => {
    const tab = await (await engine.host.browser()).newPage();
    await use(tab);
    await tab.close();
  },
});
