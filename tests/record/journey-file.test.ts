import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseAllDocuments } from 'yaml';
import { addToFile } from '../../dist/authoring/journey-file.js';
import { runCli } from '../support/cli.js';
import { expect, test } from '../support/fixtures.js';

const OLD = { name: 'old', pageId: 'a', steps: [{ click: 'b' }] };
const NEW = { name: 'new: "one"', pageId: 'a', steps: [{ fill: { label: 'Note', value: 'two\nlines' } }] };
const FILES = {
  'one.yaml': '# mine\nname: old\npageId: a\nsteps:\n  - click: b',
  'list.yaml': '\uFEFF- name: old   # mine\r\n  pageId: a\r\n  steps: [{ click: b }]\r\n',
  'indented.yml': '---\n  - name: old\n    pageId: a\n    steps: [{ click: b }]\n# the end',
  'flow.yaml': `[${JSON.stringify(OLD)}]\n`,
  'one.json': JSON.stringify(OLD),
  'list.json': `[\r\n  ${JSON.stringify(OLD)}\r\n]\r\n`,
};

for (const [name, text] of Object.entries(FILES))
  test(`record adds to ${name}, and keeps what is there`, ({ folder }) => {
    const path = join(folder(FILES), name);
    addToFile(path, NEW);
    const after = readFileSync(path, 'utf8');
    expect(parseAllDocuments(after.replace('\uFEFF', '')).flatMap((document) => document.toJS())).toEqual([
      OLD,
      NEW,
    ]);
    expect(after).toContain(name.endsWith('json') ? JSON.stringify(OLD) : text);
    expect(/(?<!\r)\n/.test(after)).toBe(!text.includes('\r\n'));
  });

test('record refuses bad input before it opens anything', async ({ folder }) => {
  const cwd = folder({ 'broken.yaml': 'name: [', 'package.json': '{"name": "mine"}' });
  const refusals = {
    'must end in .yaml': ['page', '--file', 'a.txt'],
    'broken.yaml:1': ['page', '--file', 'broken.yaml'],
    'other than journeys': ['page', '--file', 'package.json'],
    'would leave the app': ['https://example.test', '--file', 'a.yaml'],
    '--user takes none': ['page', '--file', 'a.yaml', '--user', 'admin'],
  };
  for (const [message, args] of Object.entries(refusals))
    expect(await runCli(['record', ...args], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
});
