import { validateJourney } from '../../dist/index.js';
import { Engine } from '../../dist/project/engine.js';
import { selectInProject } from '../../dist/suite/select.js';
import { validateFiles } from '../../dist/suite/validate.js';
import { runCli } from '../support/cli.js';
import { expect, test } from '../support/fixtures.js';
import { appWith } from '../support/mongo.js';

const APP = appWith({
  loans_db: {},
  same_db: {},
  any_db: { collection: { _payload: 'name' }, databaseName: 'other' },
  log_a: { collection: 'log', databaseName: 'a' },
  log_b: { collection: 'log', databaseName: 'b' },
});
const USERS = 'users: { keeper: { roles: [keeper] }, member: {} }';
const journey = (keys = 'data: shed', step = 'expect: { title: { equals: a } }') =>
  `name: j\npageId: page\n${keys}\nsteps:\n  - ${step}\n`;
const filesOf = (set, text = journey(), app = APP) => ({
  'lowdefy.yaml': app,
  'tests/data/shed.yaml': set,
  'tests/journeys/j.yaml': text,
});

function load(cwd) {
  const project = new Engine({ configDirectory: cwd }).project();
  const { files } = selectInProject(project, { paths: [] }, cwd);
  const errors = validateFiles(files, project.appIndex()).filter(({ level }) => level === 'error');
  return {
    files,
    said: errors.map(({ at, message }) => `${at.file}:${at.line}:${at.column}: ${message}`).join('\n'),
  };
}

const loans = (document) => `fixtures:\n  loans_db:\n    - ${document}`;
for (const [set, said] of [
  ['fixture: {}', '1:1: Unknown key "fixture". Nearest: fixtures.'],
  ['generate: {}', '1:1: "generate" is refused'],
  ['fixtures: { loan_db: [] }', '1:13: The app has no connection "loan_db". Nearest: loans_db'],
  ['indexes: { any_db: [] }', '1:12: The connection "any_db" has no literal "collection"'],
  ['fixtures: { loans_db: { a: 1 } }', '1:23: "loans_db" must be a list'],
  [loans('{ due: { "~d": "2031-02-30" } }'), '3:22: "2031-02-30" is not a date.'],
  [loans('{ due: { "~d": "2031-02-03T10:00" } }'), '3:22: "2031-02-03T10:00" is not a date.'],
  [loans('{ by: { _oid: abc } }'), '3:21: "abc" is not an ObjectId'],
  [
    loans('{ by: { _oid: 000000000000000000000001 } }'),
    '3:21: An "_oid" that YAML reads as a number needs quotes.',
  ],
  [loans('{ _ref: other.yaml }'), '3:9: A data set is plain YAML'],
  [
    `${loans('{ _id: 1 }')}\n  same_db: [{ _id: 1 }]`,
    '4:20: The _id 1 is repeated: it is already on line 3.',
  ],
  ['indexes: { loans_db: [{ key: { a: 1 }, uniqe: true }] }', '1:40: Unknown key "uniqe"'],
  ['indexes: { loans_db: [{ key: { a: up } }] }', '1:35: An index key is 1, -1'],
  ['users: { keeper: { roles: keeper } }', '1:20: "roles" must be a list'],
])
  test(`a data set is refused: ${said}`, ({ folder }) => {
    expect(load(folder(filesOf(set))).said).toContain(`tests/data/shed.yaml:${said}`);
  });

const db = (keys) => `expect: { db: { match: {}, count: 0, ${keys} } }`;
for (const [text, said, app] of [
  [journey('data: shde'), '3:7: There is no data set "shde" in tests/data. Nearest: shed.'],
  [journey('data: ../shed'), '3:7: "../shed" is not the name of a data set.'],
  [
    journey('data: shed\nuser: [member, keper]'),
    '4:16: The data set "shed" has no user "keper". Nearest: keeper.',
  ],
  [journey('data: shed\nuser: [member, member]'), '4:16: The user "member" is listed twice.'],
  [journey('data: shed\nuser: [none]'), '4:8: A list of users holds only names'],
  [journey('data: shed', 'as: keper'), '5:9: The data set "shed" has no user "keper". Nearest: keeper.'],
  [
    journey('data: shed', 'request: { pageId: page, requestId: read, as: keper }'),
    '5:51: The data set "shed" has no user "keper". Nearest: keeper.',
  ],
  [journey('strict: true', db('collection: loans')), '5:19: "db" reads the database of a data set'],
  [
    journey('data: shed', db('collection: laons')),
    '5:54: The app has no collection "laons". Nearest: loans.',
    appWith({ loans_db: {} }),
  ],
  [
    journey('data: shed', db('collection: loans_db')),
    '5:54: The app has no collection "loans_db". That is the id',
    appWith({ loans_db: {} }),
  ],
  [journey('data: shed', db('collection: log')), '5:54: "log" may be in several databases.'],
  [
    journey('data: shed', db('collection: log, connectionId: log_c')),
    '5:73: The app has no connection "log_c". Nearest: log_a',
  ],
])
  test(`a journey is refused: ${said}`, ({ folder }) => {
    expect(load(folder(filesOf(USERS, text, app))).said).toContain(`tests/journeys/j.yaml:${said}`);
  });

test('a list of users is one run each, within each case', ({ folder }) => {
  const text = journey('data: shed\nuser: [keeper, member]\ncases: [{ name: a }]');
  const { files, said } = load(folder(filesOf(USERS, text)));
  expect(said).toBe('');
  expect(files[0].journeys.map(({ journey }) => [journey.name, journey.user])).toEqual([
    ['j [a] [keeper]', 'keeper'],
    ['j [a] [member]', 'member'],
  ]);
});

test('expect.db needs one of count and equals, and runs no code', () => {
  const told = (db) => validateJourney({ pageId: 'a', data: 'a', steps: [{ expect: { db } }] })[0]?.message;
  expect(told({ collection: 'a', match: {} })).toContain('exactly one of');
  expect(told({ collection: 'a', match: { $where: '1' }, count: 1 })).toContain('"$where" is refused');
});

test('test refuses a malformed set before it starts anything', async ({ folder }) => {
  const args = ['test', '--dev-command', 'exit 7', '--mongod', '/no/mongod', '--browser', '/no/browser'];
  const { code, output } = await runCli(args, { cwd: folder(filesOf('fixture: {}')) });
  expect(output).toContain('tests/data/shed.yaml:1:1: Unknown key "fixture"');
  expect(code).toBe(1);
});
