import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { createRunner } from '../../dist/index.js';
import { ROOT, runCli } from '../support/cli.js';
import { appWith, expect, skipWithoutMongod, test } from '../support/mongo.js';

const SET = 'fixtures: { loans_db: [{ _id: L-1 }] }';
const JOURNEY = { pageId: 'page', data: 'shed', steps: [] };
const filesOf = (app = appWith({ loans_db: {} })) => ({ 'lowdefy.yaml': app, 'tests/data/shed.yaml': SET });

/** With no browser and no app to be had, only a refusal that comes before both can be the answer. */
async function refusalOf(configDirectory, options = {}) {
  const runner = createRunner({ configDirectory, devCommand: 'exit 7', browser: '/no/browser', ...options });
  const error = await runner.run(JOURNEY).catch((thrown) => thrown);
  await runner.close();
  return error.message;
}

const second = (properties, more) => appWith({ loans_db: {}, other: properties }, more);
const LITERAL = 'mongodb://ada:hunter22@db.invalid/real';

for (const [title, app, said] of [
  [
    'a literal address',
    second({ databaseUri: LITERAL }),
    'The connection "other" has a literal "databaseUri" at lowdefy.yaml:1:',
  ],
  [
    'a computed address',
    second({ databaseUri: { _if_none: [{ _secret: 'A' }, LITERAL] } }),
    'computes its "databaseUri"',
  ],
  [
    'a module that cannot be read',
    second({}, { modules: [{ id: 'm', source: 'file:gone' }] }),
    'cannot all be read',
  ],
  ['a system database', second({ databaseName: 'admin' }), "That is MongoDB's own."],
  [
    'an auth adapter with a literal address',
    second({}, { auth: { adapter: { type: 'MongoDBAdapter', properties: { databaseUri: LITERAL } } } }),
    'The auth adapter has a literal',
  ],
  [
    'connections that cannot be read',
    second({}).replace('"connections":[', '"connections":[{"_ref":{"resolver":"a.js"}},'),
    'cannot all be read',
  ],
])
  test(`${title} refuses the journey`, async ({ folder }) => {
    const message = await refusalOf(folder(filesOf(app)));
    expect(message).toContain(said);
    expect(message).not.toContain('hunter22');
  });

for (const [dataUrl, said] of [
  ['mongodb://ada:hunter22@127.0.0.1:1', 'names no database'],
  ['mongodb://127.0.0.1:1/?authSource=shop', 'names no database'],
  ['mongodb://127.0.0.1:1/%61dmin', "MongoDB's own database"],
  ['mongodb://127.0.0.1:1/local', "MongoDB's own database"],
  ['mongodb://ada:hunter22@x@127.0.0.1:1/a', 'is not a MongoDB address'],
])
  test(`--data-url ${dataUrl} is refused`, async ({ folder }) => {
    const message = await refusalOf(folder(filesOf()), { dataUrl });
    expect(message).toContain(said);
    expect(message).not.toContain('hunter22');
  });

test('a databaseName other than that of --data-url is refused', async ({ folder }) => {
  const options = { dataUrl: 'mongodb://127.0.0.1:1/scratch' };
  expect(await refusalOf(folder(filesOf(second({ databaseName: 'real' }))), options)).toContain(
    'has the "databaseName" "real"',
  );
  expect(await refusalOf(folder(filesOf(second({ databaseName: { _user: 'org' } }))), options)).toContain(
    'computes its "databaseName"',
  );
});

test('a pipeline that writes beside the database of --data-url is refused', async ({ folder }) => {
  const properties = { pipeline: [{ $merge: { into: { db: 'real', coll: 'totals' } } }] };
  const requests = [{ id: 'sum', type: 'MongoDBAggregation', connectionId: 'loans_db', properties }];
  const app = second({}, { pages: [{ id: 'page', type: 'Box', requests }] });
  expect(await refusalOf(folder(filesOf(app)), { dataUrl: 'mongodb://127.0.0.1:1/scratch' })).toContain(
    'A pipeline writes to another "db" at lowdefy.yaml:1:',
  );
});

test('--url without --data-url is refused', async ({ folder, site }) => {
  const { url } = await site({});
  expect(await refusalOf(folder(filesOf()), { url })).toContain('name it with --data-url');
});

test('a dev server that we did not start is refused', async ({ folder, site }) => {
  const instance = { pid: process.pid, configDirectory: '.', state: 'ready', url: (await site({})).url };
  const cwd = folder({ ...filesOf(), '.lowdefy/instance.json': JSON.stringify(instance) });
  expect(await refusalOf(cwd)).toContain('A dev server that we did not start');
});

test('with no mongod, the journey does not run and the command fails', async ({ folder }) => {
  const journey = JSON.stringify({ ...JOURNEY, name: 'j', steps: [{ reload: true }] });
  const cwd = folder({ ...filesOf(), 'tests/journeys/j.json': journey });
  const { code, output } = await runCli(['test'], { cwd, env: { PATH: cwd } });
  expect(output).toContain('A data set needs mongod, and there is none on PATH.');
  expect(code).toBe(2);
});

test('with no driver, the journey says what to install', async ({ folder }) => {
  const installed = folder();
  for (const name of ['dist', 'package.json'])
    cpSync(join(ROOT, name), join(installed, name), { recursive: true });
  mkdirSync(join(installed, 'node_modules'));
  for (const name of readdirSync(join(ROOT, 'node_modules')).filter((each) => each !== 'mongodb'))
    symlinkSync(join(ROOT, 'node_modules', name), join(installed, 'node_modules', name));
  const journey = JSON.stringify({ ...JOURNEY, name: 'j', steps: [{ reload: true }] });
  const cwd = folder({ ...filesOf(), 'tests/journeys/j.json': journey });
  const { status, stdout } = spawnSync(process.execPath, [join(installed, 'dist/cli/main.js'), 'test'], {
    cwd,
    encoding: 'utf8',
  });
  expect(stdout).toContain('npm install --save-dev mongodb');
  expect(status).toBe(2);
});

test('a mongod that does not start says so', async ({ folder }) => {
  expect(await refusalOf(folder(filesOf()), { mongod: process.execPath })).toMatch(
    /did not start: it ended with code 9.\n.*bad option/,
  );
});

test.describe('the database of --data-url', () => {
  skipWithoutMongod();
  test.describe.configure({ mode: 'default' });
  const namesIn = async (db) => (await db.listCollections().toArray()).map(({ name }) => name).sort();
  const STARTED = 'The dev command "exit 7"';

  test('is left alone when it holds documents, indexes or views', async ({ folder, mongo }) => {
    for (const fill of [
      (db) => db.collection('kept').insertOne({ a: 1 }),
      (db) => db.collection('kept').createIndex({ a: 1 }),
      (db) => db.createCollection('kept', { viewOn: 'other', pipeline: [] }),
    ]) {
      const { db, url } = mongo.database();
      await fill(db);
      const before = await namesIn(db);
      expect(await refusalOf(folder(filesOf()), { dataUrl: url })).toContain('is not empty');
      expect(await namesIn(db)).toEqual(before);
    }
  });

  test('is left alone when its mark was copied, or restored under the same name', async ({
    folder,
    mongo,
  }) => {
    const cwd = folder(filesOf());
    const [ours, other] = [mongo.database(), mongo.database()];
    expect(await refusalOf(cwd, { dataUrl: ours.url })).toContain(STARTED);
    const mark = await ours.db.collection('_lowdefy_journeys').findOne();
    await ours.db.dropDatabase();
    for (const { db, url } of [ours, other]) {
      await db.collection('_lowdefy_journeys').insertOne(mark);
      await db.collection('loans').insertOne({ _id: 'real' });
      expect(await refusalOf(cwd, { dataUrl: url })).toContain('a mark that was copied or restored');
      expect(await db.collection('loans').find().toArray()).toEqual([{ _id: 'real' }]);
    }
  });

  test('is never named with its password', async ({ folder, mongo }) => {
    const dataUrl = mongo.database().url.replace('//', '//ada:hunter22@');
    const message = await refusalOf(folder(filesOf()), { dataUrl });
    expect(message).toContain('could not be used: Authentication failed');
    expect(message).not.toContain('hunter22');
  });
});
