import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { backend } from '../support/backend.js';
import { ROOT, runCli, writeFiles } from '../support/cli.js';
import { freePort } from '../support/example.mjs';
import { expect, test } from '../support/fixtures.js';

const journey = (name, steps = [{ expect: { visible: 'a' } }]) => ({
  name,
  pageId: 'page',
  timeout: 2000,
  steps,
});
const PAGE = `<p id="bl-a">A</p><button onclick="fetch('/mail', { method: 'POST', body: JSON.stringify({ to: 'ada@example.test', subject: 'Hello', text: 'Hi' }) })">Send</button>`;

test('shards run each journey once, and an empty one passes', async ({ site, folder }) => {
  const { url } = await site({ page: PAGE });
  const cwd = folder({
    'tests/journeys/a.json': JSON.stringify([journey('one'), journey('two')]),
    'tests/journeys/b.json': '{',
    'tests/journeys/c.json': JSON.stringify([journey('three'), journey('four')]),
  });
  const shard = (part) => runCli(['test', '--url', url, '--shard', part], { cwd });
  const runs = await Promise.all(['1/3', '2/3', '3/3', '9/9', '0/3', '4/3'].map(shard));
  expect(runs.map(({ stdout }) => stdout.match(/(?<=^(PASS|FAIL) {2})\S+/gm))).toEqual([
    ['one', 'three'],
    ['two', 'four'],
    ['tests/journeys/b.json'],
    null,
    null,
    null,
  ]);
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 1, 0, 2, 2]);
});

test('--connect drives the browser of a playwright run-server', async ({ site, folder }) => {
  const port = await freePort();
  const cli = join(ROOT, 'node_modules/playwright-core/cli.js');
  const server = spawn(process.execPath, [
    cli,
    'run-server',
    '--unsafe',
    '--host',
    '127.0.0.1',
    '--port',
    `${port}`,
  ]);
  try {
    await once(server.stdout, 'data');
    const { url } = await site({ page: PAGE });
    const cwd = folder({
      'tests/journeys/a.json': JSON.stringify([
        journey('one'),
        journey('two', [{ click: 'b' }]),
        journey('three'),
      ]),
    });
    const browser = (await runCli(['install-browser'])).stdout.replace('Using ', '').trim();
    const { output } = await runCli(
      ['test', '--url', url, '--connect', `ws://127.0.0.1:${port}/`, '--browser', browser],
      { cwd },
    );
    expect(output).toContain('No block "b"');
    expect(output).toContain('2 passed, 1 failed');
  } finally {
    server.kill();
  }
});

test('help and validation load no Playwright', async ({ folder, site }) => {
  const cwd = folder({
    'tests/journeys/a.json': '{"name": "a"}',
    'watch.cjs': `process.on('exit', () => console.log('loaded:', Object.keys(require.cache).some((path) => /node_modules.playwright/.test(path))))`,
  });
  const env = { NODE_OPTIONS: `--require "${join(cwd, 'watch.cjs')}"` };
  for (const args of [['--help'], ['test', '--help'], ['test']])
    expect((await runCli(args, { cwd, env })).stdout).toContain('loaded: false');
  const { url } = await site({ page: PAGE });
  writeFiles(cwd, { 'tests/journeys/a.json': JSON.stringify(journey('a')) });
  expect((await runCli(['test', '--url', url], { cwd, env })).stdout).toContain('loaded: true');
});

test('two shards run through the Playwright adapter, and their reports merge', async ({ site, folder }) => {
  const mailPort = await freePort();
  const { url } = await site({ ...backend(mailPort), page: PAGE });
  const mailed = [{ click: { text: 'Send' } }, { email: { to: 'ada@example.test' } }];
  const cwd = folder({
    'package.json': '{"type": "module"}',
    'playwright.config.js': `export default { globalSetup: './setup.js', workers: 2, reporter: 'blob' }`,
    'setup.js': `import { startJourneys } from 'lowdefy-journeys/playwright'; export default () => startJourneys({ url: '${url}' });`,
    'journeys.spec.js': `import { defineJourneys } from 'lowdefy-journeys/playwright'; defineJourneys();`,
    'tests/journeys/a.json': JSON.stringify([
      journey('mail', mailed),
      journey('mail', mailed),
      journey('plain'),
      journey('broken', [{ click: 'b' }]),
    ]),
    'tests/journeys/b.yaml': 'name: no page',
  });
  for (const name of ['node_modules', 'blobs']) mkdirSync(join(cwd, name));
  symlinkSync(ROOT, join(cwd, 'node_modules/lowdefy-journeys'));
  const outer = Object.entries(process.env).filter(([name]) => !/^(PW|PLAYWRIGHT|TEST)_/.test(name));
  const env = { ...Object.fromEntries(outer), LOWDEFY_DEV_SMTP_PORT: `${mailPort}` };
  const playwright = (...args) =>
    new Promise((resolve) =>
      execFile(
        process.execPath,
        [join(ROOT, 'node_modules/@playwright/test/cli.js'), ...args],
        { cwd, env },
        (_, stdout) => resolve(stdout),
      ),
    );
  for (const shard of ['1/2', '2/2']) {
    await playwright('test', '--shard', shard);
    for (const blob of readdirSync(join(cwd, 'blob-report')))
      copyFileSync(join(cwd, 'blob-report', blob), join(cwd, 'blobs', blob));
  }
  const merged = JSON.parse(await playwright('merge-reports', '--reporter', 'json', 'blobs'));
  const specsOf = ({ specs = [], suites = [] }) => [...specs, ...suites.flatMap(specsOf)];
  const results = Object.fromEntries(specsOf(merged).map(({ title, tests }) => [title, tests[0].results[0]]));
  expect(
    Object.entries(results)
      .map(([title, { status }]) => `${title}: ${status}`)
      .sort(),
  ).toEqual(['broken: failed', 'is valid: failed', 'mail (2): passed', 'mail: passed', 'plain: passed']);
  expect(results.broken.error.message).toMatch(/tests\/journeys\/a.json:1:\d+.*No block "b"/s);
  expect(results.broken.attachments.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['result', 'failure']),
  );
});
