import { execFileSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, startCli, writeFiles } from '../support/cli.js';
import { DEV_COMMAND, expect, starts, test } from '../support/doors.js';
import { descendants, stillRunning } from '../support/processes.js';

const reads = (contains) => ({
  pageId: 'page',
  timeout: 700,
  steps: [{ expect: { text: { blockId: 'text', contains } } }],
});
const app = (page = 'one', more = {}) => ({
  'page.yaml': page,
  'lowdefy-journeys.yaml': JSON.stringify({ devCommand: DEV_COMMAND }),
  'tests/journeys/a.json': JSON.stringify({ name: 'reads', ...reads('one') }),
  ...more,
});

test('test starts the app, hands it the ports and flags, and stops it', async ({ folder }) => {
  const cwd = folder(app());
  const { code, output } = await runCli(['test', '--dev-directory', 'a b; $(c)', '--disable-telemetry'], {
    cwd,
  });
  expect(output).toMatch(/^App: http:\/\/127\.0\.0\.1:\d+ \(started\)\nPASS/);
  expect(code).toBe(0);
  expect(starts(cwd)).toEqual([
    {
      pid: expect.any(Number),
      args: ['--dev-directory', 'a b; $(c)', '--disable-telemetry'],
      LOWDEFY_DEV_SMTP_PORT: expect.stringMatching(/^\d+$/),
      LOWDEFY_SERVER_DEV_OPEN_BROWSER: 'false',
    },
  ]);
  expect(stillRunning(starts(cwd))).toEqual([]);
});

test('a dev command that fails shows its last lines', async ({ folder }) => {
  expect(await runCli(['test'], { cwd: folder(app('broken')) })).toMatchObject({
    code: 2,
    output: expect.stringMatching(/ended with code 1.*page\.yaml is broken/s),
  });
});

test('a running server is found, and no second one is started beside it', async ({ folder, site }) => {
  const { url } = await site({ page: '<div id="bl-text">one</div>', '': 'a lowdefy page' });
  const cwd = folder(app('two', { 'lowdefy.yaml': `cli: { port: ${new URL(url).port} }` }));
  const note = (configDirectory) => ({
    '.lowdefy/instance.json': JSON.stringify({ pid: process.pid, state: 'ready', url, configDirectory }),
  });
  writeFiles(cwd, note(cwd));
  expect(await runCli(['test'], { cwd })).toMatchObject({
    code: 0,
    output: expect.stringContaining(`App: ${url} (found)`),
  });
  writeFiles(cwd, note(folder()));
  expect(await runCli(['test'], { cwd })).toMatchObject({
    code: 2,
    output: expect.stringContaining('pass --url'),
  });
  expect(starts(cwd)).toEqual([]);
});

test('a failed build gives no verdict', async ({ serve, site }) => {
  let answer = {};
  const status = (_, response) =>
    response
      .writeHead(200, { 'content-type': 'application/json', ...answer.headers })
      .end(JSON.stringify(answer));
  const { post } = await serve([
    '--url',
    (await site({ page: '<div id="bl-text">one</div>', 'lowdefy-docs/build-status': status })).url,
  ]);
  for (answer of [{ status: 'error' }, { stale: true }, { headers: { 'x-lowdefy-stale': '1' } }]) {
    answer.errors = [{ source: 'a.yaml:3', message: 'No such block type.' }];
    expect(await post(reads('one'))).toEqual({
      status: 502,
      error: expect.stringMatching(/stale config.*\na\.yaml:3: No such block type\.$/),
    });
  }
  answer = { status: 'ok' };
  expect((await post(reads('one'))).passed).toBe(true);
});

test('the tools manage a server for each worktree, and see an edit at once', async ({ folder, mcp }) => {
  const [cwd, tree] = [folder(app()), join(folder(), 'tree')];
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['-c', 'user.name=t', '-c', 'user.email=t@example.test', 'commit', '-qm', 'app'],
    ['worktree', 'add', '-q', tree],
  ]) {
    execFileSync('git', args, { cwd });
  }
  writeFiles(tree, { 'page.yaml': 'tree' });
  const { call } = await mcp([], { cwd });
  expect((await call('lowdefy_dev_status')).state).toBe('stopped');
  const both = await Promise.all([call('lowdefy_run_journey', reads('one')), call('lowdefy_run_tests')]);
  expect(both).toMatchObject([
    { passed: true, app: { source: 'started', directory: cwd } },
    { summary: { passed: 1 } },
  ]);
  expect(starts(cwd)).toHaveLength(1);
  expect(await call('lowdefy_run_journey', { ...reads('tree'), directory: tree })).toMatchObject({
    passed: true,
    app: { directory: tree },
  });
  expect((await call('lowdefy_dev_list')).servers).toMatchObject([
    { directory: cwd, state: 'ready' },
    { directory: tree, state: 'ready' },
  ]);
  expect((await call('lowdefy_dev_logs')).lines).toEqual([`serving ${both[0].app.url}`]);

  writeFiles(cwd, { 'page.yaml': 'edited' });
  expect((await call('lowdefy_run_journey', reads('edited'))).passed).toBe(true);
  await call('lowdefy_dev_start', { restart: true });
  expect(starts(cwd)).toHaveLength(3);
  writeFiles(cwd, { 'page.yaml': 'broken' });
  expect((await call('lowdefy_run_journey', reads('edited'))).error).toContain('page.yaml is broken');
  expect(await call('lowdefy_dev_stop', { directory: tree })).toMatchObject({
    stopped: true,
    state: 'stopped',
  });
  expect(stillRunning([...starts(cwd), ...starts(tree)])).toEqual([]);

  symlinkSync(folder(), join(cwd, 'link'));
  for (const directory of ['..', 'link', folder()])
    expect((await call('lowdefy_dev_start', { directory })).error).toContain(
      'is not a folder in this checkout',
    );
});

for (const way of ['stdin', 'SIGINT', 'SIGTERM', 'SIGHUP', 'SIGKILL']) {
  test(`stopping by ${way} leaves no browser and no dev server`, async ({ folder }) => {
    const cli = startCli(['mcp'], { cwd: folder(app('stubborn')) });
    const send = (id, method, params) =>
      cli.child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
    send(1, 'initialize', {
      protocolVersion: '2025-11-25',
      capabilities: {},
      clientInfo: { name: 'test', version: '1' },
    });
    const steps = [{ wait: { ms: 0 } }, { wait: { ms: 60000 } }];
    send(2, 'tools/call', {
      name: 'lowdefy_run_journey',
      arguments: { pageId: 'page', steps },
      _meta: { progressToken: 1 },
    });
    await expect.poll(() => cli.stdout).toContain('Step 1 of 2');
    const started = descendants(cli.child.pid);
    expect(started.map(({ command }) => command).join()).toMatch(/dev-app.*chrom|chrom.*dev-app/);
    if (way === 'stdin') cli.child.stdin.end();
    else cli.child.kill(way);
    await cli.done;
    await expect.poll(() => stillRunning(started)).toEqual([]);
  });
}

test('settings come from the file, flags win, and a wrong key is pointed at', async ({ folder, site }) => {
  const { url, requests } = await site({
    page: `<p data-x="text">one</p><script>fetch('/?' + atob(/headless_user=([^;]*)/.exec(document.cookie)[1]))</script>`,
  });
  const settings = `url: ${url}\nblockSelector: '[data-x="{id}"]'\nuserCookie: wrapped\noutput: out\nbeforeEach: echo reset $LOWDEFY_JOURNEYS_URL; exit 3\n`;
  const cwd = folder(app('', { 'lowdefy-journeys.yaml': settings }));
  expect(await runCli(['test'], { cwd })).toMatchObject({
    code: 1,
    output: expect.stringContaining(`ended with code 3\n      note:     reset ${url}`),
  });
  expect((await runCli(['test', '--before-each', 'true'], { cwd })).code).toBe(0);
  expect(decodeURIComponent(requests.join())).toContain('"explicit":false');
  expect(
    (await runCli(['test', '--before-each', 'true', '--block-selector', '#{id}'], { cwd })).output,
  ).toContain('screenshot: out/');
  writeFiles(cwd, { 'lowdefy-journeys.yaml': 'strict: true\ntimeot: 1' });
  expect(await runCli(['test'], { cwd })).toMatchObject({
    code: 2,
    output: expect.stringMatching(/yaml:2:1: Unknown key "timeot"\. Nearest: timeout\.\n$/),
  });
});

test('an edit to any file that the config names starts the app again', async ({ serve, folder }) => {
  const root = folder({ 'shared/b.yaml': 'one' });
  const cwd = writeFiles(
    join(root, 'app'),
    app('one', { 'lowdefy.yml': '[_ref: ../shared/b.yaml, _ref: build/a.yaml]', 'build/a.yaml': 'one' }),
  );
  const { post } = await serve([], { cwd });
  for (const [index, edit] of [{}, { '../shared/b.yaml': 'two' }, { 'build/a.yaml': 'two' }].entries()) {
    writeFiles(cwd, edit);
    await post(reads('one'));
    expect(starts(cwd)).toHaveLength(index + 1);
  }
});

test('an alias bomb is refused at once', async ({ folder }) => {
  const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`);
  const cwd = folder({ 'tests/journeys/a.yaml': ['k0: &a0 [x]', ...levels].join('\n') });
  expect(await runCli(['test'], { cwd })).toMatchObject({
    code: 1,
    output: expect.stringContaining('expands to more than 500000 values'),
  });
});
