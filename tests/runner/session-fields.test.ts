import { assertUser } from '../../dist/lowdefy/user.js';
import { expect, expectPass, test } from '../support/fixtures.js';

const OURS = { id: 'lowdefy-headless', sub: 'lowdefy-headless', name: 'Lowdefy Headless' };
const NAMED = { roles: ['admin'], team: 'north' };

test("a user whose other fields the app's session drops is run, with a warning", async ({ run, site }) => {
  const home = ({ headers }, response) => {
    const cookie = /lowdefy_headless_user=([^;]+)/.exec(headers.cookie)[1];
    const { id, sub, name, roles } = JSON.parse(Buffer.from(cookie, 'base64').toString());
    const lowdefy = { pageId: 'home', contexts: { 'page:home': {} }, user: { id, sub, name, roles } };
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<p id="bl-roles">${roles}</p><script>window.lowdefy = ${JSON.stringify(lowdefy)}</script>`);
  };
  const steps = [{ expect: { text: { blockId: 'roles', contains: 'admin' } } }];
  const result = await run(await site({ home }), { pageId: 'home', user: NAMED, steps });
  expectPass(result);
  expect(result.warnings).toMatchObject([
    { kind: 'user-unverified', message: expect.stringContaining('without team') },
  ]);
});

test('a session may keep a part of a field, or only what the config maps', () => {
  const named = { app: { plan: 'gold', seats: 2 } };
  expect(assertUser(named, { ...OURS, app: { plan: 'gold' } })).toContain('without app.seats');
  expect(assertUser(NAMED, { roles: ['admin'] }, () => ['roles'])).toContain('without team');
});

for (const [who, shown, mapped, message] of [
  ["the server's own user", { sub: 'bob', name: 'Bob', roles: ['admin'] }, ['roles'], 'did not accept'],
  ['a user with no sign of our cookie', { roles: ['admin'] }, undefined, 'did not accept'],
  ['a user with another value', { ...OURS, roles: ['clerk'] }, ['roles'], 'did not accept'],
  ['a user who lacks a mapped field', { ...OURS, roles: ['admin'] }, ['roles', 'team'], 'did not accept'],
  ['our user without their roles', OURS, [], 'Add roles to auth.userFields'],
]) {
  test(`a journey never runs as ${who}`, () => {
    expect(() => assertUser(NAMED, shown, () => mapped)).toThrow(message);
  });
}
