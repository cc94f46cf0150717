import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createRunner } from '../../dist/index.js';
import { ROOT, runCli, startCli, writeFiles } from '../support/cli.js';
import { EXAMPLE_DIRECTORY, startHost } from '../support/example.mjs';
import { APP } from '../support/example-app.js';
import { expectPass } from '../support/fixtures.js';
import { appWith, expect, MONGOD, skipWithoutMongod, test } from '../support/mongo.js';
import { descendants, stillRunning } from '../support/processes.js';

skipWithoutMongod();
test.describe.configure({ mode: 'default' });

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
const TASKS = { count: `node -e '${COUNT}' "${join(ROOT, 'node_modules/mongodb')}"` };
const START = `npm --prefix "${EXAMPLE_DIRECTORY}" start -- --app "$PWD"`;

const db = (match, more) => ({ expect: { db: { collection: 'loans', match, ...more } } });
const journey = (steps, more) => ({ pageId: 'page', data: 'shed', steps, ...more });
const LENDS = journey([{ click: 'lend' }, db({}, { count: 3 })]);

/** Real Lowdefy on a database of its own, for `--url`. */
const withApp = test.extend({
  app: [
    async ({ mongo }, use, { project }) => {
      const database = mongo.database();
      const directory = writeFiles(join(project.outputDir, `data-app-${process.pid}`), FILES);
      const args = ['--import', 'tsx', 'host/main.ts', '--app', directory];
      const host = await startHost(EXAMPLE_DIRECTORY, args, { LOWDEFY_SECRET_MONGODB_URI: database.url });
      const options = { configDirectory: directory, url: host.url, dataUrl: database.url };
      const runner = createRunner(options);
      await use({
        ...database,
        options,
        run: runner.run,
        flags: ['--url', host.url, '--data-url', database.url],
      });
      await runner.close();
      await host.stop();
    },
    { scope: 'worker' },
  ],
});

async function runWith(options, given) {
  const runner = createRunner(options);
  return runner.run(given).finally(() => runner.close());
}

withApp('expect.db matches dates, ids, operators, and objects and lists in part', async ({ app }) => {
  const result = await app.run(
    journey([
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
  withApp(`expect.db fails ${title}`, async ({ app }) => {
    const { failure } = await app.run(journey(steps, { timeout: steps.length > 1 ? 2000 : 500 }));
    expect(failure?.index).toBe(steps.length - 1);
    expect(failure.message).toContain(said);
  });

withApp('a pass on a misspelt field is doubtful', async ({ app }) => {
  const { warnings } = await app.run(journey([db({ tol: 'Saw' }, { count: 0 })]));
  expect(warnings).toMatchObject([{ kind: 'doubtful', message: expect.stringContaining('Nearest: tool') }]);
});

withApp('each run starts afresh, with no other collection or index', async ({ app }) => {
  expectPass(await app.run(LENDS));
  await app.db.collection('stray').insertOne({});
  await app.db.collection('loans').createIndex({ due: 1 });
  expectPass(await app.run(LENDS));
  expect(await app.db.collection('stray').countDocuments()).toBe(0);
  expect((await app.db.collection('loans').indexes()).map(({ name }) => name)).toEqual(['_id_', 'tool_1']);
});

withApp('users are named by user, by a list and by as', async ({ app }) => {
  const lends = (lender) => [{ click: 'lend' }, db({ tool: 'Drill' }, { equals: [{ lender }] })];
  const { cases } = await app.run(journey(lends('u1'), { user: ['keeper', 'member'], timeout: 2000 }));
  expect(cases).toMatchObject([
    { name: 'keeper', passed: true },
    { name: 'member', passed: false },
  ]);
  expectPass(await app.run(journey([{ as: 'member' }, ...lends('u2')], { user: 'keeper' })));
});

withApp('a document that breaks a unique index is named by its place', async ({ app, folder }) => {
  const set =
    'fixtures:\n  loans_db:\n    - { a: 1 }\n    - { a: 1 }\nindexes: { loans_db: [{ key: { a: 1 }, unique: true }] }';
  const configDirectory = folder({ ...FILES, 'tests/data/shed.yaml': set });
  await expect(runWith({ ...app.options, configDirectory }, LENDS)).rejects.toThrow(
    'tests/data/shed.yaml:4:7: MongoDB refused this document',
  );
});

withApp('a --data-url that the app does not use is found out before any step', async ({ app, mongo }) => {
  await app.db.collection('loans').deleteMany({ tool: 'Drill' });
  const options = { ...app.options, dataUrl: mongo.database().url };
  await expect(runWith(options, LENDS)).rejects.toThrow("The app does not use the data set's database");
  expect(await app.db.collection('loans').countDocuments({ tool: 'Drill' })).toBe(0);
});

withApp('where no read can show that, the first write ends the journey', async ({ app, mongo, folder }) => {
  expectPass(await app.run(journey([])));
  const configDirectory = folder({
    ...WRITE_ONLY,
    'lowdefy-journeys.yaml': JSON.stringify({ tasks: TASKS }),
  });
  const options = { ...app.options, configDirectory };
  const lend = { request: { pageId: 'page', requestId: 'lend' } };
  // The task's use of the database must not be taken for the app's.
  const steps = [{ task: 'count' }, lend, lend];
  await app.db.collection('loans').dropIndexes();
  await expect(
    runWith({ ...options, dataUrl: mongo.database().url }, { data: 'shed', steps }),
  ).rejects.toThrow('answered the request "lend" of page "page" without reading or writing it');
  expect(await app.db.collection('loans').countDocuments({ tool: 'Drill' })).toBe(1);
  const mocked = [{ mock: { request: 'lend', response: {} } }, { click: 'lend' }];
  const sound = await runWith(options, journey([...mocked, lend, db({}, { count: 3 })]));
  expect(sound).toMatchObject({ passed: true });
  expect(sound.warnings).toBeUndefined();
});

withApp('fixtures with no _id come before what the app adds', async ({ app }) => {
  const steps = [
    { click: 'lend' },
    db({}, { equals: [{ tool: 'Saw' }, { tool: 'Axe' }, { tool: 'Drill' }] }),
  ];
  expectPass(await app.run(journey(steps, { data: 'no.ids' })));
  const [{ _id: fixture }, , { _id: added }] = await app.db.collection('loans').find().sort('_id').toArray();
  expect(added.getTimestamp() - fixture.getTimestamp()).toBeGreaterThan(30_000);
});

withApp(
  "a journey with no page sends a request as a set's user, and finds what it remembered",
  async ({ app, folder }) => {
    const tasks = JSON.stringify({
      tasks: { member: `test "$LOWDEFY_SECRET_MONGODB_URI" = '${app.url}' && echo ${MEMBER._oid}` },
    });
    const configDirectory = folder({ ...FILES, 'lowdefy-journeys.yaml': tasks });
    const steps = [
      db({ tool: 'Drill' }, { count: 0 }),
      { request: { pageId: 'page', requestId: 'lend', as: 'member' } },
      db({ tool: 'Drill' }, { equals: [{ lender: 'u2' }] }),
      { task: { name: 'member', as: 'id' } },
      db({ member: { _oid: { _remembered: 'id' } } }, { count: 1 }),
    ];
    expectPass(await runWith({ ...app.options, configDirectory }, { data: 'shed', steps }));
  },
);

withApp('an edit to .env ends the journey with no verdict', async ({ app, folder }) => {
  const configDirectory = folder(FILES);
  const runner = createRunner({ ...app.options, configDirectory });
  const onStep = () => void writeFiles(configDirectory, { '.env': 'A=1' });
  const running = runner.run(journey([db({}, { count: 2 }), db({}, { count: 9 })]), { onStep });
  await expect(running.finally(() => runner.close())).rejects.toThrow('.env changed during the journey');
});

withApp('the turn of a killed command passes on, and a lost turn gives no verdict', async ({ app }) => {
  const own = app.db.collection('_lowdefy_journeys');
  expectPass(await app.run(journey([])));
  await own.insertOne({ _id: 'turn', holder: 'killed', renewedAt: new Date(Date.now() - 60_000) });
  const onStep = () => void own.deleteOne({ _id: 'turn' });
  const steps = [db({}, { count: 2 }), db({}, { count: 9 })];
  await expect(app.run(journey(steps), { onStep })).rejects.toThrow('lost its turn');
});

withApp('--watch runs again after an edit to the data set', async ({ app, folder }) => {
  const counts = JSON.stringify({ name: 'a', timeout: 500, ...journey([db({}, { count: 2 })]) });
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

withApp('a command, HTTP and MCP take turns at one database', async ({ app, folder, serve, mcp }) => {
  const whole = journey([
    { remember: { as: 'page', url: true, match: '(\\w+)$' } },
    { task: { name: 'count', as: 'before' } },
    db({}, { count: { _remembered: 'before' } }),
    { request: { pageId: { _remembered: 'page' }, requestId: 'read', as: 'member' } },
    { expect: { status: 200 } },
    { expect: { calls: { request: 'read', response: [{ due: DUE, member: MEMBER }, { _id: 'L-2' }] } } },
    ...LENDS.steps,
  ]);
  const cwd = folder({
    ...FILES,
    'lowdefy-journeys.yaml': JSON.stringify({ tasks: TASKS }),
    'tests/journeys/a.json': JSON.stringify({ name: 'a', ...whole }),
  });
  const [{ post }, { call }] = await Promise.all([serve(app.flags, { cwd }), mcp(app.flags, { cwd })]);
  const [command, ...answers] = await Promise.all([
    runCli(['test', '--repeat', '2', ...app.flags], { cwd }),
    post(whole),
    post(LENDS),
    call('lowdefy_run_journey', whole),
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
  const configDirectory = folder({ ...FILES, ...env });
  const runner = createRunner({ configDirectory, mongod: MONGOD, devCommand: `set -a; . ./.env; ${START}` });
  await expect(runner.run(LENDS)).rejects.toThrow('look at the dev command and .env');
  writeFiles(configDirectory, WRITE_ONLY);
  await expect(runner.run(LENDS)).rejects.toThrow('LOWDEFY_SECRET_MONGODB_URI is also set in .env');
  expect(await real.db.listCollections().toArray()).toEqual([]);
  // With no data, the same app is started again on its own database.
  expectPass(await runner.run({ pageId: 'page', steps: [{ click: 'lend' }] }));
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
    'tests/journeys/a.json': JSON.stringify({ name: 'a', ...LENDS, user: ['keeper', 'member'] }),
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
