import { once } from 'node:events';
import { createServer } from 'node:net';
import { createRunner, InvalidInputError } from '../../dist/index.js';
import { Engine } from '../../dist/project/engine.js';
import { backend, sendMail } from '../support/backend.js';
import { writeFiles } from '../support/cli.js';
import { DEV_COMMAND } from '../support/doors.js';
import { freePort } from '../support/example.mjs';
import { test as base, expect, expectPass } from '../support/fixtures.js';

const test = base.extend({
  runnerWith: async ({ folder }, use) => {
    const runners = [];
    await use(
      (options, files) =>
        runners[runners.push(createRunner({ configDirectory: folder(files), ...options })) - 1],
    );
    await Promise.all(runners.map((runner) => runner.close()));
  },
});

const click = (text) => ({ click: { text } });
const TODO = `<label>Task <input></label><label>Code <input type=password></label><ul></ul>
  <button onclick="add()">Add</button><button onclick="document.querySelector('li').remove()">Drop</button>
  <button onclick="nothing()">Break</button><a href="/other?from=list">Other</a>
  <script>
  const [task, code] = document.querySelectorAll('input');
  const state = { rows: [] };
  window.journeyState = () => state;
  async function add() {
    await fetch('/answer', { method: 'POST', body: JSON.stringify({ task: task.value, code: code.value }) });
    document.querySelector('ul').append(Object.assign(document.createElement('li'), { textContent: task.value }));
    state.rows = Array(500).fill(task.value);
  }
  </script>`;

test('on any app, changes tell of calls, texts, state and the address, and hide a password', async ({
  runnerWith,
  site,
}) => {
  const { url } = await site({ ...backend(), page: TODO, other: '<h1>Elsewhere</h1>' });
  const steps = [
    { fill: { label: 'Task', value: 'Mend the net' } },
    { fill: { label: 'Code', value: 'open-sesame' } },
  ];
  const live = await runnerWith({ url }).open({ pageId: 'page', steps });
  expect((await live.run([click('Add')])).changes.map((change) => change.expect)).toEqual([
    { calls: { url: '/answer', payload: { task: 'Mend the net' } } },
    { visible: { text: 'Mend the net' } },
    { state: { path: 'rows.length', equals: 500 } },
  ]);
  expect((await live.run([click('Drop')])).changes).toEqual([
    { expect: { hidden: { containing: 'Mend the net' } } },
  ]);
  expect((await live.run([click('Add')])).changes[0].expect.calls.count).toBe(2);
  expect((await live.run([click('Other')])).changes.map((change) => change.expect)).toEqual([
    { url: { contains: '/other?from=list' } },
    { visible: { text: 'Elsewhere' } },
  ]);
  expect((await live.look()).headings).toEqual(['Elsewhere']);
  await live.close();
  await expect(live.run([])).rejects.toThrow(InvalidInputError);
});

test('an error fails its own call under strict, and no later one', async ({ runnerWith, site }) => {
  const live = await runnerWith({ url: (await site({ page: TODO })).url }).open({
    pageId: 'page',
    strict: true,
    steps: [click('Break')],
  });
  expect(live.result.failure.message).toContain('nothing is not defined');
  const next = await live.run([{ expect: { visible: { text: 'Add' } } }]);
  expectPass(next);
  expect(next.warnings).toBeUndefined();
  expect((await live.run([click('Break')])).failure.index).toBe(0);
});

test('a mock may be hit in a later call, and fails the last if it never is', async ({ runnerWith, site }) => {
  const runner = runnerWith({ url: (await site({ page: TODO })).url });
  const journey = { pageId: 'page', steps: [{ mock: { url: '/answer', response: {} } }] };
  const [hit, unhit] = [await runner.open(journey), await runner.open(journey)];
  expect(hit.result).toMatchObject({ passed: true, warnings: [{ kind: 'doubtful' }] });
  expectPass(await hit.finish([click('Add')]));
  expect((await unhit.finish()).failure.message).toContain('it was never hit');
});

test('the mail port is free between calls, unless a mail may still be on its way', async ({
  runnerWith,
  site,
}) => {
  const port = await freePort();
  const app = await site({
    ...backend(port),
    page: `<button onclick="fetch('/mail', { method: 'POST', body: JSON.stringify({ to: 'a@example.test', subject: 'Now' }) })">Now</button>
      <button onclick="fetch('/answer', { method: 'POST' })">Later</button>`,
  });
  const runner = runnerWith({ url: app.url }, { '.env': `LOWDEFY_DEV_SMTP_PORT=${port}` });
  const live = await runner.open({ pageId: 'page', steps: [click('Now')] });
  const rival = createServer().listen(port, '127.0.0.1');
  await once(rival, 'listening');
  await once(rival.close(), 'close');
  expectPass(await live.run([{ expect: { email: { to: 'a@example.test', count: 1 } } }, click('Later')]));
  await live.look();
  await sendMail(port, { to: 'a@example.test', subject: 'Later' });
  expectPass(await live.run([{ expect: { email: { to: 'a@example.test', subject: 'Later' } } }]));
  // It no longer keeps the address from other journeys.
  expectPass(
    await runner.run({
      pageId: 'page',
      steps: [click('Now'), { expect: { email: { to: 'a@example.test', count: 1 } } }],
    }),
  );
});

test('a notice that was told of still holds in the next call, though it has left', async ({
  runnerWith,
  site,
}) => {
  const page = `<button onclick="p.hidden = false; setTimeout(() => p.remove(), 2000)">Save</button><p id=p role=alert hidden>Saved</p>`;
  const live = await runnerWith({ url: (await site({ page })).url }).open({
    pageId: 'page',
    steps: [click('Save')],
  });
  const { changes } = live.result;
  expect(changes).toEqual([{ expect: { visible: { text: 'Saved' } } }]);
  expectPass(await live.run([{ expect: { hidden: { text: 'Saved' } } }, ...changes]));
  expect((await live.run([click('Save')])).changes).toEqual([]);
  expect((await live.run(changes)).passed).toBe(false);
});

test('one that is closed while its call waits for a turn gives that turn up', async ({
  runnerWith,
  site,
}) => {
  const runner = runnerWith({ url: (await site({ page: 'Page' })).url, concurrency: 1 });
  const live = await runner.open({ pageId: 'page' });
  const ahead = runner.run({ pageId: 'page', steps: [] });
  const waiting = expect(live.run([])).rejects.toThrow('it was closed');
  await Promise.all([live.close(), ahead, waiting]);
  expectPass(await runner.run({ pageId: 'page', steps: [] }));
});

test('an edit to the app ends it, and does not wait for it', async ({ runnerWith, folder }) => {
  const configDirectory = folder({ 'page.yaml': 'first' });
  const runner = runnerWith({ configDirectory, devCommand: DEV_COMMAND });
  const reads = (equals) => [{ expect: { text: { blockId: 'text', equals } } }];
  const live = await runner.open({ pageId: 'page', steps: reads('first') });
  writeFiles(configDirectory, { 'tests/journeys/new.yaml': '' });
  expectPass(await live.run(reads('first')));
  writeFiles(configDirectory, { 'page.yaml': 'second' });
  expectPass(await runner.run({ pageId: 'page', steps: reads('second') }));
  await expect(live.run(reads('first'))).rejects.toThrow(
    /has ended: the app was edited and is rebuilt \(page.yaml\)/,
  );
});

test('a new build of a given app ends it', async ({ runnerWith, site }) => {
  let timestamp = '2030-01-01T00:00:00.000Z';
  const app = await site({
    page: 'Page',
    'lowdefy-docs/build-status': (_, response) =>
      response
        .writeHead(200, { 'content-type': 'application/json' })
        .end(JSON.stringify({ settled: true, build: { status: 'ok', timestamp } })),
  });
  const live = await runnerWith({ url: app.url }).open({ pageId: 'page' });
  expectPass(await live.run([]));
  timestamp = '2030-01-01T00:01:00.000Z';
  await expect(live.run([])).rejects.toThrow('has ended: the app was rebuilt');
});

test('one that is left idle ends, and says so', async ({ site, folder }) => {
  const engine = new Engine({ url: (await site({ page: 'Page' })).url, configDirectory: folder() });
  engine.live.idleMs = 1;
  const { live } = await engine.live.start(
    engine.project(),
    [{ journey: { pageId: 'page', steps: [] } }],
    {},
  );
  await expect.poll(() => live.whyEnded).toBeDefined();
  expect(() => engine.live.find(live.id)).toThrow('has ended: it was idle for 10 minutes');
  await engine.close();
});
