import { text } from 'node:stream/consumers';
import { createRunner } from '../../dist/index.js';
import { sendMail } from '../support/backend.js';
import { runCli } from '../support/cli.js';
import { freePort } from '../support/example.mjs';
import { test as base, expect, expectPass } from '../support/fixtures.js';

const USER = { _signIn: '_shared/ada.yaml' };
const SIGN_IN = 'tests/journeys/_shared/ada.yaml';
const signInWith = (password) => `pageId: login
steps:
  - fill: { label: Password, value: ${password} }
  - click: { text: Sign in }
  - expect: { url: { contains: /account } }
`;
const sees = (words, pageId = 'account') => ({
  pageId,
  user: USER,
  steps: [{ expect: { visible: { text: words } } }],
});

/** An app with sessions on its server. Its home page is open to all. */
async function startApp(site, more = {}) {
  const app = { sessions: new Set(), attempts: 0 };
  const isSignedIn = (request) => app.sessions.has(request.headers.cookie);
  const html = (response, body) => response.writeHead(200, { 'content-type': 'text/html' }).end(body);
  const redirect = (response, location, headers) => response.writeHead(303, { location, ...headers }).end();
  const admit = (response) => {
    const cookie = `session=${app.attempts}`;
    app.sessions.add(cookie);
    redirect(response, '/account', { 'set-cookie': `${cookie}; HttpOnly` });
  };
  const started = await site({
    login:
      '<form method=post action=/session><label>Password <input type=password name=p></label><button>Sign in</button></form>',
    async session(request, response) {
      app.attempts += 1;
      if ((await text(request)) === 'p=high-tide-42') admit(response);
      else redirect(response, '/login');
    },
    logout(_, response) {
      app.sessions.clear();
      redirect(response, '/login');
    },
    link: (_, response) => admit(response),
    account: (request, response) =>
      isSignedIn(request)
        ? html(response, '<h1>Your account</h1><p>high-tide-42</p>')
        : redirect(response, '/login'),
    home: (request, response) =>
      html(response, isSignedIn(request) ? '<p>Hello Ada</p>' : '<p>Hello stranger</p>'),
    ...more,
  });
  return Object.assign(app, started);
}

const test = base.extend({
  runnerOn: async ({ folder }, use) => {
    const runners = [];
    await use(
      ({ url }, files = { [SIGN_IN]: signInWith('high-tide-42') }) =>
        runners[runners.push(createRunner({ url, configDirectory: folder(files) })) - 1],
    );
    await Promise.all(runners.map((runner) => runner.close()));
  },
});

const suiteOf = (password) => ({
  [SIGN_IN]: signInWith(password),
  'tests/journeys/all.json': JSON.stringify(
    ['a', 'b', 'c', 'd'].map((name) => ({ name, ...sees('Your account') })),
  ),
});

test('a command signs in once, also for journeys that start together', async ({ site, folder }) => {
  const app = await startApp(site);
  const { code, output } = await runCli(['test', '--url', app.url, '--concurrency', '2'], {
    cwd: folder(suiteOf('high-tide-42')),
  });
  expect(code, output).toBe(0);
  expect(app.attempts).toBe(1);
});

test("a sign-in that fails is tried once, and each journey names that file's step", async ({
  site,
  folder,
}) => {
  const app = await startApp(site);
  const { code, output } = await runCli(['test', '--url', app.url], { cwd: folder(suiteOf('low-tide-17')) });
  expect(code).toBe(1);
  expect(output.match(/its step 2, .* failed at tests\/journeys\/_shared\/ada.yaml:5:5/g)).toHaveLength(4);
  expect(output).not.toContain('low-tide-17');
  expect(app.attempts).toBe(1);
});

test('a session that has ended is made anew, also for a page that is open to all', async ({
  site,
  runnerOn,
}) => {
  const app = await startApp(site);
  const runner = runnerOn(app);
  for (const journey of [sees('Your account'), sees('Hello Ada', 'home'), sees('Your account')]) {
    app.sessions.clear();
    expectPass(await runner.run(journey));
  }
  expectPass(await runner.run(sees('Hello Ada', 'home')));
  expect(app.attempts).toBe(3);
});

test('somebody who comes after a sign-out gets a new session', async ({ site, runnerOn }) => {
  const app = await startApp(site);
  const steps = [{ goto: 'logout' }, { as: 'second' }, ...sees('Hello Ada').steps];
  expectPass(await runnerOn(app).run({ pageId: 'home', user: USER, steps }));
  expect(app.attempts).toBe(2);
});

test('a sign-in that checks nothing, and signed nobody in, fails the journey and ends a live one', async ({
  site,
  runnerOn,
}) => {
  const runner = runnerOn(await startApp(site), {
    [SIGN_IN]: signInWith('low-tide-17').replace(/.*expect.*/, ''),
  });
  expect((await runner.run(sees('Hello stranger', 'home'))).failure.message).toContain('left no cookie');
  const live = await runner.open({ pageId: 'home', people: { ada: USER } });
  expect((await live.run([{ as: 'ada' }])).failure.message).toContain('left no cookie');
  await expect(live.run([])).rejects.toThrow('has ended');
});

test('a cookie that has expired is made anew', async ({ site, runnerOn }) => {
  const app = await site({
    login: '<script>document.cookie = "user=Ada; max-age=2"</script>',
    home: '<body><script>document.body.append(document.cookie || "Nobody")</script>',
  });
  const runner = runnerOn(app, {
    [SIGN_IN]: '{ pageId: login, steps: [{ expect: { url: { contains: login } } }] }',
  });
  expectPass(await runner.run({ pageId: 'home', user: USER, steps: [{ wait: 2100 }] }));
  expectPass(await runner.run(sees('user=Ada', 'home')));
});

test('only those who name it get the session, and its password stays masked', async ({ site, runnerOn }) => {
  const runner = runnerOn(await startApp(site));
  const steps = [...sees('Hello stranger').steps, { as: 'ada' }, ...sees('Hello Ada').steps];
  expectPass(await runner.run({ pageId: 'home', user: 'none', people: { ada: USER }, steps }));
  expectPass(await runner.run({ ...sees('Hello stranger', 'home'), user: 'none' }));
  const { failure } = await runner.run({
    pageId: 'account',
    user: USER,
    steps: [{ expect: { text: { css: 'p', equals: 'x' } } }],
  });
  expect(failure.actual).toBe('•••••');
});

test('a sign-in whose session the app does not take fails the journey', async ({ site, runnerOn }) => {
  const app = await startApp(site, {
    admin: (_, response) => response.writeHead(303, { location: '/login' }).end(),
  });
  const { failure } = await runnerOn(app).run({
    pageId: 'admin',
    user: USER,
    steps: [{ expect: { hidden: { text: 'Delete' } } }],
  });
  expect(failure).toMatchObject({ index: -1, message: expect.stringContaining('went to the sign-in page') });
  expect(app.attempts).toBe(1);
});

for (const [where, write, read] of [
  ['local storage', 'localStorage.token = token', 'localStorage.token'],
  ['session storage', 'sessionStorage.token = token', 'sessionStorage.token'],
  [
    'IndexedDB',
    "await done((await store('readwrite')).put(token, 'token'))",
    "await done((await store('readonly')).get('token'))",
  ],
])
  test(`a token in ${where} is kept, and made anew when the page asks for the password again`, async ({
    site,
    runnerOn,
  }) => {
    let [attempts, valid] = [0, ''];
    const page = () => `<main></main><script type=module>
      const done = (request) => new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
      const store = async (mode) => (await done(Object.assign(indexedDB.open('app'), { onupgradeneeded: (e) => e.target.result.createObjectStore('s') }))).transaction('s', mode).objectStore('s');
      const main = document.querySelector('main');
      main.innerHTML = (${read}) === '${valid}' ? '<h1>Your account</h1>' : '<label>Password <input type=password></label><button>Sign in</button>';
      main.onclick = async ({ target }) => {
        if (!target.matches('button')) return;
        const token = await (await fetch('/token', { method: 'POST' })).text();
        ${write};
        location = '/account';
      };</script>`;
    const show = (_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page());
    const token = (_, response) => {
      valid = `token-${++attempts}`;
      response.end(valid);
    };
    const runner = runnerOn(await site({ login: show, account: show, token }));
    expectPass(await runner.run(sees('Your account')));
    const { failure } = await runner.run({
      ...sees('Your account'),
      steps: [...sees('Your account').steps, { back: true }],
    });
    expect(failure.message).toContain('this is the first page of the journey');
    expect(attempts).toBe(1);
    valid = 'another';
    expectPass(await runner.run(sees('Your account')));
    expect(attempts).toBe(2);
  });

test('a sign-in by mail may read the address that the journey reads too', async ({ site, runnerOn }) => {
  const port = await freePort();
  const to = 'ada@example.test';
  const app = await startApp(site, {
    ask: (_, response) =>
      sendMail(port, { to, html: `<a href="${app.url}/link">Enter</a>` }).then(() => response.end('Sent')),
  });
  const runner = runnerOn(app, {
    '.env': `LOWDEFY_DEV_SMTP_PORT=${port}`,
    [SIGN_IN]: JSON.stringify({ pageId: 'ask', steps: [{ email: { to } }, { click: { text: 'Enter' } }] }),
  });
  const journey = {
    pageId: 'account',
    user: USER,
    steps: [...sees('Your account').steps, { expect: { email: { to, count: 0 } } }],
  };
  expectPass(await runner.run(journey));
});

test("on Lowdefy, the session is the app's own, for pages and for requests", async ({
  lowdefy,
  runnerOn,
}) => {
  const steps = [
    { fill: { blockId: 'email', value: 'ada@example.test' } },
    { fill: { blockId: 'password', value: 'high-tide-42' } },
    { click: 'submit' },
  ];
  const runner = runnerOn(await lowdefy(), { [SIGN_IN]: JSON.stringify({ pageId: 'sign_in', steps }) });
  const result = await runner.run({
    pageId: 'account',
    user: USER,
    steps: [{ expect: { text: { blockId: 'profile', contains: 'Ada Okafor' } } }],
  });
  expectPass(result);
  expect(result.warnings).toBeUndefined();
  expectPass(
    await runner.run({
      user: 'none',
      steps: [{ request: { pageId: 'admin/team', requestId: 'get_team', as: USER } }],
    }),
  );
});

test('a _signIn that cannot be used is refused, with its place', async ({ folder }) => {
  const journey = (name, user) =>
    `- { name: ${name}, pageId: a, user: ${JSON.stringify(user)}, steps: [{ expect: { visible: a } }] }\n`;
  const cwd = folder({
    'tests/journeys/_shared/steps.yaml': '- click: a',
    'tests/journeys/_shared/loop.yaml': journey('loop', { _signIn: '_shared/loop.yaml' }),
    'tests/journeys/all.yaml':
      journey('a', { _signIn: 'missing.yaml' }) +
      journey('b', { _signIn: '_shared/steps.yaml' }) +
      journey('c', { _signIn: '_shared/loop.yaml' }) +
      journey('d', { _signIn: '_shared/loop.yaml', roles: [] }) +
      journey('e', { _signIn: '../outside.yaml' }),
  });
  const { code, output } = await runCli(['validate'], { cwd });
  expect(code).toBe(1);
  expect(output).toMatch(/all.yaml:1:.*There is no file "missing.yaml"/);
  expect(output).toMatch(/all.yaml:2:.*takes a file with one whole journey/);
  expect(output).toMatch(/all.yaml:3:.*cannot have a "_signIn" of its own/);
  expect(output).toMatch(/all.yaml:4:.*"roles" cannot be given/);
  expect(output).toMatch(/all.yaml:5:.*leads outside/);
});
