import { join } from 'node:path';
import { createRunner } from '../../dist/index.js';
import { LEADS } from '../support/cases.js';
import { EXAMPLE_DIRECTORY } from '../support/example.mjs';
import { test as base, expect, withoutEnding } from '../support/fixtures.js';

const test = base.extend({
  runner: [
    async ({ lowdefy }, use, { project }) => {
      const { url } = await lowdefy({ app: 'events', args: ['--latency', '150'] });
      const configDirectory = join(EXAMPLE_DIRECTORY, 'events');
      const runner = createRunner({ url, configDirectory, output: join(project.outputDir, 'causes') });
      await use(runner);
      await runner.close();
    },
    { scope: 'worker' },
  ],
  leadsOf: async ({ runner }, use) => {
    await use(async (...steps) => {
      const { failure } = await runner.run({ pageId: 'causes', timeout: 700, steps });
      expect(failure.index, failure.message).toBe(steps.length - 1);
      expect(failure.message.length).toBeLessThanOrEqual(1500);
      return withoutEnding(failure.message).split(LEADS)[1].split('\n');
    });
  },
});

const stored = { expect: { visible: { text: 'Stored' } } };
const fill = (blockId, value) => ({ fill: { blockId, value } });

test('the actions of the last step, with outcomes, payloads, answers and places', async ({ leadsOf }) => {
  expect(await leadsOf({ click: 'send' }, stored)).toEqual([
    '- onClick of block "send" (pages/causes.yaml:28) ran:',
    '    check (Validate, pages/causes.yaml:29): failed: Your input has 1 validation error.',
    '    store (Request, pages/causes.yaml:30): never reached',
    '    thank (DisplayMessage, pages/causes.yaml:31): never reached',
  ]);
  const filled = [fill('title', 'Hi'), fill('code_word', 'swordfish-77')];
  expect((await leadsOf(...filled, { click: 'send' }, stored)).slice(2, 5)).toEqual([
    '    store (Request, pages/causes.yaml:30): ok',
    '      request "save" (AxiosHttp, pages/request.yaml.njk:1) sent {"title":"Hi","word":"•••••"} and got {"title":"Hi","word":"•••••"}',
    '    thank (DisplayMessage, pages/causes.yaml:31): skipped; its skip reads _state plan = "free"',
  ]);
});

test("an operator that failed in an action, and the event's catch", async ({ leadsOf }) => {
  const leads = await leadsOf({ click: 'compute' }, { expect: { state: { path: 'total', equals: 1 } } });
  expect(leads[1]).toContain('total (SetState, pages/causes.yaml:68): failed at _if (pages/causes.yaml:72)');
  expect(leads[2]).toBe('    catch: apologise (SetState, pages/causes.yaml:74): ok, set sorry');
});

test("a list row's Link, and the opening of the page that it leads to", async ({ leadsOf }) => {
  const leads = await leadsOf(
    { click: 'items.1.open' },
    { expect: { text: { blockId: 'greeting', contains: 'b' } } },
  );
  expect(leads[0]).toMatch(
    /^- Action "greet" .* reads _url_query name, which is not there. Beside it: item.$/,
  );
  expect(leads.join('\n')).toMatch(
    /onClick of block "items.1.open" \(pages\/causes.yaml:61\) ran:\n {4}go \(Link, pages\/causes.yaml:62\): ok.*\n- onInit of page "landing"/,
  );
});

test('what an earlier step sent, though the page was loaded again since', async ({ leadsOf }) => {
  const leads = await leadsOf(fill('title', 'Hi'), { click: 'send' }, { goto: 'other' }, stored);
  expect(leads).toContain(
    '- Earlier, a step called request "save" (AxiosHttp, pages/request.yaml.njk:1), which sent {"title":"Hi","word":null}.',
  );
});

for (const [title, steps, likeliest] of [
  [
    'a hidden block around the target',
    [{ expect: { visible: 'invoice' } }],
    '- Block "paid_box", around "invoice", has visible: false (pages/causes.yaml:48), which reads _state plan = "free".',
  ],
  [
    'a disabled block',
    [{ click: 'locked' }],
    '- Block "locked" is disabled (pages/causes.yaml:45), which reads _state plan = "free".',
  ],
  [
    'a click on a block with no such event',
    [{ click: { text: 'Export all' } }, { expect: { url: { contains: 'export' } } }],
    '- The clicked block "misspelt" (Button, pages/causes.yaml:38) has no onClick event, and ran none of its own: onClik.',
  ],
  [
    "a path that the request's answer lacks",
    [{ expect: { text: { blockId: 'first_person', contains: 'Ada' } } }],
    '- Block "first_person" (Span, pages/causes.yaml:54) reads _request people.data.rows.0.nmae, which is not there. Beside it: name.',
  ],
  [
    'a payload key that the server does not get',
    [fill('title', 'Hi'), { click: 'retitle' }, { expect: { url: { contains: 'renamed' } } }],
    '- Request "rename" (AxiosHttp, pages/causes.yaml:16) reads _payload title, and its payload has only new_title.',
  ],
  [
    'a request that nothing calls',
    [{ expect: { calls: { request: 'archive', count: 1 } } }],
    '- No action calls request "archive" (AxiosHttp, pages/request.yaml.njk:1).',
  ],
  [
    'a Validate that is gone',
    [{ click: 'send_unchecked' }, { expect: { calls: { request: 'save', count: 0 } } }],
    '- No Validate stopped this invalid input from being sent: block "title" (TextInput, pages/causes.yaml:23).',
  ],
  [
    'a text that has changed',
    [{ click: { text: 'Export everything' } }],
    `- The nearest text in the page's config is "Export all", in block "misspelt" (Button, pages/causes.yaml:38).`,
  ],
  [
    'a filter that does not call its request again',
    [fill('filter', 'Ada'), { expect: { text: { blockId: 'matches', contains: 'Ada' } } }],
    'was last called before a change to block "filter" (TextInput, pages/causes.yaml:75).',
  ],
  ['a block that was renamed', [fill('word', 'x')], '- If "word" was renamed, it may now be "code_word"'],
]) {
  test(`the likeliest cause: ${title}`, async ({ leadsOf }) => {
    expect((await leadsOf(...steps))[0]).toContain(likeliest);
  });
}

test('with no config, the same leads have no places', async ({ run, lowdefy }) => {
  const app = await lowdefy({ app: 'events', args: ['--latency', '150'] });
  const { failure } = await run(app, {
    pageId: 'causes',
    timeout: 700,
    steps: [{ expect: { visible: 'invoice' } }],
  });
  expect(failure.message).toContain(
    '- Block "paid_box", around "invoice", has visible: false, which reads _state plan = "free".\n- onInit of page "causes" ran:\n    defaults (SetState): ok',
  );
});

test('an operator error or a crash is an app error, told once with its place', async ({ runner }) => {
  const clicks = [
    'spoil_properties',
    'spoil_visible',
    'spoil_validate',
    'spoil_rows',
    'crash',
    'spoil_properties',
  ];
  const steps = clicks.map((click) => ({ click }));
  const { passed, warnings } = await runner.run({ pageId: 'faults', steps });
  expect(passed).toBe(true);
  expect(warnings.map(({ index, kind, message }) => [index, kind, ...message.split(': ', 2)])).toEqual([
    [0, 'app-error', 'pages/faults.yaml:19', 'Operator _if failed in the properties of block "label"'],
    [1, 'app-error', 'pages/faults.yaml:23', 'Operator _if failed in the visible of block "gated"'],
    [2, 'app-error', 'pages/faults.yaml:27', 'Operator _if failed in the validate of block "checked"'],
    [3, 'app-error', 'pages/faults.yaml:33', 'Operator _if failed in the style of block "rows.0.mark"'],
    [4, 'app-error', 'pages/faults.yaml:34', 'Block "fragile" (Span) crashed, so it is not shown'],
  ]);
  expect((await runner.run({ pageId: 'faults', strict: true, steps })).failure.index).toBe(0);
});

test('an operator that fails only while its request loads is no error', async ({ runner }) => {
  const steps = [{ expect: { text: { blockId: 'has_names', contains: 'Loaded' } } }];
  const result = await runner.run({ pageId: 'loading', strict: true, steps });
  expect([result.passed, result.warnings]).toEqual([true, undefined]);
});
