import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv';
import { runCli } from '../support/cli.js';
import { EXAMPLE_DIRECTORY } from '../support/example.mjs';
import { harden, mutantIn, read } from '../support/harden.js';
import { sharedSetUp } from '../support/shared-set-up.js';
import { expect, test } from '../support/viewer.js';

const APP = join(EXAMPLE_DIRECTORY, 'mutants');
const FILE = 'tests/journeys/join.yaml';
const WEAK = `# It checks nothing.
name: joining
pageId: join
steps:
  - fill: { blockId: email, value: "ada@example.test" } # Any address will do.

  # Send it.
  - click: add
  - click: leave
`.replaceAll('\n', '\r\n');

const KINDS = [
  ['drop-action', 'the Request action `send` (onClick of `add`) is dropped', 'join.yaml:27'],
  ['skip-validate', 'the Validate action `check` (onClick of `add`) is skipped', 'join.yaml:26'],
  ['skip-required', '`email` is no longer required', 'address.yaml:3'],
  ['skip-rule', 'the validation rule "That is no address." of `email` is skipped', 'address.yaml:5'],
  ['flip-visible', '`visible` of block `news` is flipped', 'join.yaml:14'],
  ['flip-disabled', '`disabled` of block `undo` is flipped', 'join.yaml:21'],
  ['flip-skip', '`skip` of the SetState action `note`', 'join.yaml:30'],
  [
    'swap-if',
    'the branches of the `_if` at `properties.content` of block `news` are swapped',
    'join.yaml:17',
  ],
  ['drop-payload-key', '`email` is left out of the payload of `add_member`', 'join.yaml:8'],
  ['retarget-link', 'the Link action `go` (onClick of `leave`) leads to another page', 'join.yaml:37'],
  ['drop-block', 'block `undo` is dropped', 'join.yaml:18'],
  ['change-state', 'sets `added` to false', 'join.yaml:32'],
  ['fail-call', 'request `add_member` fails', 'join.yaml:4'],
];

function copyOfApp(folder, journey) {
  const cwd = folder({ [FILE]: journey });
  cpSync(APP, cwd, { recursive: true });
  return cwd;
}

test.describe('harden, on a journey that checks nothing', () => {
  const shared = sharedSetUp(async ({ lowdefy, folder }) => {
    // Three whole runs.
    test.setTimeout(300_000);
    const [app, cwd] = [await lowdefy({ app: APP }), copyOfApp(folder, WEAK)];
    const weak = await harden(app, cwd, '--min-score', '0.9', '--output', 'weak');
    const untouched = read(cwd, FILE);
    const fixed = await harden(app, cwd, '--fix');
    const mended = read(cwd, FILE);
    return {
      cwd,
      weak,
      untouched,
      fixed,
      mended,
      again: await harden(app, cwd, '--fix', '--min-score', '1'),
    };
  });

  for (const [kind, words, location] of KINDS)
    test(`${kind} survives it, and is killed after --fix`, () => {
      expect(mutantIn(shared.weak, words)).toMatchObject({ kind, location, status: 'survived' });
      expect(mutantIn(shared.again, words).status).toBe('killed');
    });

  test('the score counts neither what is not reached nor what cannot be seen, and gates', () => {
    const { weak } = shared;
    expect(weak).toMatchObject({
      score: 3 / 19,
      code: 1,
      stderr: expect.stringContaining('write wrong data'),
    });
    expect(mutantIn(weak, '`add` is dropped')).toMatchObject({ status: 'killed', killedBy: 'joining' });
    expect(mutantIn(weak, '`lonely`')).toMatchObject({
      status: 'unreached',
      reason: 'no journey gets there',
    });
    expect(mutantIn(weak, 'comes back empty')).toMatchObject({
      status: 'unreached',
      reason: 'no check could see a change',
    });
    expect(shared.untouched).toBe(WEAK);
  });

  test('--fix keeps every byte, checks no inner state, and writes the journeys that refusals need', () => {
    const { mended, fixed } = shared;
    const [first, ...added] = mended.split('---\r\n');
    expect(first.replace(/ {2}- expect: .*\r\n/g, '')).toBe(WEAK);
    expect(first).toContain(
      '- expect: { calls: { request: add_member, payload: { email: ada@example.test } } }',
    );
    expect(mended).not.toMatch(/state:|property:|[^\r]\n/);
    expect(added).toEqual([
      expect.stringMatching(/refuses an empty form.*steps:\s+- click: add\s+- expect: .*Enter an address/s),
      expect.stringContaining('That is no address.'),
    ]);
    expect(fixed.score).toBe(1);
  });

  test('a second --fix changes nothing', () => {
    const { cwd, mended, again } = shared;
    expect(again).toMatchObject({ code: 0, score: 1, fixes: [] });
    expect(read(cwd, FILE)).toBe(mended);
  });

  test("mutation.json follows Stryker's schema", () => {
    const { cwd } = shared;
    const schema = createRequire(import.meta.url)(
      'mutation-testing-report-schema/mutation-testing-report-schema.json',
    );
    const validate = new Ajv({ strict: false, validateFormats: false }).compile(schema);
    const report = JSON.parse(read(cwd, 'weak/mutation.json'));
    expect(validate(report), JSON.stringify(validate.errors)).toBe(true);
    expect(report.files['address.yaml']).toMatchObject({
      source: read(cwd, 'address.yaml'),
      mutants: expect.arrayContaining([
        expect.objectContaining({
          status: 'Survived',
          location: expect.objectContaining({ start: { line: 3, column: 1 } }),
        }),
      ]),
    });
  });

  test("the HTML report shows a survivor on the config's own line", async ({ tab }) => {
    await tab.goto(pathToFileURL(join(shared.cwd, 'weak/index.html')).href);
    const line = tab.locator('details.survived', { hasText: 'email: { _state: email }' });
    expect(await line.innerText()).toMatch(
      /^8\s+email: .*\s+No journey notices when email is left out of the payload of add_member\.$/,
    );
  });
});

test('--changed tries only the mutants of the edited page', async ({ lowdefy, folder }) => {
  // It names `undo` without checking it, so a kill is expected that does not come.
  const steps = '  - expect: { visible: news }\n  - screenshot: undo\n';
  const cwd = copyOfApp(folder, `name: looking\npageId: join\nsteps:\n${steps}`);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=a', '-c', 'user.email=a@example.test', ...args], { cwd });
  for (const args of [
    ['init', '-q'],
    ['add', '.'],
    ['commit', '-qm', 'Start'],
  ])
    git(...args);
  const app = await lowdefy({ app: APP });
  const unedited = await runCli(['harden', '--url', app.url, '--min-score', '1', '--changed'], { cwd });
  expect(unedited).toMatchObject({ code: 0, stderr: expect.stringContaining('Left out 1 journey') });
  appendFileSync(join(cwd, 'address.yaml'), '# Edited.\n');
  const edited = await harden(app, cwd, '--changed');
  expect(mutantIn(edited, '`news` is dropped').status).toBe('killed');
  expect(mutantIn(edited, '`undo` is dropped').status).toBe('survived');
  expect(mutantIn(edited, '`lonely`')).toBeUndefined();
});
