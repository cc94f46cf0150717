import { spawn } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'junit2json';
import { renderHtml } from '../../dist/report/html/render.js';
import { backend } from '../support/backend.js';
import { ROOT, runCli, startCli } from '../support/cli.js';
import { freePort } from '../support/example.mjs';
import { sharedSetUp } from '../support/shared-set-up.js';
import { expect, test } from '../support/viewer.js';

const ODD = '<img src=x onerror="document.title=1"></script> & "50%",\u0001 $& ]]>';
const PASSWORD = 'high "tide" @42!';
const PAGE = `<div id="bl-secret"><input type="password" oninput="state.secret = this.value"></div>
  <button id="bl-send" style="position: absolute; left: 320px; top: 400px; width: 128px; height: 40px" onclick="send()">Send</button>
  <script>const state = {}; journeyState = () => state;
  const send = () => fetch('/mail', { method: 'POST', body: JSON.stringify({ to: 'ada@example.test', subject: 'Welcome', text: state.secret }) })
    .then(() => fetch('/answer?status=500&p=' + encodeURIComponent(state.secret)))</script>`;
const journey = (name, ...steps) => ({ name, pageId: 'page', timeout: 700, steps });
const FILES = {
  'tests/journeys/a.json': JSON.stringify(journey('passes', { expect: { visible: 'send' } })),
  'tests/journeys/b, c.json': JSON.stringify(
    journey(
      ODD,
      { as: 'ada' },
      { fill: { blockId: 'secret', value: PASSWORD } },
      { click: 'send' },
      { expect: { text: { blockId: 'send', contains: ODD } } },
      { fill: { blockId: 'password', value: 'never-typed' } },
    ),
    null,
    1,
  ),
  'tests/journeys/d.yaml': 'name: no page',
};
const reporters = (...names) => names.flatMap((name) => ['--reporter', name]);
const read = (cwd, name) => readFileSync(join(cwd, 'out', name), 'utf8');

const openReport = (tab, cwd) => tab.goto(pathToFileURL(join(cwd, 'out/index.html')).href);

async function openFailure(tab, cwd) {
  await openReport(tab, cwd);
  const failed = tab.locator('.journey.failed');
  await failed.locator('summary').press('Enter');
  return failed;
}

test.describe('every reporter, on a pass, a failure and an invalid file', () => {
  const shared = sharedSetUp(async ({ site, folder }) => {
    const mailPort = await freePort();
    const { url } = await site({ ...backend(mailPort), page: PAGE });
    const cwd = folder({ ...FILES, 'out/mine.txt': 'mine' });
    const args = [
      'test',
      '--url',
      url,
      '--output',
      'out',
      ...reporters('list', 'json', 'junit', 'html', 'github'),
    ];
    const { code, output } = await runCli(args, {
      cwd,
      env: { LOWDEFY_DEV_SMTP_PORT: `${mailPort}`, GITHUB_WORKSPACE: cwd },
    });
    return { cwd, code, output };
  });

  test('the list names the report, and the run fails', () => {
    const { code, output } = shared;
    expect(code).toBe(1);
    expect(output).toContain('Report: out/index.html');
  });

  test('the GitHub annotation has the place, and is escaped', () => {
    const { output } = shared;
    expect(output).toMatch(
      /^::error file=tests\/journeys\/b%2C c.json,line=18,col=3,title=<img .*50%25"%2C.*::step 3: .*%0Aexpected: /m,
    );
  });

  test('other files in the output folder are left alone', () => {
    const { cwd } = shared;
    expect(read(cwd, 'mine.txt')).toBe('mine');
  });

  test('no report holds a password', () => {
    const { cwd, output } = shared;
    for (const text of [
      output,
      ...['results.json', 'junit.xml', 'index.html'].map((name) => read(cwd, name)),
    ])
      expect(text).not.toMatch(/tide|never-typed/);
  });

  test('results.json has each outcome', () => {
    const { cwd } = shared;
    const json = JSON.parse(read(cwd, 'results.json'));
    expect(json).toMatchObject({
      formatVersion: 1,
      summary: { total: 3, passed: 1, failed: 2 },
      results: [
        { status: 'invalid' },
        { status: 'passed' },
        { name: ODD, failure: { index: 3, at: { line: 18 } } },
      ],
    });
    expect(existsSync(join(cwd, 'out', json.results[2].failure.screenshot))).toBe(true);
  });

  test('junit.xml has each outcome', async () => {
    const { cwd } = shared;
    const junit = await parse(read(cwd, 'junit.xml'));
    expect(junit).toMatchObject({ tests: 3, failures: 2, errors: 0 });
    expect(junit.testsuite[2].testcase[0]).toMatchObject({
      name: ODD.replace('\u0001', '\\u0001'),
      failure: [{ inner: expect.stringContaining('actual:   "Send"') }],
    });
  });

  test('the HTML report has each outcome', async ({ tab }) => {
    const { cwd } = shared;
    await openReport(tab, cwd);
    await expect(tab).toHaveTitle('2 of 3 journeys failed');
    await expect(tab.locator('.badge')).toHaveText(['Invalid', 'Fail', 'Pass']);
  });

  test('the HTML report shows markup in a name as text', async ({ tab }) => {
    const { cwd } = shared;
    const failed = await openFailure(tab, cwd);
    await expect(failed.locator('.name')).toHaveText(ODD);
  });

  test('the HTML report shows a failed step with its people, calls, mail and state', async ({ tab }) => {
    const { cwd } = shared;
    const failed = await openFailure(tab, cwd);
    await expect(failed.locator('.lane')).toHaveText(['main', 'ada']);
    for (const text of [
      '"Send"',
      'status 500',
      'POST /mail',
      'Welcome to ada@example.test',
      '"secret": "•••••"',
    ])
      await expect(failed.getByRole('tabpanel')).toContainText(text);
  });

  test('the HTML report outlines the target in the picture', async ({ tab }) => {
    const { cwd } = shared;
    const failed = await openFailure(tab, cwd);
    await expect(failed.locator('.outline')).toHaveAttribute(
      'style',
      'left: 25%; top: 50%; width: 10%; height: 5%;',
    );
  });

  test('the arrow keys move between steps', async ({ tab }) => {
    const { cwd } = shared;
    const failed = await openFailure(tab, cwd);
    await expect(failed.locator('h3')).toContainText('expect text');
    await tab.keyboard.press('Tab');
    await tab.keyboard.press('ArrowLeft');
    await expect(failed.locator('h3')).toHaveText('click send');
  });

  test('the search and the Failed button narrow the list', async ({ tab }) => {
    const { cwd } = shared;
    await openReport(tab, cwd);
    await tab.keyboard.press('/');
    await tab.keyboard.type('a.json');
    await expect(tab.locator('.name:visible')).toHaveText(['passes']);
    await tab.getByRole('button', { name: /^Failed/ }).click();
    await expect(tab.getByRole('status')).toHaveText('No journey matches.');
  });

  test('the HTML report fetches nothing and throws nothing', async ({ tab }) => {
    const { cwd } = shared;
    const asked = [];
    tab
      .on('request', (request) => asked.push(request.url()))
      .on('pageerror', (error) => asked.push(error.message));
    const failed = await openFailure(tab, cwd);
    await expect(failed.getByRole('tabpanel')).toBeVisible();
    for (const key of ['Tab', 'ArrowLeft', '/', 'a']) await tab.keyboard.press(key);
    await tab.getByRole('button', { name: /^Failed/ }).click();
    expect(asked.filter((address) => !address.startsWith('file:'))).toEqual([]);
    expect(asked.join()).not.toMatch(/\/x\b/);
  });
});

test.describe('a picture that passed and then changed', () => {
  const shared = sharedSetUp(async ({ site, folder }) => {
    let word = 'Paid';
    const { url } = await site({ page: (_, response) => response.end(word) });
    const cwd = folder({
      'tests/journeys/a.json': JSON.stringify(journey('looks', { expect: { screenshot: 'page' } })),
    });
    await runCli(['test', '--url', url, '--output', 'out', '--update-screenshots'], { cwd });
    const passLeftArtifacts = existsSync(join(cwd, 'out/artifacts'));
    word = 'Void';
    await runCli(['test', '--url', url, '--output', 'out', ...reporters('html')], { cwd });
    return { cwd, passLeftArtifacts };
  });

  test('the run that passed left no artifacts', () => {
    const { passLeftArtifacts } = shared;
    expect(passLeftArtifacts).toBe(false);
  });

  test('the HTML report compares the pictures with a slider', async ({ tab }) => {
    const { cwd } = shared;
    await openReport(tab, cwd);
    await tab.getByRole('slider').press('End');
    await expect(tab.locator('.stack .after')).toHaveCSS('clip-path', 'inset(0px 0% 0px 0px)');
    await expect(tab.locator('.stack .after img')).toHaveAttribute('src', /actual/);
    await expect(tab.getByAltText('Difference')).toHaveJSProperty('naturalWidth', 1280);
  });

  test('the HTML report is accessible in light and dark', async ({ tab }) => {
    const { cwd } = shared;
    await openReport(tab, cwd);
    await tab.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
    const backgrounds = new Set();
    for (const colorScheme of ['light', 'dark']) {
      await tab.emulateMedia({ colorScheme });
      backgrounds.add(await tab.evaluate('getComputedStyle(document.body).backgroundColor'));
      const { violations } = await tab.evaluate('axe.run()');
      expect(
        violations
          .filter(({ impact }) => /serious|critical/.test(impact))
          .map(({ id, nodes }) => `${id} ${nodes[0].html}`),
      ).toEqual([]);
    }
    expect(backgrounds.size).toBe(2);
  });
});

test('of 1,000 journeys, only the one that is open is built', async ({ folder, tab }) => {
  const steps = Array.from({ length: 10 }, (_, index) => ({
    index,
    step: { click: 'a' },
    status: 'ok',
    durationMs: 1,
  }));
  const outcomes = Array.from({ length: 1000 }, (_, line) => ({
    name: `journey ${line}`,
    at: { file: 'a.yaml', line },
    status: 'passed',
    durationMs: 1,
    screenshots: [],
    result: { pageId: 'a', steps },
  }));
  const path = join(folder(), 'index.html');
  writeFileSync(path, renderHtml({ outcomes, startedAt: '2030-01-01', durationMs: 1 }, '.'));
  await tab.goto(pathToFileURL(path).href);
  await expect(tab.locator('.journey')).toHaveCount(1000);
  await expect(tab.locator('.strip')).toHaveCount(1);
  await tab.getByRole('searchbox').fill('journey 999');
  await expect(tab.locator('.name:visible')).toHaveText(['journey 999']);
});

test('an interrupted run writes what it has', async ({ site, folder }) => {
  const { url } = await site({ page: PAGE });
  const cwd = folder({
    'tests/journeys/a.json': JSON.stringify([
      journey('quick', { wait: { ms: 0 } }),
      journey('slow', { wait: { ms: 60_000 } }),
    ]),
  });
  const cli = startCli(['test', '--url', url, '--output', 'out', ...reporters('list', 'json', 'junit')], {
    cwd,
  });
  await expect.poll(() => cli.output).toContain('PASS');
  cli.child.kill('SIGINT');
  expect((await cli.done).code).toBe(130);
  expect(JSON.parse(read(cwd, 'results.json'))).toMatchObject({
    interrupted: true,
    results: [{ status: 'passed' }, { status: 'skipped' }],
  });
  expect(await parse(read(cwd, 'junit.xml'))).toMatchObject({ tests: 3, errors: 1, skipped: 1 });
});

test('a report does not overwrite a file that somebody else wrote', async ({ site, folder }) => {
  const { url } = await site({ page: PAGE });
  const cwd = folder({
    'tests/journeys/a.json': JSON.stringify(journey('quick', { wait: { ms: 0 } })),
    'index.html': 'mine',
  });
  expect(await runCli(['test', '--url', url, '--output', '.', ...reporters('html')], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('index.html was not written by us'),
  });
  expect(readFileSync(join(cwd, 'index.html'), 'utf8')).toBe('mine');
});

test("Playwright's viewer opens a trace, grouped by step", async ({ site, folder, tab }) => {
  const { url } = await site({ page: PAGE });
  const cwd = folder({
    'tests/journeys/a.json': JSON.stringify(
      journey('traced', { click: 'secret' }, { as: 'ada' }, { as: 'main' }, { expect: { visible: 'gone' } }),
    ),
  });
  const traces = (await runCli(['test', '--url', url, '--trace'], { cwd })).output.match(/(?<=trace: ).*/g);
  expect(traces).toHaveLength(2);
  const port = await freePort();
  const cli = join(ROOT, 'node_modules/playwright-core/cli.js');
  // With no command on its path, it cannot open a browser of its own.
  const viewer = spawn(
    process.execPath,
    [cli, 'show-trace', '--host', '127.0.0.1', '--port', `${port}`, traces[0]],
    { cwd, env: { PATH: '', BROWSER: 'none' } },
  );
  try {
    await new Promise((resolve) =>
      viewer.stdout.on('data', (text) => String(text).includes(`${port}`) && resolve()),
    );
    await tab.goto(`http://127.0.0.1:${port}`);
    for (const group of ['open the first page', '0: { click: secret }', '3: { expect: { visible: gone } }'])
      await expect(tab.getByRole('treeitem').getByText(group)).toBeVisible();
  } finally {
    viewer.kill();
  }
});
