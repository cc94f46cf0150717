import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createRunner } from '../../dist/index.js';
import { ROOT, runCli, startCli, writeFiles } from '../support/cli.js';
import { DEV_COMMAND } from '../support/doors.js';
import { EXAMPLE_DIRECTORY, startHost } from '../support/example.mjs';
import { APP } from '../support/example-app.js';
import { expectPass } from '../support/fixtures.js';
import { appWith, test as base, expect, MONGOD, skipWithoutMongod } from '../support/mongo.js';
import { descendants, stillRunning } from '../support/processes.js';

const MEMBER = { _oid: '64b7f0c2a1d3e4f5a6b7c8d9' };
const DUE = { '~d': '2031-03-14T00:00:00.000Z' };
const SET = JSON.stringify({
  fixtures: {
    loans_db: [
      {
        _id: 'L-1',
        tool: 'Ladder',
        due: DUE,
        member: MEMBER,
        by: { name: 'Ada', age: 36 },
        parts: [{ sku: 'a', n: 1 }],
      },
      { _id: 'L-2', tool: 'Saw', due: DUE['~d'] },
    ],
  },
  indexes: { loans_db: [{ key: { tool: 1 }, unique: true }] },
  users: { keeper: { id: 'u1' }, member: { id: 'u2' } },
});
const doc = { tool: 'Drill', lender: { _user: 'id' } };
const READ = { id: 'read', type: 'MongoDBFind', connectionId: 'loans_db', properties: { query: {} } };
const LEND = { id: 'lend', type: 'MongoDBInsertOne', connectionId: 'loans_db', properties: { doc } };
const button = (id, ...first) => ({
  id,
  type: 'Button',
  events: { onClick: [...first, { id: 'lend', type: 'Request', params: 'lend' }] },
});
const configOf = (requests) =>
  appWith(
    { loans_db: {}, notes_db: { collection: { _payload: 'name' } } },
    {
      pages: [
        {
          id: 'page',
          type: 'Box',
          requests,
          blocks: [button('lend'), button('later', { id: 'wait', type: 'Wait', params: { ms: 400 } })],
        },
      ],
    },
  );
const FILES = {
  'lowdefy.yaml': configOf([READ, LEND]),
  'tests/data/shed.yaml': SET,
  'tests/data/no.ids.yaml': 'fixtures: { loans_db: [{ tool: Saw }, { tool: Axe }] }',
};
const WRITE_ONLY = { ...FILES, 'lowdefy.yaml': configOf([LEND]) };
const COUNT = `const client = new (require(process.argv[1]).MongoClient)(process.env.LOWDEFY_SECRET_MONGODB_URI);
  client.db().collection("loans").countDocuments().then(console.log).finally(() => client.close())`;
const settingsOf = (dataUrl) => ({
  'lowdefy-journeys.yaml': JSON.stringify({
    dataUrl,
    tasks: {
      count: `node -e '${COUNT}' "${join(ROOT, 'node_modules/mongodb')}"`,
      age: 'echo 36',
      member: `test "$LOWDEFY_SECRET_MONGODB_URI" = '${dataUrl}' && echo ${MEMBER._oid}`,
    },
  }),
});
const START = `npm --prefix "${EXAMPLE_DIRECTORY}" start -- --app "$PWD"`;

const db = (match, more) => ({ expect: { db: { collection: 'loans', match, ...more } } });
const journey = (steps, more) => ({ pageId: 'page', data: 'shed', steps, ...more });
const LENDS = journey([{ click: 'lend' }, db({}, { count: 3 })]);

const send = (requestId, as) => ({ request: { pageId: 'page', requestId, as } });
/** With no page to load, which is most of a run's cost. */
const direct = (steps, more) => ({ data: 'shed', steps: [send('read'), ...steps], ...more });

const test = base.extend({
  /** Real Lowdefy on a database of its own, for `--url`, and one runner. */
  hosted: [
    async ({ mongo }, use, { project }) => {
      const database = mongo.database();
      const directory = writeFiles(join(project.outputDir, `data-app-${process.pid}`), FILES);
      const args = ['--import', 'tsx', 'host/main.ts', '--app', directory];
      const host = await startHost(EXAMPLE_DIRECTORY, args, { LOWDEFY_SECRET_MONGODB_URI: database.url });
      const runner = createRunner({ configDirectory: directory, url: host.url });
      const flags = ['--url', host.url, '--data-url', database.url];
      await use({ ...database, directory, flags, run: runner.run, open: runner.open });
      await runner.close();
      await host.stop();
    },
    { scope: 'worker' },
  ],

  /** The same, with its files as they first were. `write` changes what the runner reads; the app stays as it was built. */
  app: async ({ hosted }, use) => {
    const write = (files) => void writeFiles(hosted.directory, files);
    write({ ...FILES, ...settingsOf(hosted.url) });
    await use({ ...hosted, write });
  },
});

skipWithoutMongod();
test.describe.configure({ mode: 'default' });

test('a live journey keeps its data from call to call, until another command loads a set', async ({
  app,
}) => {
  const live = await app.open(direct([send('lend')]));
  expectPass(
    await live.run([send('lend', 'keeper'), { expect: { error: 'duplicate' } }, db({}, { count: 3 })]),
  );
  app.write({
    'tests/journeys/other.json': JSON.stringify({ name: 'other', ...direct([db({}, { count: 2 })]) }),
  });
  const other = await runCli(['test', 'tests/journeys/other.json', ...app.flags], { cwd: app.directory });
  expect(other.code, other.output).toBe(0);
  await expect(live.run([db({}, { count: 3 })])).rejects.toThrow('another journey has loaded a data set');
});

test('expect.db matches dates, ids, operators, and objects and lists in part', async ({ app }) => {
  const result = await app.run(
    direct([
      db({ due: DUE, member: MEMBER }, { count: 1 }),
      db({ by: { name: 'Ada' }, parts: [{ sku: 'a' }] }, { count: 1 }),
      db(
        { $or: [{ 'by.age': { $gt: 30 } }, { tool: 'Saw' }] },
        { equals: [{ due: DUE, member: MEMBER }, { _id: 'L-2' }] },
      ),
      db({ tool: 'Drill' }, { equals: [], connectionId: 'loans_db' }),
    ]),
  );
  expectPass(result);
  expect(result.warnings).toBeUndefined();
});

for (const [title, steps, said] of [
  [
    'with the nearest document',
    [db({ tool: 'Ladder', by: { name: 'Eve' } }, { count: 1 })],
    'Nearest of 2 documents: "L-1". At "by.name": expected "Eve", found "Ada".',
  ],
  [
    'on a field that differs',
    [db({ _id: 'L-2' }, { equals: [{ tool: 'Axe' }] })],
    'At "tool": expected "Axe", found "Saw".',
  ],
  [
    'on a date that is stored as text',
    [db({ _id: 'L-2' }, { equals: [{ due: DUE }] })],
    '(text, not a date)',
  ],
  ['on a write that lands late', [{ click: 'later' }, db({ tool: 'Drill' }, { count: 0 })], 'but found 1'],
  [
    'on a collection that the app never made',
    [db({}, { collection: 'ntoes', count: 0 })],
    'names no collection "ntoes"',
  ],
])
  test(`expect.db fails ${title}`, async ({ app }) => {
    const given = steps.length > 1 ? journey(steps, { timeout: 2000 }) : direct(steps, { timeout: 700 });
    const { failure } = await app.run(given);
    expect(failure?.index).toBe(given.steps.length - 1);
    expect(failure.message).toContain(said);
  });

test('a pass on a misspelt field is doubtful', async ({ app }) => {
  const { warnings } = await app.run(direct([db({ tol: 'Saw' }, { count: 0 })]));
  expect(warnings).toMatchObject([{ kind: 'doubtful', message: expect.stringContaining('Nearest: tool') }]);
});

test('each run starts afresh, with no other collection or index', async ({ app }) => {
  const lends = direct([send('lend'), db({}, { count: 3 })]);
  expectPass(await app.run(lends));
  await app.db.collection('stray').insertOne({});
  await app.db.collection('loans').createIndex({ due: 1 });
  expectPass(await app.run(lends));
  expect(await app.db.collection('stray').countDocuments()).toBe(0);
  expect((await app.db.collection('loans').indexes()).map(({ name }) => name)).toEqual(['_id_', 'tool_1']);
});

test('users are named by user, by a list and by as', async ({ app }) => {
  const lends = (lender) => [send('lend'), db({ tool: 'Drill' }, { equals: [{ lender }] })];
  const { cases } = await app.run(direct(lends('u1'), { user: ['keeper', 'member'], timeout: 1000 }));
  expect(cases).toMatchObject([
    { name: 'keeper', passed: true },
    { name: 'member', passed: false },
  ]);
  expectPass(await app.run(direct([{ as: 'member' }, ...lends('u2')], { user: 'keeper' })));
});

test('a document that breaks a unique index is named by its place', async ({ app }) => {
  const set =
    'fixtures:\n  loans_db:\n    - { a: 1 }\n    - { a: 1 }\nindexes: { loans_db: [{ key: { a: 1 }, unique: true }] }';
  app.write({ 'tests/data/shed.yaml': set });
  await expect(app.run(LENDS)).rejects.toThrow('tests/data/shed.yaml:4:7: MongoDB refused this document');
});

test('a --data-url that the app does not use is found out before any step', async ({ app, mongo }) => {
  await app.db.collection('loans').deleteMany({ tool: 'Drill' });
  app.write(settingsOf(mongo.database().url));
  await expect(app.run(LENDS)).rejects.toThrow("The app does not use the data set's database");
  expect(await app.db.collection('loans').countDocuments({ tool: 'Drill' })).toBe(0);
});

test('where no read can show that, the first write ends the journey', async ({ app, mongo }) => {
  app.write(WRITE_ONLY);
  const mocked = [{ mock: { request: 'lend', response: {} } }, { click: 'lend' }];
  const sound = await app.run(journey([...mocked, send('lend'), db({}, { count: 3 })]));
  expect(sound).toMatchObject({ passed: true });
  expect(sound.warnings).toBeUndefined();

  await app.db.collection('loans').drop();
  app.write(settingsOf(mongo.database().url));
  // The task's use of the database must not be taken for the app's.
  const steps = [{ task: 'count' }, send('lend'), send('lend')];
  await expect(app.run({ data: 'shed', steps })).rejects.toThrow(
    'answered the request "lend" of page "page" without reading or writing it',
  );
  expect(await app.db.collection('loans').countDocuments()).toBe(1);
});

test('fixtures with no _id come before what the app adds', async ({ app }) => {
  const steps = [send('lend'), db({}, { equals: [{ tool: 'Saw' }, { tool: 'Axe' }, { tool: 'Drill' }] })];
  expectPass(await app.run(direct(steps, { data: 'no.ids' })));
  const [{ _id: fixture }, , { _id: added }] = await app.db.collection('loans').find().sort('_id').toArray();
  expect(added.getTimestamp() - fixture.getTimestamp()).toBeGreaterThan(30_000);
});

test("a journey with no page sends a request as a set's user, and finds what it remembered", async ({
  app,
}) => {
  const steps = [
    db({ tool: 'Drill' }, { count: 0 }),
    send('lend', 'member'),
    db({ tool: 'Drill' }, { equals: [{ lender: 'u2' }] }),
    { task: { name: 'member', as: 'id' } },
    db({ member: { _oid: { _remembered: 'id' } } }, { count: 1 }),
    { task: { name: 'age', as: 'age' } },
    db({ by: { age: { _remembered: 'age' } } }, { count: 1 }),
  ];
  expectPass(await app.run({ data: 'shed', steps }));
});

test('an edit to .env ends the journey with no verdict', async ({ app }) => {
  const onStep = () => app.write({ '.env': 'A=1' });
  await expect(app.run(direct([db({}, { count: 9 })]), { onStep })).rejects.toThrow(
    '.env changed during the journey',
  );
});

test('the turn of a killed command passes on, and a lost turn gives no verdict', async ({ app }) => {
  const own = app.db.collection('_lowdefy_journeys');
  expectPass(await app.run(direct([])));
  await own.insertOne({ _id: 'turn', holder: 'killed', renewedAt: new Date(Date.now() - 60_000) });
  const onStep = () => void own.deleteOne({ _id: 'turn' });
  await expect(app.run(direct([db({}, { count: 9 })]), { onStep })).rejects.toThrow('lost its turn');
});

test('--watch runs again after an edit to the data set', async ({ app, folder }) => {
  const counts = JSON.stringify({ name: 'a', timeout: 700, ...direct([db({}, { count: 2 })]) });
  const cwd = folder({ ...FILES, 'tests/journeys/a.json': counts });
  const watching = startCli(['test', '--watch', ...app.flags], { cwd });
  try {
    await expect.poll(() => watching.output).toMatch(/PASS[\s\S]*Watching/);
    writeFiles(cwd, { 'tests/data/shed.yaml': 'fixtures: {}' });
    await expect.poll(() => watching.output).toMatch(/Changed: tests.data.shed.yaml[\s\S]*FAIL/);
  } finally {
    watching.child.kill();
    await watching.done;
  }
});

test('the throw-away server has transactions and change streams', async ({ mongo }) => {
  const { db } = mongo.database();
  const loans = await db.createCollection('loans');
  const changes = loans.watch();
  await changes.tryNext();
  await db.client.withSession((session) =>
    session.withTransaction(() => loans.insertOne({ _id: 1 }, { session })),
  );
  expect(await changes.next()).toMatchObject({ operationType: 'insert' });
  await changes.close();
});

test('a command, HTTP and MCP take turns at one database', async ({ app, folder, serve, mcp }) => {
  const lends = direct([
    { expect: { status: 200 } },
    { expect: { calls: { request: 'read', response: [{ due: DUE, member: MEMBER }, { _id: 'L-2' }] } } },
    { task: { name: 'member', as: 'id' } },
    db({ member: { _oid: { _remembered: 'id' } } }, { count: 1 }),
    { task: { name: 'age', as: 'age' } },
    db({ by: { age: { _remembered: 'age' } } }, { count: 1 }),
    send('lend', 'member'),
    db({}, { count: 3 }),
  ]);
  const journeys = { 'tests/journeys/a.json': JSON.stringify({ name: 'a', ...lends }) };
  const cwd = folder({ ...FILES, ...settingsOf(app.url), ...journeys });
  const [{ post }, { call }] = await Promise.all([serve(app.flags, { cwd }), mcp(app.flags, { cwd })]);
  const [command, ...answers] = await Promise.all([
    runCli(['test', '--repeat', '2', ...app.flags], { cwd }),
    post(lends),
    post(lends),
    call('lowdefy_run_journey', lends),
  ]);
  expect(command.code, command.output).toBe(0);
  for (const answer of answers) expectPass(answer);
});

test("the example's journeys with data pass, and its real database is not touched", async ({
  mongo,
  folder,
}) => {
  const real = mongo.database();
  const flags = [
    '--app-directory',
    APP,
    '--dev-command',
    `npm --prefix "${EXAMPLE_DIRECTORY}" start`,
    '--mongod',
    MONGOD,
  ];
  const args = ['test', 'tests/journeys/claims.yaml', '--strict', '--output', folder(), ...flags];
  const { code, output } = await runCli(args, { env: { LOWDEFY_SECRET_MONGODB_URI: real.url } });
  expect(output).toContain('PASS  a claim is filed [admin]');
  expect(code, output).toBe(0);
  expect(await real.db.listCollections().toArray()).toEqual([]);
});

test('a secret that is also in .env is refused when it wins, or when that cannot be told', async ({
  mongo,
  folder,
}) => {
  const real = mongo.database();
  const env = { '.env': `LOWDEFY_SECRET_MONGODB_URI='${real.url}'\n` };
  const options = { dataUrl: mongo.database().url };
  const doubting = createRunner({
    ...options,
    configDirectory: folder({ ...WRITE_ONLY, ...env, 'page.yaml': '' }),
    devCommand: DEV_COMMAND,
  });
  await expect(doubting.run(LENDS).finally(() => doubting.close())).rejects.toThrow(
    'LOWDEFY_SECRET_MONGODB_URI is also set in .env',
  );
  const configDirectory = folder({ ...FILES, ...env });
  const runner = createRunner({ ...options, configDirectory, devCommand: `set -a; . ./.env; ${START}` });
  await expect(runner.run(LENDS)).rejects.toThrow('look at the dev command and .env');
  expect(await real.db.listCollections().toArray()).toEqual([]);
  // With no data, the same app is started again on its own database.
  expectPass(await runner.run({ steps: [send('lend')] }));
  await runner.close();
  expect(await real.db.collection('loans').countDocuments()).toBe(1);
});

test('the throw-away server is on loopback, and it and its folder go when we are killed', async ({
  folder,
}) => {
  const cwd = folder({ ...FILES, 'tests/journeys/a.json': JSON.stringify({ name: 'a', ...LENDS }) });
  const { child } = startCli(['test', '--mongod', MONGOD, '--dev-command', 'touch started; sleep 60'], {
    cwd,
  });
  await expect.poll(() => existsSync(join(cwd, 'started'))).toBe(true);
  const started = descendants(child.pid);
  const { command } = started.find((each) => each.command.includes('--dbpath'));
  const path = command.split('--dbpath ')[1];
  expect(command).toContain('--bind_ip=127.0.0.1');
  expect(existsSync(path)).toBe(true);
  child.kill('SIGKILL');
  await expect.poll(() => stillRunning(started)).toEqual([]);
  expect(existsSync(path)).toBe(false);
});

test("Playwright Test's workers share one throw-away server, whatever .env says", async ({
  folder,
  mongo,
}) => {
  const cwd = folder({
    ...FILES,
    '.env': `LOWDEFY_SECRET_MONGODB_URI='${mongo.database().url}'`,
    'package.json': '{"type": "module"}',
    'playwright.config.js': `export default { globalSetup: './setup.js', workers: 2, reporter: 'line' }`,
    'setup.js': `import { startJourneys } from 'lowdefy-journeys/playwright'; export default () => startJourneys(${JSON.stringify({ mongod: MONGOD, devCommand: START })});`,
    'journeys.spec.js': `import { defineJourneys } from 'lowdefy-journeys/playwright'; defineJourneys();`,
    'tests/journeys/a.json': JSON.stringify({
      name: 'a',
      ...direct([send('lend'), db({}, { count: 3 })]),
      user: ['keeper', 'member'],
    }),
  });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(ROOT, join(cwd, 'node_modules/lowdefy-journeys'));
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(PW|PLAYWRIGHT|TEST)_/.test(name)),
  );
  const args = [join(ROOT, 'node_modules/@playwright/test/cli.js'), 'test'];
  const output = await new Promise((resolve) =>
    execFile(process.execPath, args, { cwd, env }, (_, out, err) => resolve(out + err)),
  );
  expect(output).toContain('2 passed');
});
