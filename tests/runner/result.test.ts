import { readFileSync } from 'node:fs';
import { backend } from '../support/backend.js';
import { expect, expectPass, test } from '../support/fixtures.js';

const size = (png) => [png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)];
const PAGE = `<script>window.journeyState = () => ({ big: 'x'.repeat(20000) })</script>`;

test('a failure ends the journey, and keeps what came before', async ({ run, site }) => {
  const steps = [
    { screenshot: 'start' },
    { expect: { state: { path: 'saved', equals: true } } },
    { screenshot: 'end' },
  ];
  const result = await run(await site({ page: PAGE }), { pageId: 'page', timeout: 50, state: false, steps });
  expect(result).toEqual({
    pageId: 'page',
    passed: false,
    steps: ['ok', 'failed', 'skipped'].map((status, index) => ({
      index,
      step: steps[index],
      status,
      durationMs: expect.any(Number),
    })),
    failure: {
      index: 1,
      step: steps[1],
      expected: true,
      actual: null,
      message: 'Expected state "saved" to equal true but found undefined.',
      screenshot: expect.stringMatching(/failure\.png$/),
    },
    screenshots: [{ name: 'start', data: expect.any(String), mimeType: 'image/png' }],
  });
  expect(size(readFileSync(result.failure.screenshot))).toEqual(['PNG', 1280, 800]);
  expect(size(Buffer.from(result.screenshots[0].data, 'base64'))).toEqual(['PNG', 1280, 800]);
});

test('state: true gives even a large state whole', async ({ run, site }) => {
  expect(
    (await run(await site({ page: PAGE }), { pageId: 'page', state: true, steps: [] })).state.big,
  ).toHaveLength(20000);
});

test('goto fails when the server drops the page', async ({ run, site }) => {
  const app = await site({ page: 'Hello', drop: (request) => request.destroy() });
  const { failure } = await run(app, { pageId: 'page', steps: [{ goto: 'drop' }] });
  expect(failure.message).toContain(`Expected the page ${app.url}/drop to open: net::ERR_EMPTY_RESPONSE.`);
});

test('screenshot fails when the page has hung since the last action', async ({ run, site }) => {
  // The request is synchronous, so nothing can run in the page between that signal and the loop.
  const page = `<button onclick="fetch('/release', { method: 'POST' })">Release</button><script>
    onkeydown = () => (new EventSource('/held').onmessage = () => {
      const signal = new XMLHttpRequest();
      signal.open('GET', '/happened', false);
      signal.send();
      for (;;);
    })</script>`;
  const { failure } = await run(await site({ ...backend(), page }), {
    pageId: 'page',
    timeout: 2000,
    steps: [
      { press: 'k' },
      { as: 'guest' },
      { click: { text: 'Release' } },
      { as: 'main' },
      { screenshot: true },
    ],
  });
  expect(failure.message).toBe(
    'Expected a screenshot: the page stopped responding: a script may be in an endless loop.',
  );
});

test('the injected user is who the page says is signed in', async ({ run, lowdefy }) => {
  const steps = [{ expect: { text: { blockId: 'signed_in_as', contains: 'Zoë' } } }];
  expectPass(
    await run(await lowdefy(), { pageId: 'admin/team', user: '{"name":"Zoë","roles":["admin"]}', steps }),
  );
});

test('user: none is signed out', async ({ run, lowdefy }) => {
  expectPass(
    await run(await lowdefy(), {
      pageId: 'account',
      user: 'none',
      steps: [{ expect: { url: { contains: '/sign_in' } } }],
    }),
  );
});

test('a named user whom the app does not accept is refused', async ({ run, lowdefy }) => {
  const app = await lowdefy({ args: ['--no-injected-user'] });
  await expect(run(app, { pageId: 'booking', user: { roles: ['admin'] }, steps: [] })).rejects.toThrow(
    /^The app did not accept the user \{"roles":\["admin"\]\}: nobody is signed in\. .*user: none/,
  );
});

test('a failure mentions that the default user was not accepted', async ({ run, lowdefy }) => {
  const app = await lowdefy({ args: ['--no-injected-user'] });
  const { failure } = await run(app, {
    pageId: 'booking',
    timeout: 100,
    steps: [{ expect: { visible: 'profile' } }],
  });
  expect(failure.message).toContain(
    'The app did not accept the default user, so the journey ran signed out.',
  );
});

test('user: none is refused when somebody is signed in from the start', async ({ run, site }) => {
  const context = '{ _internal: { onInitDone: true, onInitAsyncDone: true } }';
  const app = await site({
    page: `<script>lowdefy = { pageId: 'p', contexts: { 'page:p': ${context} }, user: { id: 'dev' } }</script>`,
  });
  await expect(run(app, { pageId: 'page', user: 'none', steps: [] })).rejects.toThrow(
    'the app has {"id":"dev"} signed in from the start',
  );
});
