import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/recording.js';

const NO_REPLAY = { args: ['--no-replay'] };
const SAY = '<p id="said"></p><script>const say = (text) => { said.textContent = text }</script>';

test('record: keys, native lists and dialogs, double clicks, drags and uploads', async ({
  site,
  record,
  folder,
}) => {
  const app = await site({
    page: `${SAY}<h1>Desk</h1>
      <form onsubmit="say('Looked for ' + q.value); q.value = ''; return false"><input id="q" aria-label="Find"></form>
      <label>Size <select onchange="say('Now ' + this.value)"><option>Small<option>Large</select></label>
      <button onclick="say(confirm('Sure?') ? 'Wiped' : 'Spared')">Wipe</button>
      <p ondblclick="say('Renaming')">Budget</p>
      <p draggable="true" ondragstart="event.dataTransfer.setData('text', 'a')">Apple</p>
      <p ondragover="return false" ondrop="say('Dropped it')">Basket</p>
      <button onclick="file.click()">Attach</button><input id="file" type="file" hidden onchange="say('Got ' + this.files[0].name)">`,
  });
  const { tab, end, cwd } = await record(app, 'page');
  tab.on('dialog', (dialog) => dialog.dismiss());
  await tab.click('h1');
  await tab.keyboard.press('Tab');
  await tab.keyboard.type('kelp\n');
  for (const key of ['Tab', 'ArrowDown', 'Tab', 'Enter']) await tab.keyboard.press(key);
  await tab.dblclick('text=Budget');
  await tab.dragAndDrop('text=Apple', 'text=Basket');
  const [chooser] = await Promise.all([tab.waitForEvent('filechooser'), tab.click('text=Attach')]);
  await chooser.setFiles(join(folder({ 'list.csv': 'a,b' }), 'list.csv'));
  await tab.getByText('Got list.csv').waitFor();
  const { code, lines } = await end();
  const said = (text) => `expect: { visible: { text: ${text} } }`;
  expect(lines).toEqual([
    ...['fill: { label: Find, value: kelp }', 'press: Enter', said('Looked for kelp')],
    ...['select: { label: Size, value: Large }', said('Now Large')],
    ...['click: { text: Wipe, dialog: dismiss }', said('Spared')],
    ...['click: { containing: Budget, count: 2 }', said('Renaming')],
    ...['drag: { containing: Apple, to: { containing: Basket } }', said('Dropped it')],
    ...['upload: { text: Attach, files: _files/list.csv }', said('Got list.csv')],
  ]);
  expect([code, readFileSync(join(cwd, 'tests/journeys/_files/list.csv'), 'utf8')]).toEqual([0, 'a,b']);
});

test('record: an option that is pressed before its list has faded in is known by what the dropdown then holds', async ({
  site,
  record,
}) => {
  const app = await site({
    page: `<input id="box" role="combobox" aria-label="Country" aria-controls="list" aria-expanded="false" readonly onclick="show(true)">
      <div id="list" role="listbox" hidden style="opacity: 0" onclick="box.value = event.target.textContent; show(false)">
        <div role="option">Iceland</div><div role="option">Japan</div>
      </div>
      <script>const show = (isOpen) => { list.hidden = !isOpen; box.ariaExpanded = isOpen }</script>`,
  });
  const { tab, end } = await record(app, 'page', NO_REPLAY);
  await tab.click('#box');
  await tab.click('text=Japan');
  expect((await end()).actions).toEqual(['select: { label: Country, value: Japan }']);
});

test("record: the browser's own buttons are steps, and where a link leads is a check", async ({
  site,
  record,
}) => {
  const app = await site({
    page: '<h1>First</h1><a href="/next">On</a>',
    next: '<h1>Second</h1>',
    far: '<h1>Third</h1>',
  });
  const { tab, end } = await record(app, 'page');
  await tab.click('text=On');
  await tab.getByText('Second').waitFor();
  await tab.reload();
  await tab.goBack();
  await tab.goto(`${app.url}/far?id=7`);
  const { code, actions, lines } = await end();
  expect(actions).toEqual([
    'click: { text: On }',
    'reload: true',
    'back: true',
    'goto: { pageId: far, urlQuery: { id: "7" } }',
  ]);
  expect([code, lines[1]]).toEqual([0, 'expect: { url: { contains: /next } }']);
});

test('record: the bar checks, undoes and finishes, and the app knows nothing of it', async ({
  site,
  record,
}) => {
  const app = await site({
    page: `${SAY}<style>div { display: none !important }</style><h1>Desk</h1>
      <button onclick="say('Right one')">Right</button><button onclick="say('Wrong one')">Wrong</button>
      <script>let clicks = 0; addEventListener('click', () => clicks++, true)</script>`,
  });
  const { tab, end, pressBar } = await record(app, 'page', NO_REPLAY);
  await tab.click('button:text("Right")');
  await tab.click('button:text("Wrong")');
  await pressBar('Undo');
  await pressBar('Check');
  await tab.click('h1');
  expect(
    await tab.evaluate(
      '[clicks, document.querySelectorAll("div").length, document.body.shadowRoot, document.body.innerText]',
    ),
  ).toEqual([2, 0, null, expect.not.stringContaining('Recording')]);
  expect((await end(() => pressBar('Finish').catch(() => {}))).lines).toEqual([
    'click: { text: Right }',
    'expect: { visible: { text: Right one } }',
    'expect: { visible: { text: Desk } }',
  ]);
});

test.describe('record: what was done is kept', () => {
  const page = `${SAY}<button onclick="fetch('/save', { method: 'POST' }).then(() => say('Done'))">Save</button>`;
  const endings = {
    'the tab is closed': ({ tab }) => tab.close(),
    'the browser is gone': ({ context }) => context.close(),
  };
  for (const [name, ending] of Object.entries(endings))
    test(`when ${name}, and --no-replay repeats no write`, async ({ site, record }) => {
      const app = await site({ page, save: 'ok' });
      const recording = await record(app, 'page', NO_REPLAY);
      await recording.tab.click('text=Save');
      await recording.tab.getByText('Done').waitFor();
      const { code, actions } = await recording.end(() => ending(recording));
      expect([code, actions]).toEqual([0, ['click: { text: Save }']]);
      expect(app.requests.filter((request) => request.startsWith('POST'))).toHaveLength(1);
    });

  test('when the replay fails, which is said', async ({ site, record }) => {
    const routes = { page, save: 'ok' };
    const files = { 'lowdefy-journeys.yaml': 'timeout: 500' };
    const { tab, end } = await record(await site(routes), 'page', { files });
    await tab.click('text=Save');
    routes.page = 'Sold out';
    const { code, actions, output } = await end();
    expect([code, actions]).toEqual([1, ['click: { text: Save }']]);
    expect(output).toMatch(/The replay failed.*\n.*"Save"/);
  });
});
