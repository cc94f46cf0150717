import { describeProblem } from '../../dist/base/yaml/source.js';
import { problemsOf } from '../../dist/journey/load.js';
import { readAppIndex } from '../../dist/lowdefy/config/app-index.js';
import { selectJourneys } from '../../dist/suite/select.js';
import { validateFiles } from '../../dist/suite/validate.js';
import { expect, test } from '../support/fixtures.js';

const HEAD = 'name: a\npageId: page\nsteps:\n';
const load = (cwd) =>
  selectJourneys({ workingDirectory: cwd, configDirectory: cwd, paths: ['a.yaml'] }).files[0];

test('_ref takes vars, with defaults, paths, steps and nested files', ({ folder }) => {
  const { journeys, invalid } = load(
    folder({
      'a.yaml': `${HEAD}  - _ref: { path: outer.yaml, vars: { who: { zip: 01234 }, more: [ { _ref: two.yaml } ] } }`,
      'outer.yaml':
        '- _ref: { path: inner.yaml, vars: { zip: { _var: who.zip } } }\n- click: { _var: { key: button, default: save } }\n- _var: more',
      'inner.yaml': 'fill: { blockId: zip, value: { _var: zip } }',
      'two.yaml': '- click: b\n- click: c',
    }),
  );
  expect(invalid).toEqual([]);
  expect(journeys[0].journey.steps).toEqual([
    { fill: { blockId: 'zip', value: '01234' } },
    { click: 'save' },
    { click: 'b' },
    { click: 'c' },
  ]);
});

const SHARED = {
  'b.yaml': 'click: { _var: name }',
  'c.yaml': 'click: { _var: { key: name, default: save } }',
  'd.yaml': '_ref: b.yaml',
};
const KEEP = '  - remember: { as: order, url: true }\n';
const REFUSED = {
  '  - _ref: { path: b.yaml, vars: { nme: x } }':
    'b.yaml:1:8: The "_ref" gives no variable "name". Nearest: nme. Reached through _ref at a.yaml:4:5.',
  '  - _ref: { path: c.yaml, vars: { nme: x } }':
    'a.yaml:4:35: "c.yaml" does not use the variable "nme". Nearest: name.',
  '  - _ref: { path: d.yaml, vars: { name: x } }': 'b.yaml:1:8: The "_ref" gives no variable "name".',
  '  - _ref: { path: b.yaml, vars: { name: [] } }':
    'a.yaml:4:41: "click" must be text or an object, but is a list. Reached through _var at b.yaml:1:8',
  '  - _ref: { path: b.yaml, vars: [] }': 'a.yaml:4:33: "vars" is an object',
  '  - click: { _var: name }': 'a.yaml:4:12: "_var" reads the "vars" of the "_ref"',
  [`${KEEP}  - click: { _remembered: ordr }`]: 'a.yaml:5:12: No step remembers "ordr". Nearest: order.',
  [`  - click: { _remembered: order }\n${KEEP}`]: 'a.yaml:4:12: "order" is used before it is remembered.',
  [`${KEEP}  - task: { _remembered: order }`]: 'a.yaml:5:11: "_remembered" stands for a value.',
  [`${KEEP}  - click: { text: { _remembered: order }, row: 1 }`]: 'a.yaml:5:44: "row" needs',
  [`${KEEP}urlQuery: { id: { _remembered: order } }`]: 'a.yaml:5:17: "_remembered" only works in steps',
  '  - remember: { as: a }': 'a.yaml:4:15: "remember" needs exactly one of',
  '  - task: { name: a, command: ls }': 'a.yaml:4:22: A journey cannot supply a command.',
  '  - expect: { url: { matches: "(" } }': 'a.yaml:4:31: "(" is not a regular expression.',
  '  - expect: { status: 403 }': 'a.yaml:4:5: "status" reads the answer to a "request" or "call" step',
  '  - call: { endpoint: a, as: system }': 'a.yaml:4:30: "as: system" is refused: it needs the inside',
  '  - call: { endpoint: a, as: bb }\npeople: { bob: none }': 'a.yaml:4:30: Nobody is named "bb".',
  '  - call: { endpoint: ../a }': 'a.yaml:4:23: "../a" is not the id of a request or endpoint.',
};

test('a fault in a variable, a remembered name or a call is refused at its place', ({ folder }) => {
  for (const [steps, message] of Object.entries(REFUSED))
    expect
      .soft(
        problemsOf(load(folder({ ...SHARED, 'a.yaml': HEAD + steps })))
          .map(describeProblem)
          .join('\n'),
        steps,
      )
      .toContain(message);
});

test('a wait may be longer than a minute', ({ folder }) => {
  expect(load(folder({ 'a.yaml': `${HEAD}  - wait: { ms: 65000 }` })).invalid).toEqual([]);
});

test('with no pageId, a step about a page is refused', ({ folder }) => {
  const file = load(folder({ 'a.yaml': 'name: a\nsteps:\n  - call: { endpoint: a }\n  - click: b' }));
  expect(problemsOf(file).map(describeProblem)).toEqual([
    'a.yaml:4:5: A journey needs "pageId". Without one no page opens, and this step is about a page.',
  ]);
});

test("ids are checked against the app's config, around remembered values", ({ folder }) => {
  const cwd = folder({
    'lowdefy.yaml':
      'pages:\n  - { id: page, type: Box }\n  - { id: other, type: Box, requests: [ { id: save } ] }',
    'a.yaml': `${HEAD}${KEEP}  - click: { _remembered: order }\n  - goto: { _remembered: order }\n  - request: { pageId: page, requestId: save }\n  - expect: { status: 200 }`,
  });
  expect(validateFiles([load(cwd)], readAppIndex(cwd)).map(describeProblem)).toEqual([
    'a.yaml:7:41: The app has, on page "page", no request "save".',
  ]);
});
