import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { backend } from '../support/backend.js';
import { expect, test } from '../support/doors.js';
import { freePort } from '../support/example.mjs';
import { descendants } from '../support/processes.js';
import { sharedSetUp } from '../support/shared-set-up.js';

const JSON_TYPE = ['-H', 'content-type: application/json'];
const EMPTY = { pageId: 'page', steps: [] };

async function curl(url, ...args) {
  const { stdout } = await promisify(execFile)('curl', [
    '-s',
    '--noproxy',
    '*',
    '--path-as-is',
    '-w',
    '\n%{http_code}',
    url,
    ...args,
  ]);
  return { status: Number(stdout.slice(-3)), body: stdout.slice(0, -4) };
}

test.describe('serve, called with curl', () => {
  const shared = sharedSetUp(async ({ site, folder, serve }) => {
    const app = await site({ page: 'Hello', 'a/b': 'Deep' });
    const { url } = await serve(['--url', app.url]);
    const docs = `${url}/lowdefy-docs`;
    const post = (body, ...args) => curl(`${docs}/journey`, ...JSON_TYPE, '--data-binary', body, ...args);
    const journey = JSON.stringify(EMPTY);
    const big = `@${join(folder({ big: ' '.repeat(1024 * 1024 + 1) }), 'big')}`;
    return { app, docs, post, journey, big };
  });

  test('200 for a journey that passes', async () => {
    const { post, journey } = shared;
    expect(await post(journey)).toEqual({ status: 200, body: expect.stringContaining('"passed":true') });
  });

  test('200 for a journey that fails', async () => {
    const { post } = shared;
    expect(await post('{"pageId":"page","timeout":1,"steps":[{"click":"no"}]}')).toEqual({
      status: 200,
      body: expect.stringContaining('"passed":false'),
    });
  });

  test('the index lists the routes', async () => {
    const { docs } = shared;
    expect(await curl(docs)).toEqual({
      status: 200,
      body: expect.stringContaining('POST /lowdefy-docs/journey'),
    });
  });

  test('a loopback name is accepted as host and origin', async () => {
    const { docs } = shared;
    for (const host of ['localhost:1', '[::1]:1'])
      expect((await curl(docs, '-H', `host: ${host}`, '-H', `origin: http://${host}`)).status).toBe(200);
  });

  test('a screenshot takes its options from the query', async () => {
    const { app, docs } = shared;
    const picture = await fetch(
      `${docs}/screenshot/a/b?viewportWidth=300&clip={"x":0,"y":0,"width":50,"height":40}&urlQuery={"q":"x"}`,
    );
    expect(Buffer.from(await picture.arrayBuffer()).readUInt32BE(16)).toBe(50);
    expect(app.requests).toContain('GET /a/b?q=x');
  });

  test('400 for a body that is not JSON', async () => {
    const { post } = shared;
    expect(await post('{')).toEqual({
      status: 400,
      body: expect.stringMatching(/^\{"error":"The body is not JSON/),
    });
  });

  test('400 for a journey past a limit', async () => {
    const { post } = shared;
    const deep = `{"pageId":"a","steps":[],"urlQuery":{"a":${'['.repeat(9000)}${']'.repeat(9000)}}}`;
    const many = (length, step) =>
      JSON.stringify({ pageId: 'a', steps: Array.from({ length }, (_, index) => step(index)) });
    for (const [body, said] of [
      [deep, 'nested more than 64'],
      [many(1001, () => ({ back: true })), 'at most 1000'],
      [many(20, (index) => ({ as: `p${index}` })), 'at most 20 people'],
    ]) {
      expect(await post(body)).toEqual({ status: 400, body: expect.stringContaining(said) });
    }
  });

  test('400 for a page id that leaves the app', async () => {
    const { docs } = shared;
    expect((await curl(`${docs}/screenshot/../x`)).status).toBe(400);
  });

  test('400 for a body that is not sent as JSON', async () => {
    const { docs, journey } = shared;
    expect((await curl(`${docs}/journey`, '-d', journey)).status).toBe(400);
  });

  test('403 on every route for another host or origin', async () => {
    const { docs } = shared;
    for (const route of ['', '/journey', '/mcp', '/screenshot/page', '/none']) {
      for (const header of [
        'host: other.test',
        'host: localhost.other.test',
        'origin: http://other.test',
        'origin: null',
        'sec-fetch-site: cross-site',
      ]) {
        expect((await curl(docs + route, '-H', header)).status, `${route} ${header}`).toBe(403);
      }
    }
  });

  test('413 for a body over 1 MiB', async () => {
    const { docs, post, big } = shared;
    expect((await post(big)).status).toBe(413);
    expect((await post(big, '-H', 'transfer-encoding: chunked')).status).toBe(413);
    expect((await curl(`${docs}/mcp`, ...JSON_TYPE, '--data-binary', big)).status).toBe(413);
  });
});

test('502 when the app cannot be reached any more', async ({ serve, site }) => {
  const app = await site({ page: 'Hello' });
  const { post } = await serve(['--url', app.url]);
  expect((await post(EMPTY)).status).toBe(200);
  app.stop();
  expect(await post(EMPTY)).toEqual({ status: 502, error: expect.stringContaining('could not be reached') });
});

test('a browser that dies costs only the call that it was running', async ({ serve, site }) => {
  // The interval keeps the step from failing early.
  const app = await site({ page: 'Hello<script>setInterval(() => {}, 500)</script>' });
  const { cli, post } = await serve(['--url', app.url]);
  const doomed = post({ pageId: 'page', timeout: 60000, steps: [{ click: 'never' }] });
  await expect.poll(() => app.requests).toContain('GET /page');
  process.kill(
    descendants(cli.child.pid).findLast(
      ({ command }) => /--remote-debugging-pipe/.test(command) && !/--type=/.test(command),
    ).pid,
    'SIGKILL',
  );
  expect(await doomed).toEqual({ status: 502, error: expect.stringContaining('The browser closed') });
  expect(await post(EMPTY)).toMatchObject({ status: 200, passed: true });
});

test('a full queue refuses calls until its callers leave', async ({ serve, site }) => {
  const app = await site({ page: 'Hello' });
  const { post } = await serve(['--url', app.url, '--concurrency', '1']);
  const drop = new AbortController();
  const calls = Array.from({ length: 102 }, () =>
    post({ pageId: 'page', steps: [{ wait: { ms: 60000 } }] }, drop.signal),
  );
  expect(await Promise.race(calls)).toEqual({
    status: 502,
    error: expect.stringContaining('100 calls are already waiting'),
  });
  drop.abort();
  await Promise.allSettled(calls);
  await expect.poll(async () => (await post(EMPTY)).status).toBe(200);
});

test('callers at the same time share no cookies, storage or mail', async ({ serve, site }) => {
  const port = await freePort();
  const page = `<div id="bl-code"><input></div><script>
    const me = location.search.slice(4), before = document.cookie.match(/mine=\\w+/) ?? localStorage.mine ?? null;
    document.cookie = 'mine=' + me; localStorage.mine = me;
    fetch('/mail', { method: 'POST', body: JSON.stringify({ to: me.at(-1) + '@example.test', text: me }) });
    window.journeyState = () => ({ before, code: document.querySelector('input').value })</script>`;
  const { post } = await serve(['--url', (await site({ page, ...backend(port) })).url], {
    env: { LOWDEFY_DEV_SMTP_PORT: `${port}` },
  });
  const callers = ['1a', '2a', '3b', '4b', '5c', '6a'];
  const steps = (me) => [
    { fill: { blockId: 'code', fromEmail: { to: `${me.at(-1)}@example.test`, match: '\\w+' } } },
  ];
  const results = await Promise.all(
    callers.map((me) => post({ pageId: 'page', urlQuery: { me }, steps: steps(me) })),
  );
  expect(results.map(({ state }) => state)).toEqual(callers.map((code) => ({ before: null, code })));
});
