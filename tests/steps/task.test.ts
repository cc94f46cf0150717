import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRunner } from '../../dist/index.js';
import { runCli } from '../support/cli.js';
import { expect, expectPass, test } from '../support/fixtures.js';
import { stillRunning } from '../support/processes.js';

const APP = { url: 'http://127.0.0.1:1' };
const PAGE = '<input id="bl-name"><input id="bl-copy"><script>window.journeyState = () => ({})</script>';

test("a task's input comes on stdin, and its stdout is remembered", async ({ run, site }) => {
  const name = `$(echo no) "é" ${'x'.repeat(200_000)}`;
  const result = await run(
    await site({ page: PAGE }),
    {
      pageId: 'page',
      steps: [
        { task: { name: 'echo', input: { name, user: { name: '$(id) é' } }, as: 'echoed' } },
        { task: { name: 'id', input: { _remembered: 'echoed' }, as: 'id' } },
        { task: 'drain' },
        { fill: { blockId: 'name', value: { _remembered: 'echoed.user.name' } } },
        { fill: { blockId: 'copy', value: { _remembered: 'id' } } },
        { expect: { value: { blockId: 'name', equals: '$(id) é' } } },
        { expect: { value: { blockId: 'copy', equals: '007' } } },
      ],
    },
    { tasks: { echo: 'cat', id: 'echo noise >&2; echo 007', drain: 'cat' } },
  );
  expectPass(result);
});

test('a failing task shows the end of its output', async ({ run }) => {
  const tasks = { seed: 'seq 1 500; echo no such table; exit 3', mute: 'true' };
  const { failure } = await run(APP, { steps: [{ task: 'seed' }] }, { tasks });
  expect(failure.message).toMatch(
    /^Expected task "seed" to succeed: it ended with code 3\.\n492\n[\d\n]+no such table$/,
  );
  const mute = await run(APP, { steps: [{ task: { name: 'mute', as: 'id' } }] }, { tasks });
  expect(mute.failure.message).toContain('it printed nothing to remember');
});

test("a task's time limit ends all that it started", async ({ run, folder }) => {
  const file = join(folder(), 'pid');
  const tasks = {
    slow: { command: `setsid sh -c 'echo $$ > ${file}; exec sleep 60' & sleep 60`, timeout: 2000 },
  };
  const { failure } = await run(APP, { steps: [{ task: 'slow' }] }, { tasks });
  expect(failure.message).toContain('it did not end within 2 s');
  const pid = Number(readFileSync(file, 'utf8'));
  expect(stillRunning([{ pid }])).toEqual([]);
});

test('only the settings name a task, in files and inline', async ({ folder }) => {
  const cwd = folder({
    'lowdefy-journeys.yaml': 'tasks:\n  seed: echo 1',
    'tests/journeys/a.yaml': 'name: a\nsteps:\n  - task: sede',
  });
  const { code, output } = await runCli(['validate'], { cwd });
  expect(output).toContain('a.yaml:3:11');
  expect(output).toContain('The settings file has no task "sede". Nearest: seed.');
  expect(code).not.toBe(0);
  const runner = await createRunner({ configDirectory: cwd });
  await expect(runner.run({ steps: [{ task: 'echo 1' }] })).rejects.toThrow('has no task "echo 1"');
  await expect(runner.run({ tasks: { a: 'echo 1' }, steps: [{ task: 'a' }] })).rejects.toThrow(
    'Unknown key "tasks"',
  );
  await runner.close();
});

test('a remembered piece of a secret stays masked', async ({ site, folder }) => {
  const app = await site({ page: `${PAGE}<input id="bl-password" type="password">` });
  const runner = await createRunner({ configDirectory: folder(), url: app.url, timeout: 700 });
  const result = await runner.run({
    pageId: 'page',
    steps: [
      { fill: { blockId: 'password', value: 'key-qz9w-tail' } },
      { fill: { blockId: 'name', value: 'key-qz9w-tail' } },
      { remember: { as: 'piece', blockId: 'name', match: '-(\\w+)-' } },
      { expect: { value: { blockId: 'copy', equals: { _remembered: 'piece' } } } },
    ],
  });
  await runner.close();
  expect(result.failure.index).toBe(3);
  expect(JSON.stringify(result)).not.toContain('qz9w');
});
