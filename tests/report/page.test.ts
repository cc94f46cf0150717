import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { renderHtml } from '../../dist/report/html/render.js';
import { backend } from '../support/backend.js';
import { runCli, writeFiles } from '../support/cli.js';
import { freePort } from '../support/example.mjs';
import { sharedSetUp } from '../support/shared-set-up.js';
import { expect, test } from '../support/viewer.js';

const LONG = 'a-rather-long-path-that-has-no-room-on-a-phone/'.repeat(2);
const PAGE = `<button id="bl-calls" onclick="calls()">Call</button><div id="bl-code"><input></div>
  <button id="bl-one" onclick="mail('First')">One</button><button id="bl-two" onclick="mail('Second')">Two</button>
  <script>journeyState = () => ({ code: 'none' });
  const mail = (subject) => fetch('/mail', { method: 'POST', body: JSON.stringify({ to: 'ada@example.test', subject, text: 'Code 42' }) });
  const calls = async () => { await fetch('/answer?status=500'); for (let n = 0; n < 14; n++) await fetch('/answer?${LONG}' + n) }</script>`;
const STEPS = [
  { click: 'calls' },
  { click: 'one' },
  { expect: { email: { to: 'ada@example.test', subject: 'First' } } },
  { click: 'two' },
  { fill: { blockId: 'code', fromEmail: { to: 'ada@example.test', subject: 'Second', match: '\\d+' } } },
  ...Array(8).fill({ expect: { visible: 'code' } }),
  { expect: { state: { path: 'code', equals: '42' } } },
];

test.describe('the HTML report of a long failure and a picture of another size', () => {
  const shared = sharedSetUp(async ({ site, folder }) => {
    const mailPort = await freePort();
    const routes = {
      ...backend(mailPort),
      page: PAGE,
      card: '<p id="bl-card" style="width: 200px; background: teal">Paid</p>',
    };
    const { url } = await site(routes);
    const cwd = folder({
      'tests/journeys/long.json': JSON.stringify({
        name: 'long',
        pageId: 'page',
        timeout: 1500,
        steps: STEPS,
      }),
      'tests/journeys/looks.json': JSON.stringify({
        ...{ name: 'looks', pageId: 'card', timeout: 500 },
        steps: [{ expect: { screenshot: { name: 'card', blockId: 'card' } } }],
      }),
    });
    const run = (...args) =>
      runCli(['test', '--url', url, '--output', 'out', ...args], {
        cwd,
        env: { LOWDEFY_DEV_SMTP_PORT: `${mailPort}` },
      });
    await run('--filter', 'looks', '--update-screenshots');
    routes.card = '<p id="bl-card" style="width: 400px; height: 60px; background: tomato">Void</p>';
    await run('--reporter', 'html');
    return { address: pathToFileURL(join(cwd, 'out/index.html')).href };
  });
  test.beforeEach(({ tab }) => tab.goto(shared.address));
  const frame = (tab, index) => tab.getByRole('tab').nth(index + 1);

  test('a reload keeps the search, the step and the theme', async ({ tab }) => {
    await tab.getByRole('searchbox').fill('long');
    await frame(tab, 3).click();
    await tab.getByRole('button', { name: 'Light / dark' }).click();
    await tab.reload();
    await expect(tab.locator('.name:visible')).toHaveText(['long']);
    await expect(tab.locator('h3')).toHaveText('click two');
    await expect(tab.locator('html')).toHaveCSS('color-scheme', 'dark');
  });

  test('a step shows a failed request among many, and folds the rest', async ({ tab }) => {
    await frame(tab, 0).click();
    await expect(tab.locator('.request:visible').first()).toContainText('500');
    await expect(tab.getByRole('tabpanel')).toContainText('2 earlier requests that went well');
  });

  test('a step shows its own mail, and the failure stays in sight', async ({ tab }) => {
    for (const [index, subject] of [
      [2, 'First'],
      [4, 'Second'],
    ]) {
      await frame(tab, index).click();
      await expect(tab.locator('.mail b')).toHaveText([subject]);
    }
    await tab.getByRole('button', { name: /Step 13 failed/ }).click();
    await expect(tab.locator('.outline')).toBeVisible();
  });

  test('the search finds a heading and a place, and the counts follow it', async ({ tab }) => {
    for (const text of ['expect state', 'long.json:1']) {
      await tab.getByRole('searchbox').fill(text);
      await expect(tab.locator('.tools .chip').first()).toHaveText('All 1');
    }
  });

  test('the arrow keys keep the chosen frame in sight, and leave Alt+Left alone', async ({ tab }) => {
    await frame(tab, 13).click();
    await tab.keyboard.press('Alt+Shift+ArrowLeft');
    await expect(frame(tab, 13)).toHaveAttribute('aria-selected', 'true');
    for (let index = 12; index >= 0; index -= 1) {
      await tab.keyboard.press('ArrowLeft');
      await expect(frame(tab, index)).toBeInViewport({ ratio: 0.99 });
    }
  });

  test('on a phone, nothing is cut off and a row keeps its place', async ({ tab }) => {
    await tab.setViewportSize({ width: 375, height: 700 });
    await frame(tab, 0).click();
    await expect(tab.locator('.place').first()).toBeVisible();
    const cutOff = (elements) =>
      elements.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.tagName);
    expect(await tab.locator('html, .request span, figcaption').evaluateAll(cutOff)).toEqual([]);
  });

  test('pictures of two sizes keep one scale, the divider drags, and each opens at full size', async ({
    tab,
  }) => {
    await tab.locator('summary', { hasText: 'looks' }).click();
    const stack = tab.locator('.stack');
    const widthOf = async (name) => (await stack.getByAltText(name).boundingBox()).width;
    await expect.poll(async () => (await widthOf('Actual')) / (await widthOf('Expected'))).toBeCloseTo(2);
    await stack.dragTo(stack, { targetPosition: { x: 40, y: 5 } });
    expect(Number(await tab.getByRole('slider').inputValue())).toBeLessThan(15);
    for (const name of ['Expected', 'Actual'])
      await expect(tab.locator('.sides').getByRole('link', { name })).toHaveAttribute('href', /\.png$/);
  });
});

test.describe('the HTML report says how a run ended', () => {
  const head = (name) => ({ name, at: { file: 'a.yaml', line: 1 }, durationMs: 1, screenshots: [] });
  const step = { index: 0, step: { click: 'a' }, durationMs: 1 };
  const passed = {
    ...head('sound'),
    status: 'passed',
    result: { pageId: 'a', steps: [{ ...step, status: 'ok' }] },
  };
  const failure = { ...step, message: 'Expected a: no a.', expected: 'a', actual: 'no a' };
  const result = { pageId: 'a', steps: [{ ...step, status: 'failed' }], failure };
  const RUNS = {
    'all green': [{ outcomes: [passed] }, '1 journey passed', 'Pass'],
    flaky: [
      { outcomes: [{ ...head('f'), status: 'flaky', runs: { passed: 2, total: 3 }, result }] },
      '1 of 1 journey failed',
      '2 of 3 runs passed',
    ],
    skipped: [
      { outcomes: [passed, { ...head('s'), status: 'skipped', reason: 'deprecated' }] },
      '1 journey passed',
      'Skipped 1',
    ],
    'not run': [
      { outcomes: [{ ...head('n'), status: 'not-run', reason: 'No mail port.' }] },
      '1 of 1 journey failed',
      'No mail port.',
    ],
    interrupted: [
      { outcomes: [passed], interrupted: true },
      '1 journey passed in an incomplete run',
      'The run was interrupted.',
    ],
  };
  for (const [name, [report, title, shown]] of Object.entries(RUNS))
    test(name, async ({ folder, tab }) => {
      const html = renderHtml({ startedAt: '2030-01-01', durationMs: 1, ...report }, '.');
      await tab.goto(pathToFileURL(join(writeFiles(folder(), { 'index.html': html }), 'index.html')).href);
      await expect(tab).toHaveTitle(title);
      await expect(tab.locator('main')).toContainText(shown);
    });
});
