import { json } from 'node:stream/consumers';
import { expect, expectPass, test, withoutEnding } from '../support/fixtures.js';

const TEAM = { pageId: 'admin/team', requestId: 'get_team' };
const kinds = ({ warnings = [] }) => warnings.map(({ kind }) => kind);

test.describe('on Lowdefy', () => {
  test("requests test the server's own rules, as people, users and nobody", async ({ run, lowdefy }) => {
    const result = await run(await lowdefy(), {
      people: { ada: { roles: ['admin'] } },
      steps: [
        { request: { ...TEAM, as: 'ada' } },
        { expect: { status: 200 } },
        {
          expect: {
            calls: { request: 'get_team', pageId: 'admin/team', response: { status: 200 }, count: 1 },
          },
        },
        { request: { ...TEAM, as: 'none' } },
        { expect: { error: 'does not exist' } },
        { request: { ...TEAM, as: { roles: ['admin'] } } },
        { as: 'ada' },
        { request: TEAM },
      ],
    });
    expectPass(result);
    expect(kinds(result)).toEqual([]);
  });

  test('a refusal that nothing checks fails its step', async ({ run, lowdefy }) => {
    const { failure } = await run(await lowdefy(), { steps: [{ request: TEAM }, { wait: 1 }] });
    expect(failure.index).toBe(0);
    expect(failure.message).toMatch(
      /^Expected request "get_team" of page "admin\/team" to succeed: it was answered with status 500: .*does not exist\.\nIf that is meant, follow/,
    );
  });

  test('an allowed request fails the checks for a refusal', async ({ run, lowdefy }) => {
    const said = async (check) =>
      (
        await run(await lowdefy(), {
          user: { roles: ['admin'] },
          steps: [{ request: TEAM }, { expect: check }],
        })
      ).failure.message;
    expect(await said({ status: 403 })).toContain('to be answered with status 403 but found 200.');
    expect(await said({ error: 'exist' })).toContain('containing "exist": it succeeded, with status 200.');
  });

  test('the refusal of a user whom no page has confirmed is a warning', async ({ run, lowdefy }) => {
    const steps = [{ request: { ...TEAM, as: { roles: ['clerk'] } } }, { expect: { status: 500 } }];
    expect(kinds(await run(await lowdefy(), { steps }))).toEqual(['user-unverified']);
  });
});

/** Answers as the endpoints of Lowdefy 5 and later do, going by their source. */
const endpoint = (routine) => async (request, response) => {
  const cookie = /lowdefy_headless_user=([^;]+)/.exec(request.headers.cookie ?? '')?.[1];
  const { payload } = await json(request);
  const [status, body] = routine(payload, cookie && JSON.parse(atob(cookie)));
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
};
const error = (name, message) => ({ '~e': { name, message } });
const ROUTES = {
  'api/endpoints/orders/cancel': endpoint((payload, user) => {
    if (!user) return [401, error('AuthenticationError', 'Authentication required.')];
    if (user.roles.includes('guest')) return [403, error('AuthorizationError', 'Forbidden.')];
    if (payload.id === 'shipped')
      return [
        200,
        {
          success: false,
          status: 'reject',
          response: null,
          error: error('UserError', 'It has been shipped.'),
        },
      ];
    return [
      200,
      {
        success: true,
        status: 'success',
        response: { ...payload, at: { '~d': 1931212800000 } },
        error: null,
      },
    ];
  }),
  'api/endpoints/deaf': endpoint(() => [401, error('AuthenticationError', 'Authentication required.')]),
  'api/page/broken': (_, response) =>
    response.writeHead(500).end('{"buildError":true,"errors":[{"message":"No such block type."}]}'),
  'api/endpoints/moved': (_, response) => response.writeHead(302, { location: '/page' }).end(),
  page: `<button id="bl-cancel" onclick="cancel()">Cancel</button><button id="bl-idle">Idle</button><p id="bl-out"></p><script>
    async function cancel() {
      const answer = await fetch('/api/endpoints/orders/cancel', { method: 'POST', body: '{"payload":{"id":1}}' });
      const { status, response, error } = await answer.json();
      document.getElementById('bl-out').textContent = [answer.status, status, response?.id, error?.['~e']?.message].join(' ');
    }</script>`,
};
const CANCEL = { endpoint: 'orders/cancel' };

test.describe('on a stand-in for endpoints', () => {
  test('calls open no page, and their answers are read', async ({ run, site }) => {
    const app = await site(ROUTES);
    const result = await run(app, {
      steps: [
        { call: { ...CANCEL, payload: { id: 7 } } },
        { expect: { calls: { ...CANCEL, payload: { id: 7 }, response: { at: '2031-03-14' } } } },
        { call: { ...CANCEL, as: 'none' } },
        { expect: { status: 401 } },
        { call: { ...CANCEL, as: { roles: ['guest'] } } },
        { expect: { status: 403 } },
        { expect: { error: 'Forbidden' } },
        { call: { ...CANCEL, payload: { id: 'shipped' } } },
        { expect: { error: 'has been shipped' } },
      ],
    });
    expectPass(result);
    expect(kinds(result)).toEqual([]);
    expect(new Set(app.requests)).toEqual(new Set(['POST /api/endpoints/orders/cancel']));
  });

  test('a rejection under status 200, or a redirect, does not pass in silence', async ({ run, site }) => {
    const app = await site(ROUTES);
    const rejected = { call: { ...CANCEL, payload: { id: 'shipped' } } };
    expect((await run(app, { steps: [rejected] })).failure.message).toContain(
      'UserError: It has been shipped.',
    );
    expect(kinds(await run(app, { steps: [rejected, { expect: { status: 200 } }] }))).toEqual(['doubtful']);
    expect((await run(app, { steps: [{ call: { endpoint: 'moved' } }] })).failure.message).toContain(
      'status 302',
    );
  });

  test('a request of a page whose build failed is not sent', async ({ run, site }) => {
    const steps = [{ request: { pageId: 'broken', requestId: 'save' } }, { expect: { status: 404 } }];
    const { failure } = await run(await site(ROUTES), { steps });
    expect(failure.message).toMatch(
      /^Expected page "broken" to be built: its build failed\.\n.*No such block type/,
    );
  });

  test('there is no verdict on a user whom the server takes for nobody', async ({ run, site }) => {
    const steps = [{ call: { endpoint: 'deaf', as: { roles: ['clerk'] } } }, { expect: { status: 401 } }];
    await expect(run(await site(ROUTES), { steps })).rejects.toThrow('did not accept the user');
  });

  test('an endpoint is mocked in its own envelope, and waited for', async ({ run, site }) => {
    const app = await site(ROUTES);
    const shows = (equals) => [
      { click: 'cancel' },
      { wait: CANCEL },
      { expect: { text: { blockId: 'out', equals } } },
    ];
    const result = await run(app, {
      pageId: 'page',
      people: { ada: {} },
      steps: [
        { call: { ...CANCEL, as: 'ada' } },
        { as: 'ada' },
        { mock: { ...CANCEL, response: { id: 9 }, delayMs: 50 } },
        ...shows('200 success 9'),
        { mock: { ...CANCEL, reject: 'No' } },
        ...shows('200 reject No'),
        { mock: { ...CANCEL, status: 500, response: 'Down' } },
        ...shows('500 error'),
        { click: 'idle' },
        { wait: CANCEL },
      ],
    });
    expectPass(result);
    expect(kinds(result)).toEqual(['user-unverified', 'stale-request']);
    expect(app.requests.filter((line) => line.startsWith('POST'))).toHaveLength(1);
  });

  test('a wait for, or a mock of, an endpoint that is not called fails', async ({ run, site }) => {
    const app = await site(ROUTES);
    const said = async (...steps) =>
      withoutEnding((await run(app, { pageId: 'page', timeout: 700, steps })).failure.message);
    const endpoint = 'orders/cancl';
    expect(await said({ click: 'cancel' }, { wait: { endpoint } })).toBe(
      'Expected endpoint "orders/cancl" to have been answered: it was never called. Nearest: orders/cancel.',
    );
    expect(await said({ mock: { endpoint, response: 1 } }, { click: 'cancel' })).toBe(
      'Expected the mock of endpoint "orders/cancl" to be hit: it was never hit. Nearest: orders/cancel.',
    );
  });
});
