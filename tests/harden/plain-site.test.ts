import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { emptied } from '../../dist/harden/calls/answers.js';
import { asSaved } from '../../dist/harden/fix/as-saved.js';
import { runCli } from '../support/cli.js';
import { expect, test } from '../support/doors.js';
import { harden, mutantIn, read } from '../support/harden.js';
import { sharedSetUp } from '../support/shared-set-up.js';

const FILE = 'tests/journeys/notes.yaml';
const send = (response, value, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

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

/** A page that shows what one call brings. `answer` gets the number of the call, from 1. */
function greeter(answer = () => ['Hello there']) {
  let calls = 0;
  return {
    home: `<p id="said"></p><script>fetch('/api/words').then((r) => r.json()).then((all) => { said.textContent = all.join() })</script>`,
    'api/words': (_, response) => send(response, answer(++calls)),
  };
}
const journey = (name, step = 'expect: { visible: { text: Hello there } }') =>
  `- name: ${name}\n  pageId: home\n  steps:\n    - ${step}\n`;
const IDLE = journey('idle', 'screenshot: page');

test('a journey that fails, flakes or is invalid is named, and kills nothing', async ({ site, folder }) => {
  let visits = 0;
  const coin = (_, response) =>
    response.setHeader('content-type', 'text/html').end(++visits % 2 ? 'Heads' : 'Tails');
  const flaky = '- name: flaky\n  pageId: coin\n  steps:\n    - expect: { visible: { text: Heads } }\n';
  const files = {
    [FILE]:
      IDLE + journey('failing', 'expect: { visible: { text: Bye } }') + flaky + journey('odd', 'clik: a'),
  };
  const { score, leftOut } = await harden(await site({ ...greeter(), coin }), folder(files));
  expect(leftOut.map(({ name, reason }) => `${name}: ${reason.split(' (')[0]}`)).toEqual([
    'odd: it is invalid',
    'failing: it fails with no mutant',
    'flaky: it is flaky',
  ]);
  expect(score).toBe(0);
});

test('failures on data that has been spoilt are no kills', async ({ site, folder }) => {
  // The journey passes its two clean runs, and never again.
  const app = await site(greeter((call) => [call <= 2 ? 'Hello there' : 'Spoilt']));
  const result = await harden(app, folder({ [FILE]: journey('greeting') }));
  expect(result).toMatchObject({
    code: 2,
    score: 0,
    leftOut: [{ reason: expect.stringContaining('begun to fail') }],
  });
  expect(result.mutants.map(({ status }) => status)).toEqual(['unreached', 'unreached']);
});

test("a server's passing error is no kill", async ({ site, folder }) => {
  const routes = greeter();
  let visits = 0;
  const home = (_, response) =>
    ++visits === 3
      ? response.writeHead(503).end('Down')
      : response.setHeader('content-type', 'text/html').end(`<h1>Up</h1>${routes.home}`);
  const cwd = folder({ [FILE]: journey('heading', 'expect: { visible: { text: Up } }') });
  const result = await harden(await site({ ...routes, home }), cwd);
  expect(result.mutants.map(({ status }) => status)).toEqual(['survived', 'survived']);
});

test('a journey that turns flaky on the way puts the score in doubt', async ({ site, folder }) => {
  let visits = 0;
  // It fails on the second mutant and in the clean run that follows, and then passes again.
  const home = (_, response) =>
    response
      .setHeader('content-type', 'text/html')
      .end(`<h1>${[4, 5].includes(++visits) ? 'Down' : 'Up'}</h1>${greeter().home}`);
  const cwd = folder({
    [FILE]: journey('heading', 'expect: { visible: { text: Up } }') + IDLE.replace('home', 'other'),
  });
  const result = await harden(await site({ ...greeter(), home, other: 'Nothing' }), cwd);
  expect(result).toMatchObject({
    code: 2,
    leftOut: [{ name: 'heading', reason: expect.stringContaining('flaky') }],
  });
});

test('a lost write that no page shows is named, though the page never reads the answer', async ({
  site,
  folder,
}) => {
  const app = await site({
    home: `<button onclick="fetch('/api/check-in', { method: 'POST' })">Arrive</button>`,
    'api/check-in': (_, response) => response.setHeader('cache-control', 'no-store').end('Noted'),
  });
  const cwd = folder({ [FILE]: journey('arriving', 'click: { text: Arrive }') });
  const { stdout } = await runCli(['harden', '--url', app.url], { cwd });
  expect(stdout).toMatch(/UNKNOWN .*`POST \/api\/check-in` never reaches the server.*a write was lost/);
});

test('a text that differs from run to run is missed when it is gone, and so is the value of a bar', async ({
  site,
  folder,
}) => {
  const words = ['alpha', 'bravo', 'delta', 'gamma', 'kappa', 'omega', 'sigma', 'theta'];
  const pages = {
    // It holds a word with no digit, and a time that moves on after the two clean runs.
    worded: greeter((call) => [`Your order is confirmed: ${words[call % words.length]}`]),
    timed: greeter((call) => [`Last saved at 9:0${call > 2 ? 1 : 0}`]),
    bar: {
      ...greeter(() => [80]),
      home: `<progress id="bar" max="100" value="0"></progress><script>fetch('/api/words').then((r) => r.json()).then(([at = 0]) => { bar.value = at })</script>`,
    },
  };
  for (const [name, routes] of Object.entries(pages)) {
    const result = await harden(await site(routes), folder({ [FILE]: IDLE }));
    expect(mutantIn(result, 'comes back empty').status, name).toBe('survived');
  }
});

test('a notice from before a mutant is reached is not taken for its doing', async ({ site, folder }) => {
  const home = `<button onclick="document.body.insertAdjacentHTML('beforeend', '<p role=alert>Welcome</p>')">Greet</button>
    <button onclick="fetch('/api/words').then((r) => r.text())">Ask</button>`;
  const cwd = folder({
    [FILE]: `${journey('asking', 'click: { text: Greet }')}    - click: { text: Ask }\n`,
  });
  const result = await harden(await site({ ...greeter(), home }), cwd);
  expect(mutantIn(result, 'comes back empty')).toMatchObject({
    status: 'unreached',
    reason: 'no check could see a change',
  });
});

test('a change is still seen when the data has drifted at an earlier step', async ({ site, folder }) => {
  let visits = 0;
  const home = (_, response) =>
    response.setHeader('content-type', 'text/html').end(`<h1>${++visits > 2 ? 'Evening' : 'Morning'}</h1>
      <button onclick="said.textContent = words">Show</button><p id="said"></p>
      <script>fetch('/api/words').then((r) => r.json()).then((all) => { window.words = all.join() })</script>`);
  const cwd = folder({ [FILE]: journey('showing', 'click: { text: Show }') });
  const result = await harden(await site({ ...greeter(), home }), cwd);
  expect(mutantIn(result, 'comes back empty').status).toBe('survived');
});

test.describe('a timer that is run early makes no kill', () => {
  /** When the words do not come, the page runs `fallback`. */
  const withFallback = (fallback) => `<p id="said">Wait</p><script>
    const show = (text) => { said.textContent = text };
    const ask = (path) => fetch(path).then((r) => r.json()).then(([word]) => show(word.trim()));
    ask('/api/words').catch(() => { ${fallback} });
  </script>`;
  const killersOf = ({ mutants }) => mutants.map(({ killedBy }) => killedBy);

  for (const [place, check] of [
    ['the page', undefined],
    ['the runner', 'expect: { text: { css: "#said", matches: "^Hello" } }'],
  ])
    test(`when it asks the server too soon, in a check made in ${place}`, async ({ site, folder }) => {
      const waits = [];
      let askedAt = 0;
      const routes = {
        ...greeter(),
        home: withFallback(`fetch('/start.txt').then((r) => r.text()); setTimeout(ask, 3000, '/api/spare')`),
        'start.txt'(_, response) {
          askedAt = performance.now();
          response.end();
        },
        'api/spare'(_, response) {
          waits.push(performance.now() - askedAt > 2500 ? 'whole' : 'cut');
          send(response, [waits.at(-1) === 'whole' ? 'Hello there' : 'Too soon']);
        },
      };
      const result = await harden(await site(routes), folder({ [FILE]: journey('greeting', check) }));
      expect(waits).toEqual(['cut', 'whole', 'whole']);
      expect(killersOf(result)).toEqual([undefined, undefined]);
    });

  test('when it reads the clocks', async ({ site, folder }) => {
    const home = withFallback(`const [date, uptime] = [Date.now(), performance.now()];
      setTimeout(() => Math.min(new Date() - date, performance.now() - uptime) > 1900 && show('Hello there'), 2000)`);
    const result = await harden(await site({ ...greeter(), home }), folder({ [FILE]: journey('greeting') }));
    expect(killersOf(result)).toEqual([undefined, undefined]);
  });

  test('when the timer that it sets would overtake an older one', async ({ site, folder }) => {
    const home = withFallback(`let words = 'Too soon';
      setTimeout(() => setTimeout(() => show(words), 600), 2000);
      setTimeout(() => { words = 'Hello there' }, 2300)`);
    const result = await harden(await site({ ...greeter(), home }), folder({ [FILE]: journey('greeting') }));
    expect(killersOf(result)).toEqual([undefined, undefined]);
  });

  test('when the unbroken page too reads a clock that we cannot move', async ({ site, folder }) => {
    const home = `${greeter().home}<h1 id="state"></h1><script>const { now } = Date;
      setTimeout((start) => { if (now() - start > 1900) state.textContent = 'Ready' }, 2000, now())</script>`;
    const cwd = folder({ [FILE]: journey('waiting', 'expect: { visible: { text: Ready } }') });
    const result = await harden(await site({ ...greeter(), home }), cwd);
    expect(result).toMatchObject({ code: 0, mutants: [{ status: 'survived' }, { status: 'survived' }] });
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

test('an empty answer keeps its lists, and a page of no results has no emptier form', () => {
  const emptiedOf = (json) =>
    emptied({ status: 200, body: Buffer.from(JSON.stringify(json)) }, false)?.body.toString();
  expect(emptiedOf({ name: 'Ada', roles: ['admin'] })).toBe('{"name":"Ada","roles":[]}');
  expect(emptiedOf({ name: 'Ada', roles: [] })).toBe('{"roles":[]}');
  expect(emptiedOf({ name: 'Ada' })).toBe('{}');
  expect(emptiedOf({ status: 'ok', total: 0, items: [] })).toBeUndefined();
});

test('the shards have every mutant once', async ({ site, folder }) => {
  const [app, cwd] = [await site(greeter()), folder({ [FILE]: journey('greeting') })];
  const shards = [await harden(app, cwd, '--shard', '1/2'), await harden(app, cwd, '--shard', '2/2')];
  expect(
    shards.flatMap(({ mutants }) => mutants.map(({ kind, status }) => `${kind} ${status}`)).sort(),
  ).toEqual(['empty-call killed', 'fail-call killed']);
});

test('an app that is not on loopback needs --allow-writes', async ({ site, folder }) => {
  const [app, cwd] = [await site(greeter()), folder({ [FILE]: IDLE })];
  // It is our own server, under a name that does not say so.
  const args = ['harden', '--url', app.url.replace('127.0.0.1', '[::ffff:127.0.0.1]')];
  expect(await runCli(args, { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('give --allow-writes'),
  });
  expect(app.requests).toEqual([]);
  const { stdout, stderr } = await runCli([...args, '--allow-writes', '--reporter', 'junit'], { cwd });
  expect(stderr).toContain('--reporter junit is ignored');
  expect(stdout).toContain(
    `No journey notices when the call \`GET /api/words\` comes back empty.\n      ${FILE}:2\n`,
  );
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

test('lowdefy_harden takes one journey, and only writes under --allow-authoring', async ({
  site,
  folder,
  mcp,
}) => {
  const written = IDLE + journey('greeting');
  const [{ url }, cwd] = [await site(greeter()), folder({ [FILE]: written })];
  const input = { filter: 'idle', fix: true };
  const asked = await (await mcp(['--url', url], { cwd })).call('lowdefy_harden', input);
  expect(asked).toMatchObject({
    score: 0,
    fixes: [
      {
        checks: [{ index: 1, step: { expect: { visible: { text: 'Hello there' } } } }],
        kills: ['the call `GET /api/words` comes back empty', 'the call `GET /api/words` fails'],
        unwritten: expect.any(String),
      },
    ],
  });
  expect(read(cwd, FILE)).toBe(written);
  const allowed = await (await mcp(['--url', url, '--allow-authoring'], { cwd })).call(
    'lowdefy_harden',
    input,
  );
  expect(allowed.score).toBe(1);
  expect(read(cwd, FILE)).toBe(
    `${IDLE}    - expect: { visible: { text: Hello there } }\n${journey('greeting')}`,
  );
});

test('bad input is refused before anything runs', async ({ folder }) => {
  expect(await runCli(['harden', '--min-score', '90'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('from 0 to 1'),
  });
  expect(await runCli(['harden'], { cwd: folder() })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No journeys found'),
  });
});
