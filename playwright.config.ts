import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.test.ts',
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
