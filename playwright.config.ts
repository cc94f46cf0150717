import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.test.ts',
  timeout: 90_000,
  expect: { timeout: 20_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: Boolean(process.env.CI),
  reporter: [['dot'], ['./tests/support/totals-reporter.ts']],
  // Tests run the build as it ships.
  build: { external: ['**/dist/**'] },
});
