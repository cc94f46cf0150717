import { applyEdits, WrittenSteps } from '../../dist/harden/fix/written-steps.js';
import { selectJourneys } from '../../dist/suite/select.js';
import { writeFiles } from '../support/cli.js';
import { expect, test } from '../support/fixtures.js';

const CHECK = { expect: { text: { blockId: 'a', contains: 'No: "1" # or\n2' } } };
const HEAD = 'name: a\npageId: p\n';
const BLOCK = `${HEAD}steps: # all\n  # first\n  - click: a # why\n\n  - fill:\n      blockId: b\n      value: |\n        two\n        lines\n\n  # last\n  - press: 'Enter'`;
const JOURNEY = { name: 'a', pageId: 'p', steps: [{ click: 'a' }, { click: 'b' }] };

const FILES = {
  'a block list with comments and no last line end': BLOCK,
  'CRLF and a byte order mark': `\uFEFF${BLOCK.replaceAll('\n', '\r\n')}\r\n`,
  'lone carriage returns': BLOCK.replaceAll('\n', '\r'),
  'a list that is not indented, in a list of journeys':
    '- name: a\n  steps:\n  - &go { click: a }\n  - *go\n  pageId: p\n',
  'a flow list': `---\n${HEAD}steps: [click: a, { click: b }, ] # two\n...\n`,
  'a flow list of several lines': `${HEAD}steps: [\n  { click: a }, # one\n  { click: b }\n]\n`,
  'JSON with tabs.json': JSON.stringify(JOURNEY, null, '\t'),
  'JSON on one line.json': JSON.stringify([JOURNEY]),
};

function load(cwd, name) {
  const [file] = selectJourneys({ workingDirectory: cwd, configDirectory: cwd, paths: [name] }).all;
  expect(file.invalid).toEqual([]);
  return file.journeys[0];
}

for (const [title, text] of Object.entries(FILES))
  test(`a check goes anywhere in ${title.replace('.json', '')}, and nothing else changes`, ({ folder }) => {
    const isJson = title.endsWith('.json');
    const name = isJson ? 'a.json' : 'a.yaml';
    const cwd = folder({ [name]: text });
    const loaded = load(cwd, name);
    const { steps } = loaded.journey;
    const written = WrittenSteps.find(text, loaded);
    const indexes = [...steps.keys(), steps.length];
    const edits = indexes.map((index) => written.edit(written.slotOf(index), [CHECK, CHECK], { isJson }));
    const edited = applyEdits(text, edits);
    writeFiles(cwd, { [name]: edited });
    expect(load(cwd, name).journey.steps).toEqual([
      CHECK,
      CHECK,
      ...steps.flatMap((step) => [step, CHECK, CHECK]),
    ]);
    expect(edits.reduce((rest, edit) => rest.replace(edit.text, ''), edited)).toBe(text);
    if (isJson) expect(JSON.parse(edited)).toBeDefined();
  });

test('no check goes inside a _ref, or into steps that others may share', ({ folder }) => {
  const find = (text) =>
    WrittenSteps.find(text, load(folder({ 'a.yaml': text, 'two.yaml': '[click: a, click: b]' }), 'a.yaml'));
  const written = find(`${HEAD}steps:\n  - _ref: two.yaml\n  - _ref: two.yaml\n  - click: c\n`);
  expect([0, 1, 2, 3, 4, 5].map((index) => written.slotOf(index))).toEqual([
    0,
    undefined,
    1,
    undefined,
    2,
    3,
  ]);
  expect(find(`${HEAD}steps: { _ref: two.yaml }\n`)).toBeUndefined();
  expect(find(`${HEAD}steps: &shared\n  - click: a\n`)).toBeUndefined();
});
