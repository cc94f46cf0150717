import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { asSaved } from '../../dist/harden/fix/as-saved.js';
import { expect, test } from '../support/doors.js';
import { FILE, greeter, harden, IDLE, mutantIn, read, send } from '../support/harden.js';
import { sharedSetUp } from '../support/shared-set-up.js';

/** A list of notes that the server keeps. A new note is shown at once, whatever becomes of it. */
function notes() {
  const kept = ['Water the ferns'];
  return {
    notes: `<h1>Notes</h1><ul id="list"></ul><label>Note <input id="note"></label><button onclick="add()">Add</button>
      <script>
        const show = (text) => list.append(Object.assign(document.createElement('li'), { textContent: text }));
        fetch('/api/notes').then((answer) => answer.json()).then((all) => all.forEach(show));
        const add = () => fetch('/api/notes', { method: 'POST', body: JSON.stringify({ text: note.value }) })
          .then(({ ok }) => show(ok ? note.value : 'It was not saved'));
      </script>`,
    async 'api/notes'(request, response) {
      if (request.method === 'GET') return send(response, kept);
      kept.push((await json(request)).text);
      send(response, {});
    },
  };
}

const ADDING = `- fill: { label: Note, value: { _unique: "Buy {}" } }\n- click: { text: Add }\n`;
const WEAK = 'name: adding\npageId: notes\nsteps:\n  - _ref: _shared/add.yaml\n';

test.describe('harden, on an app that is not Lowdefy', () => {
  const shared = sharedSetUp(async ({ site, folder }) => {
    test.setTimeout(180_000);
    const [app, cwd] = [
      await site(notes()),
      folder({ [FILE]: WEAK, 'tests/journeys/_shared/add.yaml': ADDING }),
    ];
    const weak = await harden(app, cwd);
    await harden(app, cwd, '--fix');
    return { cwd, weak, mended: read(cwd, FILE), again: await harden(app, cwd, '--fix') };
  });

  for (const [words, location] of [
    ['`POST /api/notes` fails', 'tests/journeys/_shared/add.yaml:2'],
    ['`POST /api/notes` never reaches the server', 'tests/journeys/_shared/add.yaml:2'],
    ['`GET /api/notes` comes back empty', `${FILE}:2`],
  ])
    test(`"${words}" survives a weak journey, and is killed after --fix`, () => {
      expect(mutantIn(shared.weak, words)).toMatchObject({ location, status: 'survived' });
      expect(mutantIn(shared.again, words).status).toBe('killed');
    });

  test('--fix looks again after a reload, keeps _unique, and leaves shared steps alone', () => {
    const { cwd, mended } = shared;
    expect(mended).toMatch(/- reload: true\n {2}- expect: .*_unique: "Buy \{\}"/);
    expect(read(cwd, 'tests/journeys/_shared/add.yaml')).toBe(ADDING);
    expect(read(cwd, FILE)).toBe(mended);
  });
});

test('--fix pins no weekday or countdown, and places follow the lines that it adds', async ({
  site,
  folder,
}) => {
  const routes = greeter(() => ['Your parcel comes on Friday, in 3 days']);
  const cwd = folder({ [FILE]: `${IDLE}- name: later\n  pageId: second\n  steps: [{ screenshot: page }]\n` });
  const second = `<script>fetch('/api/other')</script>`;
  const result = await harden(await site({ ...routes, second, 'api/other': '{}' }), cwd, '--fix');
  const lines = read(cwd, FILE).split('\n');
  expect(lines[4]).toBe('    - expect: { visible: { containing: Your parcel comes on } }');
  expect(mutantIn(result, '/api/other').location).toBe(`${FILE}:${lines.indexOf('  pageId: second') + 1}`);
});

test('a read-only file is not written', async ({ site, folder }) => {
  const cwd = folder({ [FILE]: IDLE });
  chmodSync(join(cwd, FILE), 0o444);
  const { fixes, score } = await harden(await site(greeter()), cwd, '--fix');
  expect({ fixes, score }).toMatchObject({ fixes: [{ unwritten: 'it is read-only' }], score: 0 });
  expect(read(cwd, FILE)).toBe(IDLE);
});

test('a second --fix of one file does not write its new journey again', async ({ site, folder }) => {
  // Another file uses this one, so its new journey goes to a file that is not selected.
  const files = {
    [FILE]: 'name: idle\npageId: home\nsteps:\n  - screenshot: page\n',
    'tests/journeys/others.yaml': '- _ref: notes.yaml\n',
  };
  const [app, cwd] = [await site(greeter()), folder(files)];
  expect(await harden(app, cwd, FILE, '--fix')).toMatchObject({
    fixes: [{ file: 'tests/journeys/hardened.yaml' }],
  });
  expect(await harden(app, cwd, FILE, '--fix')).toMatchObject({ fixes: [], score: 1 });
  expect(read(cwd, FILE)).toBe(files[FILE]);
});

test("a variable's value is saved as _env, but for an id that the file spells out", ({ folder }) => {
  const path = join(folder({ 'a.yaml': '- click: admin' }), 'a.yaml');
  const file = {
    path,
    variables: new Map([
      ['admin', 'LOGIN'],
      ['invite/x7', 'INVITE'],
    ]),
  };
  expect(
    asSaved({ pageId: 'invite/x7', steps: [{ fill: { blockId: 'admin', value: 'admin' } }] }, file),
  ).toEqual({
    pageId: { _env: 'INVITE' },
    steps: [{ fill: { blockId: 'admin', value: { _env: 'LOGIN' } } }],
  });
});

test('a check goes into a table of cases only when it holds in every row', async ({ site, folder }) => {
  const routes = {
    ...greeter(),
    'api/words': ({ headers }, response) =>
      send(response, [`Hello ${new URL(headers.referer).searchParams.get('who')}`]),
  };
  const table = `name: greeting
pageId: home
urlQuery: { who: { _case: name } }
cases: [{ name: Ada }, { name: Grace }]
steps:
  - screenshot: page
`;
  const [app, cwd] = [await site(routes), folder({ [FILE]: table })];
  expect((await harden(app, cwd, '--fix')).score).toBe(1);
  const [first, added] = read(cwd, FILE).split('---\n');
  expect(first).not.toContain('Hello');
  expect(added).toMatch(/who: Ada.*text: Hello Ada/s);
});
