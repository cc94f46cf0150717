// What release 0.1.0 offered and stored. When this fails, change the code: never the record.

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { LEADS } from '../support/cases.js';
import { ROOT } from '../support/cli.js';
import { commandBreaks, dataBreaks, eachEntry, listBreaks, schemaBreaks } from './breaks.js';
import { install, NAME, RELEASE, readJson } from './installation.mjs';
import { readCommands, readExports, readRoutes, readTools, specifierOf } from './read-interface.mjs';

const old = readJson(RELEASE, 'interface.json');
const STORED = join(RELEASE, 'project');

/** A project's results.json, by file and line. It lists journeys as they end, and two run at once. */
function resultsIn(project) {
  const report = readJson(project, 'reports/results.json');
  report.results.sort((a, b) => a.filePath.localeCompare(b.filePath) || a.line - b.line);
  return report;
}

/** One copy of the stored project, with today's build, for the tests of the enclosing block. */
function sharedInstallation() {
  const shared = {};
  test.describe.configure({ mode: 'default' });
  test.beforeAll(() => void Object.assign(shared, install(ROOT)));
  test.afterAll(() => shared.remove());
  return shared;
}

test.describe('the interface of 0.1.0', () => {
  const today = sharedInstallation();

  test('every subpath still exports its values', async () => {
    const now = await readExports(today, Object.keys(old.exports));
    expect(now).toMatchObject(old.exports);
  });

  test('every type is still exported', async () => {
    const lines = Object.entries(old.types).map(
      ([subpath, names]) => `export type { ${names.join(', ')} } from '${specifierOf(subpath)}';`,
    );
    writeFileSync(join(today.directory, 'types.ts'), lines.join('\n'));
    expect(await today.compile('types.ts')).toMatchObject({ code: 0, output: '' });
  });

  test('code that was written for it still compiles', async () => {
    expect(await today.compile('library.ts')).toMatchObject({ code: 0, output: '' });
  });

  test('the bin is still a Node script', () => {
    expect(readFileSync(join(ROOT, today.manifest.bin[NAME]), 'utf8')).toMatch(/^#!\/usr\/bin\/env node\n/);
  });

  test('every command still takes its arguments, flags and choices', async () => {
    expect(eachEntry(old.commands, await readCommands(today), 'command', commandBreaks)).toEqual([]);
  });

  test('flags still take their largest values', async () => {
    const flags = '--timeout 60000 --concurrency 64 --repeat 10000 --slow-mo 60000 --port 65535 --shard 1/1';
    const { code, output } = await today.cli('test', 'journeys/steps.yaml', '--list', ...flags.split(' '));
    expect(code, output).toBe(0);
  });

  for (const [flags, routes] of [
    [[], old.routes],
    [['--allow-authoring'], old.authoringRoutes],
  ]) {
    test(`${['serve', ...flags].join(' ')} still answers its routes`, () =>
      today.serving(flags, async (url) => {
        expect(eachEntry(routes, await readRoutes(url), 'route', listBreaks)).toEqual([]);
        // A route that is there refuses the unknown key, and so starts no app. One that is not says 404 or 405.
        for (const route of Object.keys(routes)) {
          const [method, path] = route.split(' ');
          const body = method === 'POST' ? '{"unknown": 1}' : undefined;
          const init = { method, body, headers: { 'content-type': 'application/json' } };
          const { status } = await fetch(`${url}${path.replace(/\{.*\}/, 'desk')}?unknown=1`, init);
          expect(status, route).toBe(400);
        }
      }));
  }

  test('serve still has MCP at /lowdefy-docs/mcp', () =>
    today.serving([], async (url) => {
      expect(Object.keys(await readTools(today, [], url))).toEqual(
        expect.arrayContaining(Object.keys(old.tools[''])),
      );
    }));

  for (const [flags, tools] of Object.entries(old.tools)) {
    test(`${`mcp ${flags}`.trim()} still offers its tools, with their inputs`, async () => {
      const now = await readTools(today, flags.match(/\S+/g) ?? []);
      expect(eachEntry(tools, now, 'tool', schemaBreaks)).toEqual([]);
    });
  }
});

test.describe('a project of 0.1.0, run today', () => {
  const today = sharedInstallation();
  const resultOf = (name) => resultsIn(today.directory).results.find((each) => each.name === name);
  let output: string;

  test.beforeAll(async () => {
    ({ output } = await today.cli('test'));
  });

  test('its results.json is replaced', () => {
    expect(resultsIn(today.directory).startedAt, output).not.toBe(resultsIn(STORED).startedAt);
  });

  test('every journey has the verdict that it had', () => {
    const verdicts = ({ results }) => results.map(({ name, status }) => `${status}: ${name}`);
    expect(verdicts(resultsIn(today.directory)), output).toEqual(verdicts(resultsIn(STORED)));
  });

  test('results.json has every key and value that it had, but for times and paths', () => {
    const varies = / (startedAt|durationMs|app url|app directory|failure screenshot|screenshots \d+ path)$/;
    // _unique gives another token on each run, and a message may now go on, with leads or with the targets of a tie.
    const [was, is] = [STORED, today.directory].map((project) =>
      JSON.parse(
        JSON.stringify(resultsIn(project)).replaceAll(/"user-\w+"/g, '"user-token"'),
        (key, value) => (key === 'message' ? value.split(LEADS)[0].split(' They are: ')[0] : value),
      ),
    );
    expect(dataBreaks(was, is, 'results', varies)).toEqual([]);
  });

  test('last-run.json has every key and value that it had', () => {
    expect(readJson(today.directory, 'reports/last-run.json')).toMatchObject(
      readJson(STORED, 'reports/last-run.json'),
    );
  });

  test('its baselines are matched where they lie', () => {
    for (const name of ['Café: a form [row 1]', 'x'.repeat(51)]) {
      expect(resultOf(name).status, output).toBe('passed');
      expect(resultOf(name).baselinesWritten).toBeUndefined();
    }
  });

  test('its checkpoint is started from, with all its state', () => {
    expect(resultOf('from a checkpoint'), output).toMatchObject({
      status: 'passed',
      state: { pickup: '2031-03-14T00:00:00.000Z', lines: [{ item: 'Rope', count: 3 }] },
    });
  });

  test('its reporters write to its output folder', () => {
    expect(readdirSync(join(today.directory, 'reports'))).toEqual(
      expect.arrayContaining(['index.html', 'junit.xml']),
    );
  });

  test('its beforeEach runs once for each journey', () => {
    const ran = resultsIn(today.directory).results.filter(({ steps }) => steps);
    expect(readFileSync(join(today.directory, 'reports/resets.log'), 'utf8').match(/reset/g)).toHaveLength(
      ran.length,
    );
  });
});

test.describe('a project of 0.1.0, not yet run', () => {
  const today = sharedInstallation();

  test('its settings for a remote app and browser are read', async () => {
    const { code, output } = await today.cli(
      'test',
      '--config-directory',
      'remote',
      '--list',
      '--tag',
      'smoke',
    );
    expect(output).toMatch(/^people /m);
    expect(code).toBe(0);
  });

  test('--last-failed runs what its last-run.json names', async () => {
    const { output } = await today.cli('test', '--last-failed');
    const { results } = resultsIn(today.directory);
    expect(
      results.map(({ filePath, status }) => `${status}: ${filePath}`),
      output,
    ).toEqual(['invalid: journeys/failing/invalid.yaml', 'failed: journeys/failing/wrong.yaml']);
  });
});
