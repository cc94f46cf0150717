import { defineConfig } from '@playwright/test';

/** Each keeps one worker for half a minute or more. They start first, so that no worker is left alone with one at the end. */
const LONG = ['**/package/install.test.ts', '**/playwright/adapter.test.ts', '**/data-sets/running.test.ts'];

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.test.ts',
  projects: [{ testMatch: LONG }, { testIgnore: LONG }],
  timeout: 90_000,
  expect: { timeout: 20_000 },
  // One more than the cores, since a test that must fail spends its timeout waiting.
  workers: 3,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: [['dot'], ['./tests/support/totals-reporter.ts']],
  // Tests run the build as it ships.
  build: { external: ['**/dist/**'] },
});
