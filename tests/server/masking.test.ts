import { readFileSync } from 'node:fs';
import { createRunner } from '../../dist/index.js';
import { expect, test } from '../support/doors.js';

const PASSWORD = 'high-tide-42';
const MASK = '•••••';
const PAGE = `<div id="bl-key"><input type="password" oninput="state.key = this.value; history.replaceState(null, '', '?key=' + this.value)"></div>
  <script>const state = {}; journeyState = () => state</script>`;
const FILL = { fill: { blockId: 'key', value: PASSWORD } };
const FAILING = {
  pageId: 'page',
  timeout: 1000,
  steps: [
    FILL,
    { expect: { state: { path: 'key', equals: 'other' } } },
    { fill: { blockId: 'password', value: 'never-typed' } },
    { type: 'nor-keyed' },
    { fill: { role: 'textbox', near: 'Password', value: 'nor-filled' } },
  ],
};

function expectMasked(result) {
  expect(result).toMatchObject({ failure: { index: 1, actual: MASK }, state: { key: MASK } });
  expect(JSON.stringify(result)).not.toMatch(/high-tide|never-typed|nor-keyed|nor-filled/);
}

test('HTTP returns no typed password', async ({ serve, site }) => {
  const { post } = await serve(['--url', (await site({ page: PAGE })).url]);
  expectMasked(await post(FAILING));
});

test('the library gives no typed password, in its result or to onStep', async ({ site, folder }) => {
  const runner = createRunner({ url: (await site({ page: PAGE })).url, configDirectory: folder() });
  const heard = [];
  const result = await runner.run(FAILING, { onStep: (step) => heard.push(step) }).finally(runner.close);
  expectMasked({ ...result, heard });
  expect(heard[0].step.fill.value).toBe(MASK);
});

test('MCP returns no typed password, from a journey or a look', async ({ mcp, site }) => {
  const { call } = await mcp(['--url', (await site({ page: PAGE })).url]);
  expectMasked(await call('lowdefy_run_journey', FAILING));
  const look = { pageId: 'page', steps: [FILL] };
  const answers = [await call('lowdefy_inspect_state', look), await call('lowdefy_page_outline', look)];
  expect(answers).toMatchObject([{ state: { key: MASK } }, { blocks: [{ id: 'key' }] }]);
  expect(JSON.stringify(answers)).not.toContain(PASSWORD);
});

test('a saved journey has the password that was typed', async ({ mcp, site }) => {
  const { call } = await mcp(['--url', (await site({ page: PAGE })).url, '--allow-authoring']);
  const { steps } = await call('lowdefy_run_journey', { pageId: 'page', steps: [FILL] });
  expect(steps[0].step.fill.value).toBe(MASK);
  const { file } = await call('lowdefy_save_journey', { name: 'signs in' });
  expect(readFileSync(file, 'utf8')).toContain(PASSWORD);
});

test('a state path that spells a typed password is still read', async ({ mcp, site }) => {
  const page = `${PAGE}<script>state.is_admin = true</script>`;
  const { call } = await mcp(['--url', (await site({ page })).url]);
  const steps = [{ fill: { blockId: 'key', value: 'admin' } }];
  const { state } = await call('lowdefy_inspect_state', { pageId: 'page', steps, state: ['is_admin'] });
  expect(Object.values(state)).toEqual([true]);
});

test("a password that the app logs is masked in the dev server's logs", async ({ mcp, folder }) => {
  const page = `<div id="bl-key"><input type="password" oninput="fetch('/in?key=' + this.value)"></div>`;
  const cwd = folder({
    'app.mjs': `import { createServer } from 'node:http';
      createServer(({ url }, response) => {
        console.log(url);
        response.writeHead(200, { 'content-type': 'text/html' }).end(${JSON.stringify(page)});
      }).listen(process.env.PORT, '127.0.0.1');`,
  });
  const { call } = await mcp(['--dev-command', 'node app.mjs'], { cwd });
  await call('lowdefy_run_journey', { pageId: 'page', steps: [FILL] });
  expect((await call('lowdefy_dev_logs')).lines).toContain(`/in?key=${MASK}`);
});
