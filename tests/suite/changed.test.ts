import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { runCli, writeFiles } from '../support/cli.js';
import { expect, test } from '../support/doors.js';
import { sharedSetUp } from '../support/shared-set-up.js';

const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.test', ...args], {
    cwd,
    stdio: 'pipe',
  });
const commit = (cwd) =>
  [
    ['add', '-A'],
    ['commit', '-m', 'edit'],
  ].map((args) => git(cwd, ...args));
const page = (id, more = '') => `_ref: { path: shared/page.yaml, vars: { id: ${id}${more} } }\n`;
const journey = (name, pageId, more) =>
  JSON.stringify({ name, pageId, steps: [{ expect: { visible: { text: 'Page' } } }], ...more });

const FILES = {
  'lowdefy.yaml': `lowdefy: 4.0.0
global: { _ref: shared/both.yaml }
pages: [${['a', 'b', 'hop', 'login', 'named', 'unvisited'].map((id) => `{ _ref: pages/${id}.yaml }`)}]`,
  'shared/page.yaml': 'id: { _var: id }\ntype: Box\nproperties: { _var: properties }',
  'shared/both.yaml': 'colour: red',
  'shared/of-b.yaml': 'help: { _ref: texts/help.md }',
  'texts/help.md': 'Help',
  'pages/a.yaml': 'id: a\ntype: Box\nproperties: { _ref: shared/both.yaml }',
  'pages/b.yaml': 'id: b\ntype: Box\nproperties: { _ref: shared/of-b.yaml }',
  'pages/hop.yaml': page('hop'),
  'pages/login.yaml': page('login'),
  'pages/unvisited.yaml': page('unvisited'),
  'pages/named.yaml': 'id: named\ntype: Box\nrequests: [{ id: wipe }]',
  'backend.js': '',
  'README.md': '',
  'tests/journeys/a.json': journey('on-a', 'a', {
    steps: [{ expect: { calls: { request: 'wipe', count: 0 } } }],
  }),
  'tests/journeys/b.json': journey('on-b', 'b', { steps: [{ _ref: '_shared/look.yaml' }] }),
  'tests/journeys/hop.json': journey('through-hop', 'start'),
  'tests/journeys/signed.json': journey('signed-in', 'a', { user: { _signIn: '_shared/login.json' } }),
  'tests/journeys/_shared/look.yaml': '- expect: { visible: { text: Page } }',
  'tests/journeys/_shared/login.json': journey('login', 'login'),
};
const ALL = ['on-a', 'on-b', 'through-hop', 'signed-in'];
const PAGES = {
  a: '<p>Page</p>',
  b: '<p>Page</p>',
  login: '<p>Page</p><script>localStorage.user = 1</script>',
  // It is on `hop` for no whole step, and asks the server nothing there.
  start: `<p>Page</p><script>history.pushState(0, '', '/hop'); history.pushState(0, '', '/a')</script>`,
};

async function listed(cwd, ...args) {
  const { output } = await runCli(['test', '--list', '--changed', ...args], { cwd });
  return { output, names: ALL.filter((name) => new RegExp(`^${name} `, 'm').test(output)) };
}

test.describe('after a whole run', () => {
  const shared = sharedSetUp(async ({ folder, site }) => {
    const [cwd, { url }] = [folder(FILES), await site(PAGES)];
    git(cwd, 'init');
    commit(cwd);
    git(cwd, 'tag', 'start');
    const { code, output } = await runCli(['test', '--url', url], { cwd });
    expect(code, output).toBe(0);
    writeFiles(cwd, { '.git/info/exclude': '.lowdefy' });
    return { cwd, url };
  });
  test.afterEach(() =>
    [
      ['reset', '--hard', 'start'],
      ['clean', '-fd'],
    ].map((args) => git(shared.cwd, ...args)),
  );
  const edit = (file) => writeFiles(shared.cwd, { [file]: `${FILES[file] ?? ''}\n` });

  for (const [file, names] of Object.entries({
    'pages/a.yaml': ['on-a', 'through-hop', 'signed-in'],
    'texts/help.md': ['on-b'],
    'pages/hop.yaml': ['through-hop'],
    'pages/login.yaml': ['signed-in'],
    'shared/page.yaml': ['through-hop', 'signed-in'],
    'pages/unvisited.yaml': [],
    'README.md': [],
    'tests/journeys/_shared/look.yaml': ['on-b'],
    'tests/journeys/_shared/login.json': ['signed-in'],
    'shared/both.yaml': ALL,
    'backend.js': ALL,
    'new-plugin.js': ALL,
    'tests/data/seed.json': ALL,
    'pages/named.yaml': ['on-a'],
  }))
    test(`an edit to ${file} chooses ${names.join(', ') || 'none'}`, async () => {
      edit(file);
      const chosen = await listed(shared.cwd);
      expect(chosen.names).toEqual(names);
      expect(chosen.output).toContain(`Left out ${ALL.length - names.length} journey`);
    });

  test('a page that is renamed, removed or no longer YAML may break the build, so all run', async () => {
    for (const text of [page('a'), '{ id: ']) {
      writeFiles(shared.cwd, { 'pages/unvisited.yaml': text });
      expect((await listed(shared.cwd)).names).toEqual(ALL);
    }
    rmSync(join(shared.cwd, 'pages/unvisited.yaml'));
    expect((await listed(shared.cwd)).names).toEqual(ALL);
  });

  test('a commit counts from an earlier ref, and outdates what its journeys reached', async () => {
    const { cwd } = shared;
    edit('texts/help.md');
    commit(cwd);
    expect((await listed(cwd)).names).toEqual([]);
    expect((await listed(cwd, 'start')).names).toEqual(['on-b']);
    edit('pages/hop.yaml');
    expect((await listed(cwd)).names).toEqual(['on-b', 'through-hop']);
  });

  test('a journey still runs after it has passed on the edit, by the command and by the tool', async ({
    mcp,
  }) => {
    const { cwd, url } = shared;
    edit('texts/help.md');
    const { code, output } = await runCli(['test', '--changed', '--url', url], { cwd });
    expect([code, output.match(/PASS/g).length]).toEqual([0, 1]);
    const { results, note } = await (await mcp(['--url', url], { cwd })).call('lowdefy_run_tests', {
      changed: true,
    });
    expect([results.map(({ name }) => name), note]).toEqual([
      ['on-b'],
      'Left out 3 journeys that the edits cannot affect.',
    ]);
  });

  test('with no record, all run, and it says why', async () => {
    edit('pages/hop.yaml');
    const { names, output } = await listed(shared.cwd, 'HEAD', '--output', '.lowdefy/other');
    expect(names).toEqual(ALL);
    expect(output).toContain('no pass of 4 journeys is on record');
  });

  test('a ref that git does not know is refused', async () => {
    const { code, output } = await runCli(['test', '--changed', 'tests/journeys'], { cwd: shared.cwd });
    expect(code).toBe(2);
    expect(output).toContain('"tests/journeys" is no commit, branch or tag');
  });
});

test('outside a repository it is refused', async ({ folder }) => {
  const { code, output } = await runCli(['test', '--changed'], { cwd: folder(FILES) });
  expect(code).toBe(2);
  expect(output).toContain('needs git, and a repository');
});
