import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'yaml';
import { runCli } from '../support/cli.js';
import { sharedSetUp } from '../support/shared-set-up.js';
import { expect, test } from '../support/viewer.js';

const answer = (status) => (_, response) => response.writeHead(status).end('{}');
const SAY = '<p id="said"></p><script>const say = (text) => { said.textContent = text }</script>';

/** With `isSound`, the same site once it has been mended. */
function shop(isSound, elsewhere = 'http://127.0.0.1:9') {
  const footer = '<footer><a href="/terms">Terms</a></footer>';
  return {
    '': `${SAY}<h1>Shop</h1><nav><a href="/join">Join</a> <a href="/logout">Leave</a> <a href="${elsewhere}/">Partner</a></nav>
      <button onclick="box.showModal()">Options</button>
      <dialog id="box"><h2>Your options</h2><button onclick="${isSound ? "say('Exported')" : ''}">Export</button></dialog>
      <label>Currency <select onchange="fetch('/rate/' + this.value).then(() => say('In ' + this.value))">
        <option>EUR<option>NOK<option>GBP</select></label>${footer}`,
    join: `${SAY}<h1>Join us</h1><button onclick="${isSound ? "say('Some help')" : 'showHelp()'}">Help</button>
      <form onsubmit="fetch('/members', { method: 'POST', body: JSON.stringify({ code: code.value }) })
        .then(({ ok }) => say(ok ? 'Welcome aboard' : 'Taken')); return false">
      <label>Voucher <input id="code" required pattern="[A-Z]{2}-[0-9]{3}"></label><button>Send</button></form>${footer}`,
    terms: isSound ? '<h1>Our terms</h1>' : undefined,
    'rate/EUR': answer(200),
    'rate/GBP': answer(200),
    'rate/NOK': answer(isSound ? 200 : 500),
    members: answer(200),
  };
}

const explore = async ({ url }, cwd, ...args) => {
  const { code, stdout, stderr } = await runCli(['explore', '--url', url, '--json', ...args], { cwd });
  expect(stdout, stderr).toMatch(/^\{/);
  return { code, ...JSON.parse(stdout) };
};
const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8');

test.describe('explore, on a site with four faults', () => {
  const shared = sharedSetUp(async ({ site, folder }) => {
    const partner = await site({ '': 'Partner' });
    const app = await site(shop(false, partner.url));
    const cwd = folder();
    return {
      app,
      partner,
      cwd,
      mended: await site(shop(true)),
      ...(await explore(app, cwd)),
      asked: [...app.requests],
    };
  });

  test('it tells each cause once, and names the control', () => {
    expect(shared.findings.map(({ kind, message }) => `${kind} ${message}`).sort()).toEqual([
      expect.stringMatching(/^broken-link "Terms" leads to "terms"/),
      expect.stringMatching(/^dead-control .*"Export"/),
      expect.stringMatching(/^failed-request .*"NOK" in "Currency".*\/rate\/NOK/),
      expect.stringMatching(/^uncaught-error .*"Help".*showHelp/),
    ]);
    expect(shared.code).toBe(1);
  });

  test('each proof is short, fails now, and passes once the site is mended', async () => {
    const { app, mended, cwd, findings } = shared;
    const proofs = findings.map(({ journey }) => journey);
    expect(proofs.map((path) => parse(read(cwd, path)).steps.length).sort()).toEqual([2, 2, 2, 3]);
    const run = ({ url }) =>
      runCli(['test', '--url', url, '--output', 'out', '--timeout', '1000', ...proofs], { cwd });
    expect((await run(app)).output.match(/^FAIL/gm)).toHaveLength(4);
    expect((await run(mended)).code).toBe(0);
  });

  test('it writes nothing, does not sign out, and stays on the origin', () => {
    const { asked, partner, notTried } = shared;
    expect([...asked.filter((request) => /^POST|logout/.test(request)), ...partner.requests]).toEqual([]);
    for (const line of ['join: POST /members may write', 'signs out', 'leaves the app'])
      expect(notTried.join('\n')).toContain(line);
  });

  test('its drafts pass, and pin what a form would send', async () => {
    const { app, cwd, drafts } = shared;
    expect(drafts.map((path) => read(cwd, path)).join('')).toMatch(
      /calls: \{ url: \/members, payload: \{ code: [A-Z]{2}-\d{3} /,
    );
    expect((await runCli(['test', '--url', app.url, '--output', 'out'], { cwd })).code).toBe(0);
  });

  test('its report has the findings with their filmstrips, and a map of the pages', async ({ tab }) => {
    await tab.goto(pathToFileURL(join(shared.cwd, '.lowdefy/journeys/index.html')).href);
    await expect(tab).toHaveTitle(/^4 findings and \d drafts?/);
    await expect(tab.locator('.journey[open] .frame.failed img')).toHaveJSProperty('naturalWidth', 1280);
    await tab.locator('.tile', { hasText: 'join' }).click();
    await expect(tab.locator('.journey.failed:visible .name')).toContainText(['Help']);
  });
});

test("explore does the same for the same seed, and never writes over a user's file", async ({
  site,
  folder,
}) => {
  const { join: page, members } = shop(true);
  const app = await site({ join: page.replace(/<footer.*/, ''), members });
  const cwd = folder();
  const args = ['join', '--allow-writes', '--seed', '7', '--reporter', 'list'];
  const { code, drafts } = await explore(app, cwd, ...args);
  const sent = drafts.find((path) => read(cwd, path).includes('Welcome aboard'));
  const mine = drafts.find((path) => path !== sent);
  const [text, edited] = [read(cwd, sent), `${read(cwd, mine)}# mine\n`];
  writeFileSync(join(cwd, mine), edited);
  rmSync(join(cwd, sent));
  expect((await explore(app, cwd, ...args)).drafts).toEqual(drafts.filter((path) => path !== mine));
  expect([code, read(cwd, sent), read(cwd, mine)]).toEqual([0, text, edited]);
});

test('explore takes a refusal for no fault, and drafts nothing that the suite has', async ({
  site,
  folder,
}) => {
  const app = await site({ join: shop(true).join.replace(/<footer.*/, ''), members: answer(409) });
  const steps = [{ click: { text: 'Help' } }, { expect: { visible: { text: 'Some help' } } }];
  const cwd = folder({ 'tests/journeys/a.json': JSON.stringify({ name: 'help', pageId: 'join', steps }) });
  const { findings, drafts } = await explore(app, cwd, 'join', '--allow-writes');
  expect([findings, drafts.filter((path) => read(cwd, path).includes('Some help'))]).toEqual([[], []]);
});

test('explore confirms a fault in a row before it deletes rows, and finds a dead Cancel', async ({
  site,
  folder,
}) => {
  const names = ['Ada', 'Bob'];
  const row = (
    name,
  ) => `<tr><td>${name}<td><button onclick="fetch('/archive', { method: 'POST' })">Archive</button>
    <button onclick="box.showModal()">Delete</button>`;
  const app = await site({
    '': (_, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<nav><a href="/">Orders</a></nav><h1>Orders</h1><table>${names.map(row).join('')}</table>
        <dialog id="box"><button>Cancel</button><button onclick="fetch('/drop', { method: 'POST' }).then(() => box.close())">Yes, delete</button></dialog>`),
    archive: answer(500),
    drop: (_, response) => response.end(names.pop()),
  });
  const cwd = folder();
  const { findings, drafts } = await explore(app, cwd, '--allow-writes', '--reporter', 'list');
  expect(findings.map(({ kind }) => kind)).toEqual(['failed-request', 'dead-control']);
  // The link of the same name would also be on an error page.
  expect(read(cwd, drafts[0])).toContain('visible: { role: heading, text: Orders }');
});

test('explore keeps to its budget, and says what it did not reach', async ({ site, folder }) => {
  const slow = (_, response) => setTimeout(() => response.end('{}'), 400);
  const buttons = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'].map(
    (letter) => `<button onclick="fetch('/slow')">Shelf ${letter}</button>`,
  );
  const { notReached } = await explore(await site({ '': buttons.join(''), slow }), folder(), '--budget', '6');
  expect(notReached.join('\n')).toContain('"Shelf Z"');
});

test('explore does not pass an app that it could not open', async ({ site, folder }) => {
  const { url } = await site({ '': 'Home' });
  expect(await runCli(['explore', 'nowhere', '--url', url], { cwd: folder() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('nowhere'),
  });
});
