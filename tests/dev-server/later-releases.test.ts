import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { AppServer } from '../../dist/dev-server/app-server.js';
import { claimPort } from '../../dist/dev-server/ports.js';
import { portInCommand, takesFlag } from '../../dist/lowdefy/dev-script.js';
import { ROOT, runCli, writeFiles } from '../support/cli.js';
import { test as base, expect, starts } from '../support/doors.js';

const LOWDEFY_6 = join(ROOT, 'tests/support/lowdefy6.mjs');
const config = (name) => `name: ${name}\ncli: { port: 1 }\npages: [_ref: page.yaml, _ref: unwatched.yaml]`;

const test = base.extend({
  /** `app(script, files)` is a folder whose `lowdefy` is the stand-in. `read(options)` is what a run would see. */
  app: async ({ folder }, use) => {
    const stops = [];
    await use((script = 'lowdefy dev', files = {}) => {
      const cwd = folder({
        'lowdefy.yaml': config('old'),
        'page.yaml': 'one',
        'unwatched.yaml': 'one',
        'package.json': JSON.stringify({ scripts: { dev: script } }),
        'node_modules/.bin/lowdefy': `#!/bin/sh\nexec node "${LOWDEFY_6}" "$@"`,
        ...files,
      });
      chmodSync(join(cwd, 'node_modules/.bin/lowdefy'), 0o755);
      const server = new AppServer(cwd);
      stops.push(() => server.close());
      const read = (options = {}) =>
        server.use(
          { notSources: [], otherUrls: () => [], ...options },
          new AbortController().signal,
          async ({ url }) => `${url} ${(await (await fetch(url)).text()).replace(/<.*?>/g, '')}`,
        );
      const startByHand = async () => {
        const port = await claimPort();
        const child = spawn(process.execPath, [LOWDEFY_6, '--port', String(port)], { cwd });
        stops.push(() => child.kill());
        await once(child.stdout, 'data');
        return `http://127.0.0.1:${port}`;
      };
      return { cwd, server, read, startByHand };
    });
    await Promise.all(stops.map((stop) => stop()));
  },
});

test('a server that answers with its last build is waited for, after each kind of edit', async ({ app }) => {
  const { cwd, read, startByHand } = app();
  const url = await startByHand();
  expect(await read({ url })).toContain('old one');
  writeFiles(cwd, { 'page.yaml': 'two' });
  expect(await read({ url })).toContain('old two');
  writeFiles(cwd, { 'lowdefy.yaml': config('broken') });
  await expect(read({ url })).rejects.toThrow('The config is broken.');
  const { timestamp } = JSON.parse(readFileSync(join(cwd, '.lowdefy/dev/build/buildStatus.json'), 'utf8'));
  writeFiles(cwd, { 'lowdefy.yaml': config('new') });
  // An edit right after a build may get a time from just before it.
  const lagging = new Date(Date.parse(timestamp) - 3);
  utimesSync(join(cwd, 'lowdefy.yaml'), lagging, lagging);
  expect(await read({ url })).toContain('new two');
});

test('an edit that the server never took up is refused', async ({ app, site }) => {
  const secondsAgo = (seconds) => new Date(Date.now() - seconds * 1000);
  const build = { status: 'ok', timestamp: secondsAgo(200).toISOString() };
  const { cwd, read } = app('', { '.lowdefy/dev/build/buildStatus.json': JSON.stringify(build) });
  for (const [file, age] of Object.entries({ 'lowdefy.yaml': 300, 'page.yaml': 300, 'unwatched.yaml': 100 }))
    utimesSync(join(cwd, file), secondsAgo(age), secondsAgo(age));
  const { url } = await site({
    'lowdefy-docs/build-status': (_, response) =>
      response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ build })),
  });
  await expect(read({ url })).rejects.toThrow('has not taken up the edit to unwatched.yaml');
});

test("our own such server stays for a page's edit, and starts again for any other", async ({ app }) => {
  const { cwd, read } = app();
  await read();
  writeFiles(cwd, { 'page.yaml': 'two' });
  expect(await read()).toContain('old two');
  expect(starts(cwd)).toHaveLength(1);
  writeFiles(cwd, { 'lowdefy.yaml': config('new') });
  expect(await read()).toContain('new two');
});

test('the app starts where its sign-in points, and opens no browser', async ({ app }) => {
  const url = `http://127.0.0.1:${await claimPort()}`;
  const { cwd, read } = app('lowdefy dev', { '.env': `NEXTAUTH_URL=${url}` });
  expect(await read()).toBe(`${url} old one`);
  expect(starts(cwd)[0].args).toEqual(['dev', '--no-open']);
});

test('when the pinned port is taken, sign-in moves to another', async ({ app, site }) => {
  const { url } = await site({});
  const { cwd, read } = app('lowdefy dev', { '.env': `NEXTAUTH_URL=${url}` });
  const [served] = (await read()).split(' ');
  expect(served).not.toBe(url);
  expect(starts(cwd)[0].NEXTAUTH_URL).toBe(served);
});

test("a dev script's own port is the one that is waited on", async ({ app }) => {
  const port = await claimPort();
  const { read } = app(`lowdefy dev --port ${port}`);
  await expect(read({ port: port + 1 })).rejects.toThrow(`sets its own port, ${port}`);
  expect(await read()).toBe(`http://localhost:${port} old one`);
});

test("a script's port and flags are read only from the part that starts the app", ({ folder }) => {
  const scripts = {
    equals: 'lowdefy dev --port=3101 --no-open',
    variable: 'PORT=3102 infisical run -- lowdefy dev',
    nested: 'npm run equals',
    beside: 'concurrently "api --port 4000" "lowdefy dev"',
    after: 'api --port 4000 & lowdefy dev',
    other: 'node server.js',
  };
  const cwd = folder({ 'package.json': JSON.stringify({ scripts }) });
  const facts = (name) => [
    portInCommand(cwd, `npm run ${name}`),
    takesFlag(cwd, `npm run ${name}`, '--no-open'),
  ];
  expect(Object.keys(scripts).map(facts)).toEqual([
    [3101, false],
    [3102, true],
    [3101, false],
    [undefined, false],
    [undefined, true],
    [undefined, false],
  ]);
});

test('a server that is still starting, with no url yet, gets no second one beside it', async ({
  app,
  site,
}) => {
  const { cwd, server, read } = app();
  const { url } = await site({ '': 'theirs' });
  const note = (more) =>
    writeFiles(cwd, {
      '.lowdefy/instance.json': JSON.stringify({ pid: process.pid, configDirectory: cwd, ...more }),
    });
  note({ state: 'starting' });
  const reading = read();
  setTimeout(note, 300, { state: 'ready', url });
  expect(await reading).toBe(`${url} theirs`);
  expect(server.status().source).toBe('found');
});

test.describe('on a clock that runs 100 times as fast while the app starts', () => {
  const CLOCK = `import { readFileSync } from 'node:fs';
const now = performance.now.bind(performance);
const readStart = () => { try { return readFileSync('starts.log') && now(); } catch {} };
let start;
performance.now = () => { start ??= readStart(); return now() + (start ? 99 * Math.min(now() - start, 2000) : 0); };`;
  const start = (cwd, env) =>
    runCli(['test', '--dev-command', 'node_modules/.bin/lowdefy dev'], {
      cwd: writeFiles(cwd, {
        'clock.mjs': CLOCK,
        'tests/journeys/a.yaml': 'name: a\npageId: page\nsteps: [expect: { visible: text }]',
      }),
      env: { NODE_OPTIONS: '--import ./clock.mjs', ...env },
    });

  test('a start that goes on printing for over three minutes is waited for', async ({ app }) => {
    expect(await start(app().cwd, { INSTALL_MS: '2200' })).toMatchObject({ code: 0 });
  });

  test('a silent one is given up', async ({ app }) => {
    const { cwd } = app('', { 'node_modules/.bin/lowdefy': '#!/bin/sh\necho > starts.log; exec sleep 60' });
    expect(await start(cwd)).toMatchObject({ code: 2, output: expect.stringContaining('did not serve') });
  });
});
