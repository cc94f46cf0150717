// Which folder of src may import which, types included. docs/architecture.md draws it.

/** Each may import those after it. */
const NODE = [
  'cli',
  '(server|playwright|index\\.ts)',
  'tools',
  'harden',
  'record',
  'explore',
  'authoring',
  'report',
  'suite',
  'project',
  'runner',
  'changes',
  'journey',
  'steps',
  'capture',
  'data',
  'dev-server',
  'mail',
  'lowdefy',
  'browser',
];
const PAGE = ['injected', 'recorder', 'survey', 'adapters', 'targets', 'page'];
const LAYERS = [...NODE, ...PAGE, 'protocol', 'base'];

const inside = (folders) => `^src/(${folders.join('|')})(/|$)`;
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    rule('cycle', {}, { circular: true }),
    rule('unresolved', {}, { couldNotResolve: true }),
    rule('folder-with-no-layer', { pathNot: inside(LAYERS) }, {}),
    rule('folder-with-no-layer', {}, { path: '^src/', pathNot: inside(LAYERS) }),
    ...LAYERS.slice(1).map((layer, index) =>
      rule('import-points-up', { path: inside([layer]) }, { path: inside(LAYERS.slice(0, index + 1)) }),
    ),
    rule(
      'only-the-toolkit-is-known-to-node',
      { path: inside(NODE) },
      { path: inside(PAGE), pathNot: '^src/injected/toolkit\\.ts$' },
    ),
    rule(
      'libraries-build-only-on-html-and-aria',
      { path: '^src/adapters/([^/]+)/' },
      { path: '^src/adapters/', pathNot: '^src/adapters/($1|html|aria)/' },
    ),
    rule(
      'lowdefy-outside-its-folders',
      { pathNot: inside(['lowdefy', 'adapters/lowdefy', 'protocol/lowdefy']) },
      { path: inside(['protocol/lowdefy']) },
    ),
    rule(
      'playwright-outside-browser',
      { pathNot: inside(['browser']) },
      { path: 'node_modules/playwright-core/' },
    ),
  ],
  options: {
    // TypeScript 7 has no API for JavaScript to call.
    parser: 'swc',
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
