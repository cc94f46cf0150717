import { runCli } from '../support/cli.js';
import { expect, test } from '../support/doors.js';
import { FILE, greeter, harden, IDLE, journey, read } from '../support/harden.js';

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
  expect(stderr).toContain('No junit report is written');
  expect(stdout).toContain(
    `No journey notices when the call \`GET /api/words\` comes back empty.\n      ${FILE}:2\n`,
  );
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
