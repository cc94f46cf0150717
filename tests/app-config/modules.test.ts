import { join } from 'node:path';
import { fingerprintSources } from '../../dist/dev-server/sources.js';
import { readAppIndex } from '../../dist/lowdefy/config/app-index.js';
import { hasPage } from '../../dist/lowdefy/config/find.js';
import { runCli, writeFiles } from '../support/cli.js';
import { expect, test } from '../support/fixtures.js';

const FILES = {
  'app/lowdefy.yaml': `lowdefy: 5.0.0
auth: { pages: { protected: true, public: [home], roles: { keeper: ['loans/*'] } } }
modules:
  - id: loans
    source: file:../modules/lending
    dependencies: { layout: frame }
    connections: { db: own_db }
    vars:
      shelves: { north: { open: true }, south: { open: false } }
      fields: { extra: [{ _ref: { module: frame, component: badge } }] }
  - { id: frame, source: 'file:../modules/layout', vars: { brand: acme } }
  - { id: help, source: 'github:acme/parts/modules/help@v1' }
pages:
  - { id: home, type: Box }
  - _build.if: { test: { _build.eq: [{ _build.env: STAGE }, dev] }, then: [{ id: debug, type: Box }], else: [] }`,
  'app/.lowdefy/modules/github/acme/parts/v1/modules/help/module.lowdefy.yaml': `pages:
  - { id: start, type: Box }
  - _ref: { resolver: topics.js }`,
  'modules/layout/module.lowdefy.yaml': `components:
  - { id: page, component: { _ref: ../shared/page.yaml } }
  - { id: badge, component: { id: { _build.string.concat: [{ _module.var: brand }, _badge] }, type: Tag } }`,
  'modules/shared/page.yaml': `_build.object.assign:
  - { id: { _var: id }, type: Box }
  - blocks: { _var: blocks }
    requests:
      _build.if:
        test: { _build.gt: [{ _build.array.length: { _var: requests } }, 0] }
        then: { _var: requests }
        else: [{ id: nothing }]`,
  'modules/lending/module.lowdefy.yaml': `vars:
  fields:
    properties:
      extra: { default: [] }
      main: { default: { _ref: { path: fields.yaml.njk, vars: { names: [tool, due] } } } }
connections: [{ id: db, type: MongoDBCollection }, { id: log, type: MongoDBCollection }]
api: [{ id: lend, type: Api }]
pages: [_ref: all.yaml]`,
  'modules/lending/fields.yaml.njk': `{% for name in names -%}
- id: {{ name }}
  type: TextInput
{% endfor -%}
- id: note
  type: TextInput`,
  'modules/lending/all.yaml': `_ref:
  module: layout
  component: page
  vars:
    id: all
    requests: [{ id: load, connectionId: { _module.connectionId: db } }]
    blocks:
      _build.array.concat:
        - _module.var: fields.main
        - _module.var: fields.extra
        - _build.array.map:
            on:
              _build.array.filter:
                on: { _build.object.entries: { _module.var: shelves } }
                callback: { _build.function: { __build.args: 0.1.open } }
            callback:
              _build.function:
                id: { __build.string.concat: [shelf_, { __build.args: '0.0' }] }
                type: Button`,
};
const places = (items) => items.map(({ id, at }) => `${id} ${at.file.replace('../modules/', '')}:${at.line}`);
const validate = (cwd, steps, pageId = 'loans/all') =>
  runCli(['validate'], {
    cwd: writeFiles(cwd, {
      'tests/journeys/a.yaml': `- name: a\n  pageId: ${pageId}\n  user: { roles: [keeper] }\n  steps:\n${[...steps, 'expect: { url: { contains: a } }'].map((step) => `    - ${step}\n`).join('')}`,
    }),
  });

test("a module's pages, blocks, requests and endpoints are indexed, each at its own line", ({ folder }) => {
  const index = readAppIndex(join(folder(FILES), 'app'));
  expect([...index.pages.values()].map(({ id, access }) => [id, access])).toEqual([
    ['home', 'anybody'],
    ['loans/all', ['keeper']],
    ['help/start', 'signed in'],
  ]);
  const page = index.pages.get('loans/all');
  expect(page.gap).toBeUndefined();
  expect(places([...page.blocks, ...page.requests, ...index.endpoints.values()])).toEqual([
    'loans/all lending/all.yaml:5',
    'tool lending/fields.yaml.njk:2',
    'due lending/fields.yaml.njk:2',
    'note lending/fields.yaml.njk:5',
    'acme_badge layout/module.lowdefy.yaml:3',
    'shelf_north lending/all.yaml:18',
    'load lending/all.yaml:6',
    'loans/lend lending/module.lowdefy.yaml:7',
  ]);
  expect(page.requests[0].node.entries.get('connectionId').node.value).toBe('own_db');
  const connections = index.root.entries.get('connections').node.items;
  expect(connections.map((item) => item.entries.get('id').node.value)).toEqual(['loans/log']);
});

test('a gap leaves in doubt only the pages that it can hide', ({ folder }) => {
  const index = readAppIndex(join(folder(FILES), 'app'));
  const known = (id) => hasPage(index, 'http://app.test/base', `http://app.test/base/${id}`);
  expect(['loans/all', 'loans/al', 'hom', 'help/topic', 'debug'].map(known)).toEqual([
    true,
    false,
    false,
    undefined,
    undefined,
  ]);
});

test('a module that has not been fetched may hide anything under its id', async ({ folder }) => {
  const cwd = folder({ 'lowdefy.yaml': "modules: [{ id: far, source: 'github:a/b@v1' }]" });
  const { output } = await validate(cwd, ['goto: near/page'], 'far/page');
  expect(output).toMatch(/unknown .*Page "far\/page" cannot be checked/);
  expect(output).toMatch(/error .*The app has no page "near\/page"/);
});

test("validate knows a module's endpoints", async ({ folder }) => {
  const steps = ['wait: { endpoint: loans/lend }', 'wait: { endpoint: loans/lnd }'];
  expect((await validate(join(folder(FILES), 'app'), steps)).output).toMatch(
    /^error .*:6:25: The app has no endpoint "loans\/lnd". Nearest: loans\/lend.\n1 error/,
  );
});

test("the files of local modules are among the app's sources", ({ folder }) => {
  const root = folder({ ...FILES, 'modules/lending/resolver.js': '' });
  const sources = [...fingerprintSources(join(root, 'app'), []).keys()];
  expect(sources.map((path) => path.slice(root.length + 1)).sort()).toEqual(
    [
      ...Object.keys(FILES).filter((path) => !path.includes('/.lowdefy/')),
      'modules/lending/resolver.js',
    ].sort(),
  );
});

const TYPES = `pages:
  - id: form
    type: Box
    blocks:
      - { id: save, type: Button, properties: { title: Save } }
      - { id: browse, type: Button, events: { onClick: [{ id: open, type: SetState }] } }
      - { id: heading, type: Title }
      - { id: card, type: Card }
      - { id: stars, type: AcmeStars }`;

test('validate refuses a step that can never work on its block', async ({ folder }) => {
  const { code, output } = await validate(
    folder({ 'lowdefy.yaml': TYPES, 'a.txt': '' }),
    [
      'fill: { blockId: save, value: a }',
      'expect: { value: { blockId: heading, equals: a } }',
      'select: { blockId: save, value: North }',
      'upload: { blockId: heading, files: a.txt }',
    ],
    'form',
  );
  expect(output.replaceAll('tests/journeys/a.yaml', '').replaceAll(', or name an input block', '')).toBe(
    `error    :5:24: "fill" can never work on block "save", whose type is Button (lowdefy.yaml:5:15). Use "click".
error    :6:35: "expect.value" can never work on block "heading", whose type is Title (lowdefy.yaml:7:15). Use "expect.text".
error    :7:26: "select" can never work on block "save", whose type is Button (lowdefy.yaml:5:15). Use "click".
error    :8:26: "upload" can never work on block "heading", whose type is Title (lowdefy.yaml:7:15). Use "expect.text".
4 errors in 1 journey
`,
  );
  expect(code).toBe(1);
});

test('validate refuses no step that may work', async ({ folder }) => {
  const steps = [
    'fill: { blockId: card, value: a }',
    'fill: { blockId: stars, value: a }',
    'select: { blockId: save, value: Save }',
    'upload: { blockId: browse, files: a.txt }',
  ];
  expect(await validate(folder({ 'lowdefy.yaml': TYPES, 'a.txt': '' }), steps, 'form')).toMatchObject({
    code: 0,
    output: '0 errors in 1 journey\n',
  });
});
