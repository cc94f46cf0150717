export default {
  fullyParallel: true,
  reporter: 'dot',
  timeout: 60_000,
  expect: { timeout: 15_000 },
  outputDir: `${process.env.BENCH_OUTPUT}/playwright`,
  projects: [
    { name: 'setup', testMatch: '*.setup.mjs' },
    {
      name: 'flows',
      dependencies: ['setup'],
      use: { storageState: `${process.env.BENCH_OUTPUT}/ada-state.json` },
    },
  ],
  use: {
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: process.env.BENCH_BROWSER },
  },
};
