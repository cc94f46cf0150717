import { appendFileSync, cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { findBrowser } from '../../dist/browser/find-browser.js';
import { runCli } from '../support/cli.js';
import { expect, test } from '../support/doors.js';
import { EXAMPLE_DIRECTORY, freePort } from '../support/example.mjs';
import { test as viewerTest } from '../support/viewer.js';

const APP = join(EXAMPLE_DIRECTORY, 'app');
const BOOK = [
  { fill: { blockId: 'recipient', value: 'Otter Books' } },
  { select: { blockId: 'country', value: 'Iceland' } },
  { fill: { blockId: 'weight', value: 8 } },
  { click: 'terms' },
  { click: 'book' },
];

function copyOfApp(folder) {
  const cwd = folder();
  cpSync(APP, cwd, { recursive: true });
  symlinkSync(join(EXAMPLE_DIRECTORY, 'node_modules'), join(cwd, 'node_modules'));
  writeFileSync(join(cwd, 'package.json'), '{"type": "module"}');
  return cwd;
}

test('an agent goes round the loop: outline, failure, location, fix, pass, save', async ({ folder, mcp }) => {
  const cwd = copyOfApp(folder);
  const edit = (file, change) =>
    writeFileSync(join(cwd, file), change(readFileSync(join(cwd, file), 'utf8')));
  edit('pages/booking.yaml', (text) => text.replace('booked.destination', 'booked.destinaton'));
  const { call } = await mcp(
    ['--allow-authoring', '--dev-command', `npm --prefix "${EXAMPLE_DIRECTORY}" start -- --app "${cwd}"`],
    { cwd },
  );

  const { images: _, ...outline } = await call('lowdefy_page_outline', { pageId: 'booking' });
  expect(JSON.stringify(outline).length).toBeLessThanOrEqual(2000);
  expect(outline.requests).toEqual(['book_shipment']);
  expect(outline.blocks).toEqual(
    expect.arrayContaining([
      {
        id: 'service',
        type: 'RadioSelector',
        label: 'Service',
        value: 'Standard',
        options: ['Economy', 'Standard', 'Express'],
      },
      { id: 'book', type: 'Button', label: 'Book shipment' },
    ]),
  );

  const journey = {
    pageId: 'booking',
    timeout: 3000,
    steps: [...BOOK, { expect: { text: { blockId: 'booked_summary', contains: 'Otter Books in Iceland' } } }],
  };
  expect(await call('lowdefy_validate', { journey })).toMatchObject({ valid: true, errors: [], advice: [] });
  const { failure } = await call('lowdefy_run_journey', journey);
  expect(failure.actual).toContain('Otter Books in null');
  expect((await call('lowdefy_save_journey', { name: 'a booking' })).error).toContain('did not pass');

  const [file, line] = failure.blockLocation.split(':');
  edit(file, (text) => {
    const lines = text.split('\n');
    expect(lines[line - 1]).toContain('id: booked_summary');
    return [...lines.slice(0, line), lines.slice(line).join('\n').replace('destinaton', 'destination')].join(
      '\n',
    );
  });
  expect((await call('lowdefy_run_journey', journey)).passed).toBe(true);
  const saved = await call('lowdefy_save_journey', { name: 'A booking' });
  expect(saved.file).toBe(join(cwd, 'tests/journeys/a-booking.yaml'));
  expect(readFileSync(saved.file, 'utf8')).toContain(
    '\n  - fill: { blockId: recipient, value: Otter Books }\n',
  );
  expect((await call('lowdefy_save_journey', { name: 'a booking' })).error).toContain('already exists');
  expect((await call('lowdefy_save_journey', { name: 'b', file: '../b.yaml' })).error).toContain(
    'below the journeys directory',
  );
  expect((await call('lowdefy_run_tests')).summary).toEqual({ total: 1, passed: 1, failed: 0 });
});

test('the default tools are few and small, and writing is opt-in', async ({ mcp, serve }) => {
  const names = async (...args) =>
    (await (await mcp(args)).client.listTools()).tools.map(({ name }) => name.replace('lowdefy_', ''));
  const { client, call } = await mcp([]);
  expect(JSON.stringify(await client.listTools()).length).toBeLessThanOrEqual(10_000);
  const [usual, all] = await Promise.all([names(), names('--tools', 'all')]);
  expect(usual).toEqual(expect.arrayContaining(['page_outline', 'inspect_state', 'validate']));
  expect(all.filter((name) => !usual.includes(name))).toEqual([
    'eval_operator',
    'run_request',
    'find_config',
    'app_map',
    'list_state_checkpoints',
    'load_state',
    'checkpoint_to_mocks',
  ]);
  expect((await call('lowdefy_save_journey', { name: 'a' })).error).toContain('--allow-authoring');
  const snapshot = await fetch(`${(await serve([])).url}/lowdefy-docs/state-checkpoints/snapshot`, {
    method: 'POST',
  });
  expect(snapshot.status).toBe(404);
});

test('outline, state, operators and requests, over HTTP', async ({ lowdefy, serve, folder }) => {
  const cwd = copyOfApp(folder);
  const { url } = await serve(['--url', (await lowdefy()).url], { cwd });
  const get = async (path, query) =>
    (
      await fetch(
        `${url}/lowdefy-docs/${path}?${new URLSearchParams(Object.entries(query).map(([key, value]) => [key, JSON.stringify(value)]))}`,
      )
    ).json();
  const post = async (path, body) =>
    (
      await fetch(`${url}/lowdefy-docs/${path}`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      })
    ).json();
  const urlQuery = { search: 'TW-123' };

  const outline = await get('outline/shipments', {
    urlQuery,
    steps: [
      { click: { blockId: 'shipments_grid', row: 0, text: 'Edit' } },
      { fill: { blockId: 'edit.recipient', value: '' } },
      { click: { text: 'Save' } },
    ],
  });
  expect(outline.front).toMatchObject({
    layer: 'the open dialog "Edit shipment"',
    blockId: 'edit_modal',
    controls: expect.arrayContaining(['Cancel', 'Save']),
  });
  expect(outline.blocks[1]).toMatchObject({
    id: 'edit.recipient',
    required: true,
    invalid: 'Enter who receives the shipment.',
  });
  expect(outline.blocks.find(({ id }) => id === 'shipments_grid')).toMatchObject({
    rows: 100,
    columns: expect.arrayContaining(['price', 'edit']),
  });

  const inspected = await get('inspect-state/shipments', { urlQuery });
  expect(inspected).toMatchObject({
    state: { count: 100 },
    requests: { search_shipments: [{ payload: { query: 'TW-123' } }] },
    leftOut: expect.arrayContaining([expect.stringMatching(/data.rows: the last \d+ of 100 items/)]),
  });
  expect(inspected.eventLog[0]).toMatchObject({ eventName: 'onMountAsync', success: true });
  expect(JSON.stringify(inspected).length).toBeLessThan(20_000);

  const expression = [
    { '_string.concat': [{ _state: 'depot' }, '!'] },
    { _sum: [1, 2] },
    { '_string.concat': 1 },
  ];
  expect(await post('eval-operator', { pageId: 'booking', expression })).toMatchObject({
    value: ['Rotterdam!', { _sum: [1, 2] }, null],
    errors: [expect.stringContaining('no operator _sum'), expect.stringContaining('_string.concat')],
  });

  const request = { pageId: 'shipments', urlQuery, requestId: 'search_shipments' };
  expect(await post('run-request', request)).toMatchObject({
    refused: true,
    reason: expect.stringContaining('allowWriteRequests'),
  });
  expect((await post('run-request', { ...request, requestId: 'serch_shipments' })).error).toContain(
    'Nearest: search_shipments',
  );
  appendFileSync(join(cwd, 'lowdefy.yaml'), 'cli: { agentTools: { allowWriteRequests: true } }');
  expect(await post('run-request', request)).toMatchObject({
    success: true,
    response: { data: { count: 100 } },
  });
  const large = await post('run-request', { ...request, payload: { query: 'TW-12' } });
  expect(JSON.parse(readFileSync(large.file, 'utf8')).data.count).toBe(1000);
});

test('a checkpoint is stored, listed, loaded, started from and turned into mocks', async ({
  lowdefy,
  mcp,
  folder,
}) => {
  const cwd = folder();
  const { call } = await mcp(['--url', (await lowdefy()).url, '--tools', 'all', '--allow-authoring'], {
    cwd,
  });
  const snapshot = {
    name: 'booked',
    pageId: 'booking',
    steps: [{ fill: { blockId: 'pickup', value: '2031-03-14' } }, ...BOOK],
  };
  const { file } = await call('lowdefy_snapshot_state', snapshot);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({
    formatVersion: 1,
    state: { country: 'IS' },
  });
  expect((await call('lowdefy_snapshot_state', snapshot)).error).toContain('already exists');
  expect((await call('lowdefy_snapshot_state', { ...snapshot, name: '../out' })).error).toContain(
    'The checkpoint name',
  );
  expect(
    (await call('lowdefy_snapshot_state', { name: 'lost', pageId: 'booking', steps: [{ back: true }] }))
      .error,
  ).toContain('Step 0 failed');
  expect(existsSync(file.replace('booked', 'lost'))).toBe(false);
  expect((await call('lowdefy_list_state_checkpoints')).checkpoints).toMatchObject([
    { name: 'booked', pageId: 'booking', requests: ['book_shipment'] },
  ]);
  const { state, requests } = await call('lowdefy_load_state', { name: 'booked' });
  expect([state.recipient, requests.book_shipment[0].response.data.weight]).toEqual(['Otter Books', 8]);

  const { mocks } = await call('lowdefy_checkpoint_to_mocks', { name: 'booked' });
  const steps = [
    { expect: { value: { blockId: 'pickup', equals: '2031-03-14' } } },
    { click: 'book' },
    { expect: { text: { blockId: 'booked_summary', contains: state.booked.reference } } },
  ];
  expect(
    (await call('lowdefy_run_journey', { pageId: 'booking', checkpoint: 'booked', mocks, steps })).failure,
  ).toBeUndefined();
  expect(
    (await call('lowdefy_run_journey', { pageId: 'booking', checkpoint: 'booked', timeout: 2000, steps }))
      .failure.index,
  ).toBe(2);
  const unmade = {
    pageId: 'booking',
    checkpoint: 'booked',
    timeout: 500,
    steps: [{ wait: { request: 'book_shipment' } }],
  };
  expect((await call('lowdefy_run_journey', unmade)).failure.actual).toBe('it was never called');
  expect(
    (await call('lowdefy_run_journey', { pageId: 'account', checkpoint: 'booked', steps })).error,
  ).toContain('is of page "booking"');
  expect(
    (await call('lowdefy_run_journey', { pageId: 'booking', checkpoint: 'boked', steps })).error,
  ).toContain('Nearest: booked');
});

test("a developer's tab is read, and left as it was", async ({ lowdefy, mcp, folder }) => {
  const [{ url }, port] = [await lowdefy(), await freePort()];
  const context = await chromium.launchPersistentContext(folder(), {
    executablePath: (await findBrowser()).path,
    args: [`--remote-debugging-port=${port}`],
  });
  try {
    const tab = await context.newPage();
    await tab.goto(`${url}/booking`);
    await tab.locator('#bl-recipient input').fill('Typed by hand');
    const globals = await tab.evaluate('Object.getOwnPropertyNames(window)');
    const { call } = await mcp(['--url', url, '--tools', 'all', '--attach', `http://127.0.0.1:${port}`]);
    expect((await call('lowdefy_inspect_state', { source: 'tab', state: ['recipient'] })).state).toEqual({
      recipient: 'Typed by hand',
    });
    expect(
      (
        await call('lowdefy_eval_operator', {
          source: 'tab',
          pageId: 'booking',
          expression: { _state: 'recipient' },
        })
      ).value,
    ).toBe('Typed by hand');
    expect((await call('lowdefy_inspect_state', { source: 'tab', user: {} })).error).toContain(
      '"user" is refused',
    );
    expect((await call('lowdefy_inspect_state', { source: 'tab', pageId: 'account' })).error).toContain(
      'Its tabs of the app show: booking',
    );
    expect(await tab.evaluate('Object.getOwnPropertyNames(window)')).toEqual(globals);
  } finally {
    await context.close();
  }
});

viewerTest(
  '--coverage names what no journey reached, in the terminal and the report',
  async ({ lowdefy, folder, tab }) => {
    const cwd = folder({
      'tests/journeys/a.json': JSON.stringify({
        name: 'a',
        pageId: 'booking',
        steps: [...BOOK, { click: { text: 'Done' } }],
      }),
    });
    const { code, output } = await runCli(
      [
        'test',
        '--url',
        (await lowdefy()).url,
        '--coverage',
        '--app-directory',
        APP,
        '--reporter',
        'html',
        '--output',
        '.',
      ],
      { cwd },
    );
    expect(code).toBe(0);
    expect(output).toMatch(
      /Coverage: 1 of 9 pages, 6 of \d+ controls, 1 of 8 requests. Not reached:\n +pages: shipments, /,
    );
    expect(output).toContain('controls on booking: header_sign_out, header_sign_in, pickup, service,');
    await tab.goto(pathToFileURL(join(cwd, 'index.html')).href);
    await tab.getByText('requests reached').click();
    await expect(tab.getByText('delete_shipment on shipments')).toBeVisible();
  },
);
