import { json } from 'node:stream/consumers';
import { emptied } from '../../dist/harden/calls/answers.js';
import { runCli } from '../support/cli.js';
import { expect, test } from '../support/doors.js';
import { FILE, greeter, harden, IDLE, journey, mutantIn, send } from '../support/harden.js';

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

for (const [status, runs] of [
  [422, 1],
  [503, 2],
])
  test(`a ${status} that Lowdefy passes on as a 500 takes ${runs} failing runs to kill`, async ({
    site,
    folder,
  }) => {
    let refusals = 0;
    const app = await site({
      ...greeter(),
      home: `<p id="said"></p><script>fetch('/api/words').then((r) => r.text())
        .then((body) => body.startsWith('[') && fetch('/api/request/home/check', { method: 'POST', body }).then((r) => r.json()))
        .then(({ response }) => { said.textContent = response })</script>`,
      async 'api/request/home/check'(request, response) {
        const [word] = await json(request);
        if (word) return send(response, { response: word });
        refusals += 1;
        send(response, { name: 'RequestError', message: `Http response "${status}: No".` }, 500);
      },
    });
    const result = await harden(app, folder({ [FILE]: journey('greeting') }));
    expect(mutantIn(result, '`GET /api/words` comes back empty').status).toBe('killed');
    expect(refusals).toBe(runs);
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

test('a journey that has passed on a mutant does not kill it by failing later', async ({ site, folder }) => {
  let visits = 0;
  // The data drifts, so both mutants are run again. The first of those runs is the sixth visit.
  const home = (_, response) =>
    response.setHeader('content-type', 'text/html').end(`<h1>${++visits > 2 ? 'Evening' : 'Morning'}</h1>
      <p>${visits === 6 ? 'Down' : 'Up'}</p><script>fetch('/api/words').then((r) => r.text())</script>`);
  const cwd = folder({ [FILE]: journey('heading', 'expect: { visible: { text: Up } }') });
  const { mutants } = await harden(await site({ ...greeter(), home }), cwd);
  expect(mutants.map(({ status }) => status)).not.toContain('killed');
  expect(mutants.map(({ reason }) => reason)).toContainEqual(expect.stringContaining('and then failed'));
});

test('an empty answer keeps its lists, and a page of no results has no emptier form', () => {
  const emptiedOf = (json) =>
    emptied({ status: 200, body: Buffer.from(JSON.stringify(json)) }, false)?.body.toString();
  expect(emptiedOf({ name: 'Ada', roles: ['admin'] })).toBe('{"name":"Ada","roles":[]}');
  expect(emptiedOf({ name: 'Ada', roles: [] })).toBe('{"roles":[]}');
  expect(emptiedOf({ name: 'Ada' })).toBe('{}');
  expect(emptiedOf({ status: 'ok', total: 0, items: [] })).toBeUndefined();
});
