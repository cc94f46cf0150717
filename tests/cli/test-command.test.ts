import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { backend } from '../support/backend.js';
import { runCli, startCli } from '../support/cli.js';
import { freePort, journeysWithoutData } from '../support/example.mjs';
import { expect, test } from '../support/fixtures.js';
import { descendants, stillRunning } from '../support/processes.js';
import { sharedSetUp } from '../support/shared-set-up.js';

const PAGES = { page: '<div id="bl-go"><button onclick="null.x">Go</button></div>' };
const journey = (name, step = 'expect: { visible: go }') =>
  `name: ${name}\npageId: page\nsteps:\n  - ${step}\n`;
const steady = (output) => output.replace(/\d+ms/g, '0ms').replace(/-[0-9a-f]{6}\//g, '/');

test("the example's journeys that need no database pass", async ({ lowdefy, mailPort, folder }) => {
  // It is a whole suite in one test.
  test.slow();
  const args = [
    'test',
    '--journeys-directory',
    'tests/journeys',
    ...journeysWithoutData(),
    '--url',
    (await lowdefy()).url,
    '--config-directory',
    folder(),
    '--strict',
  ];
  const { code, output } = await runCli(args, { env: { LOWDEFY_DEV_SMTP_PORT: `${mailPort}` } });
  expect(output).toMatch(/\n(\d\d) passed, 0 failed of \1 journeys\n/);
  expect(code).toBe(0);
});

test('the list reporter prints each kind of outcome', async ({ site, folder }) => {
  const cwd = folder({
    'tests/journeys/b.yml': journey('second', 'expect: { visible: gone }'),
    'tests/journeys/a/x.yaml': journey('first', 'click: go'),
    'tests/journeys/c.yaml': journey('typo', 'clik: go'),
    'tests/journeys/d.yaml': '# nothing yet\n',
    'tests/journeys/_shared/e.yaml': 'not a journey',
  });
  const { code, output } = await runCli(['test', '--url', (await site(PAGES)).url], {
    cwd,
  });
  expect(
    steady(output).replace(/http:[^ ]*page/, '<page>'),
  ).toBe(`SKIP  tests/journeys/d.yaml  (the file is empty)
FAIL  tests/journeys/c.yaml
      tests/journeys/c.yaml:4:5: Unknown journey step "clik". Steps are: click, fill, select, press, back, goto, email, as, wait, screenshot, expect. Also: open, reload, upload, clear, mock, request, call, remember, task, type, drag. Nearest: click.
PASS  first  (1 step, 0ms)
      warning: app-error at step 0: Uncaught TypeError: Cannot read properties of null (reading 'x').
FAIL  second
      file: tests/journeys/b.yml:4:5
      step 0: { expect: { visible: gone } }
      expected: block "gone" to be visible
      actual:   No block "gone" on the page at <page>. Nearest: go.
      note:     It ended early, since nothing could change any more: no request, timer, animation, socket, worker or frame was left.
      screenshot: .lowdefy/journeys/artifacts/second/failure.png
1 passed, 2 failed of 3 journeys
`);
  expect(existsSync(join(cwd, /screenshot: (.*)/.exec(output)[1]))).toBe(true);
  expect(code).toBe(1);
});

test.describe('journeys in a folder that flags name', () => {
  const shared = sharedSetUp(async ({ site, folder }) => {
    const cwd = folder({
      'flows/a.yaml': [journey('Noisy one', 'click: go'), journey('quiet one'), journey('other')].join(
        '---\n',
      ),
    });
    const args = [
      'test',
      '--url',
      (await site(PAGES)).url,
      '--journeys-directory',
      'flows',
      '--config-directory',
      'flows',
    ];
    const strict = await runCli(
      [...args, '--filter', 'NOISY', '--filter', 'quiet', '--strict', '--log-level', 'error'],
      { cwd },
    );
    return { cwd, args, strict };
  });

  test('--strict fails a filtered journey on an app error, and --log-level error prints only that', () => {
    const { strict } = shared;
    expect(strict.output).toMatch(
      /^FAIL {2}Noisy one\n[\s\S]*screenshot: flows\/\.lowdefy.*\n.*warning.*\n1 passed, 1 failed of 2 journeys\n$/,
    );
  });

  test('--log-level debug prints each step', async () => {
    const { cwd, args } = shared;
    const debug = await runCli([...args, '--filter', 'other', '--log-level', 'debug'], { cwd });
    expect(debug).toMatchObject({
      code: 0,
      output: expect.stringContaining('step 0: { expect: { visible: go } } ok'),
    });
  });
});

for (const [args, code, said] of [
  [[], 0, 'No journeys found in tests/journeys.'],
  [['--strict'], 1, 'No journeys found in tests/journeys.'],
  [['--journeys-directory', 'none'], 1, 'No such file or folder: none.'],
  [['a.yaml', '--filter', 'frist'], 1, `No journey's name contains "frist". Nearest: first.`],
  [
    ['--timeout', '0'],
    2,
    "error: option '--timeout <ms>' argument '0' is invalid. Give a whole number from 1 to 60000.",
  ],
]) {
  test(`exit ${code} with nothing to run: ${args.join(' ')}`, async ({ folder }) => {
    expect(await runCli(['test', ...args], { cwd: folder({ 'a.yaml': journey('first') }) })).toMatchObject({
      code,
      output: `${said}\n`,
    });
  });
}

const STOPPERS = {
  'an app that is not running': async () => ({
    args: ['--url', `http://127.0.0.1:${await freePort()}`],
    said: /^The app at .* could not be reached \(.*REFUSED\)\. Start it, or give its address with --url\.\n$/,
  }),
  'a browser that is no file': (url) => ({
    args: ['--url', url, '--browser', '/no/chrome'],
    said: /^The browser "\/no\/chrome" is not an executable file\. .*install-browser"\.\n$/,
  }),
  'a browser that does not start': (url) => ({
    args: ['--url', url, '--browser', 'false'],
    said: /^The browser at .*false did not start .*\n$/,
  }),
  'a machine with no browser': (url, cwd) => ({
    args: ['--url', url],
    env: { PATH: cwd, PLAYWRIGHT_BROWSERS_PATH: cwd },
    said: /^No Chromium was found\. .*\n$/,
  }),
};

for (const [what, attempt] of Object.entries(STOPPERS)) {
  test(`exit 2 with one sentence: ${what}`, async ({ site, folder }) => {
    const cwd = folder({ 'tests/journeys/a.yaml': journey('first') });
    const { args, env, said } = await attempt((await site(PAGES)).url, cwd);
    expect(await runCli(['test', ...args], { cwd, env })).toMatchObject({
      code: 2,
      output: expect.stringMatching(said),
    });
  });
}

test('a missing mail port refuses only the journeys that read mail', async ({ site, folder }) => {
  const { url } = await site(PAGES);
  const files = {
    'tests/journeys/a.yaml': `${journey('mail', 'email: { to: a@example.test }')}---\n${journey('plain')}`,
  };
  const missing = await runCli(['test', '--url', url], { cwd: folder(files) });
  expect(missing.output).toMatch(
    /reads mail, but LOWDEFY_DEV_SMTP_PORT is not set\. Set it[\s\S]*PASS {2}plain/,
  );
  expect(missing.code).toBe(2);
});

test('a taken mail port refuses only the journeys that read mail', async ({ site, folder }) => {
  const { url } = await site(PAGES);
  const files = {
    'tests/journeys/a.yaml': `${journey('mail', 'email: { to: a@example.test }')}---\n${journey('plain')}`,
  };
  const taken = await runCli(['test', '--url', url], {
    cwd: folder({ ...files, '.env': `LOWDEFY_DEV_SMTP_PORT=${new URL(url).port}` }),
  });
  expect(taken.output).toMatch(
    /the mail port \d+ is already in use\. Stop what holds it[\s\S]*PASS {2}plain/,
  );
  expect(taken.code).toBe(2);
});

test('Ctrl-C leaves no process behind', async ({ site, folder }) => {
  const app = await site({ ...PAGES, ...backend() });
  const cli = startCli(['test', '--url', app.url], {
    cwd: folder({ 'tests/journeys/a.yaml': journey('slow', 'wait: { ms: 60000 }') }),
  });
  await expect.poll(() => app.requests).toContain('GET /page');
  const started = descendants(cli.child.pid);
  expect(started.length).toBeGreaterThan(1);
  cli.child.kill('SIGINT');
  expect((await cli.done).code).toBe(130);
  await expect.poll(() => stillRunning(started)).toEqual([]);
});
