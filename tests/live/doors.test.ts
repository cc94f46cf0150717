import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { expect, test } from '../support/doors.js';
import { BOOK } from '../support/example-app.js';
import { sharedSetUp } from '../support/shared-set-up.js';

const fill = (value) => ({ fill: { blockId: 'recipient', value } });
const holds = (equals) => ({ expect: { state: { path: 'recipient', equals } } });

test.describe('over MCP', () => {
  const shared = sharedSetUp(async ({ mcp, lowdefy, folder }) => {
    const cwd = folder();
    const { call } = await mcp(['--url', (await lowdefy()).url, '--allow-authoring'], { cwd });
    return { cwd, call, run: (input) => call('lowdefy_run_journey', input) };
  });

  test('a failed journey goes on from where it stopped, and each answer is of its own steps', async () => {
    const { run } = shared;
    const first = await run({
      pageId: 'booking',
      keep: true,
      steps: [fill('Ada'), { click: 'bok' }, holds('Ada')],
    });
    expect(first).toMatchObject({ passed: false, failure: { index: 1 }, live: expect.any(String) });
    const second = await run({ resume: first.live, steps: [holds('Ada'), holds('Grace')] });
    expect(second).toMatchObject({ passed: false, failure: { index: 1 }, live: first.live });
    expect(second.steps.map(({ index, status }) => [index, status])).toEqual([
      [0, 'ok'],
      [1, 'failed'],
    ]);
    const last = await run({ resume: first.live, keep: false, steps: [holds('Ada')] });
    expect(last).toMatchObject({ passed: true, changes: [] });
    expect(last.live).toBeUndefined();
    expect((await run({ resume: first.live, steps: [] })).error).toContain(
      'has ended: a call had "keep": false',
    );
  });

  test('changes are checks that fail before the steps, and hold after them', async () => {
    const { run } = shared;
    const { live } = await run({ pageId: 'booking', keep: true, steps: BOOK.slice(0, -1) });
    const { changes } = await run({ resume: live, steps: BOOK.slice(-1) });
    expect(changes).toEqual(
      expect.arrayContaining([
        {
          expect: {
            calls: { request: 'book_shipment', payload: expect.objectContaining({ country: 'IS' }) },
          },
        },
        { expect: { text: { blockId: 'booked_summary', contains: expect.stringContaining('Otter Books') } } },
        { expect: { state: { path: 'booked', equals: expect.objectContaining({ weight: 8 }) } } },
      ]),
    );
    expect((await run({ resume: live, steps: changes })).passed).toBe(true);
    expect((await run({ resume: live, steps: [{ click: { text: 'Done' } }] })).changes).toEqual([
      { expect: { hidden: 'booked_modal' } },
    ]);
    const before = await run({ pageId: 'booking', keep: true, steps: BOOK.slice(0, -1) });
    for (const change of changes)
      expect((await run({ resume: before.live, timeout: 200, steps: [change] })).passed).toBe(false);
  });

  test('the outline, state and screenshot tools read the live page', async () => {
    const { run, call } = shared;
    const { live: resume } = await run({ pageId: 'booking', keep: true, steps: [fill('Ada')] });
    expect((await call('lowdefy_page_outline', { resume })).blocks).toContainEqual(
      expect.objectContaining({ id: 'recipient', value: 'Ada' }),
    );
    expect((await call('lowdefy_inspect_state', { resume, state: ['recipient'] })).state).toEqual({
      recipient: 'Ada',
    });
    expect((await call('lowdefy_screenshot_page', { resume })).images).toHaveLength(1);
    expect((await call('lowdefy_page_outline', { resume, pageId: 'shipments' })).error).toContain(
      '"pageId" is refused with "resume"',
    );
  });

  test('saving replays the steps that passed, and keeps _unique as it was written', async () => {
    const { run, call, cwd } = shared;
    const unique = { _unique: 'Ada {}' };
    const { live: resume } = await run({
      pageId: 'booking',
      keep: true,
      steps: [fill(unique), { click: 'bok' }],
    });
    await run({ resume, steps: [holds(unique)] });
    expect(await call('lowdefy_save_journey', { name: 'kept', resume })).toMatchObject({
      saved: true,
      stepCount: 2,
    });
    expect(parse(readFileSync(join(cwd, 'tests/journeys/kept.yaml'), 'utf8'))).toEqual({
      name: 'kept',
      pageId: 'booking',
      steps: [fill(unique), holds(unique)],
    });
  });

  test('steps that only passed in the live tab are not saved', async () => {
    const { run, call } = shared;
    const { live: resume } = await run({ pageId: 'booking', keep: true, steps: BOOK });
    const { changes } = await run({ resume, steps: [{ expect: { visible: 'booked_summary' } }] });
    expect(changes).toEqual([]);
    const { state } = await run({ resume, steps: [], state: ['booked.reference'] });
    await run({
      resume,
      steps: [{ expect: { state: { path: 'booked.reference', equals: state['booked.reference'] } } }],
    });
    expect(await call('lowdefy_save_journey', { name: 'once', resume })).toMatchObject({
      saved: false,
      failure: { index: 6 },
    });
  });

  test('bad steps are refused at their own place, and the journey stays open', async () => {
    const { run } = shared;
    const { live: resume } = await run({
      pageId: 'booking',
      keep: true,
      steps: [fill('Ada'), { remember: { as: 'who', state: 'recipient' } }],
    });
    expect((await run({ resume, steps: [holds({ _remembered: 'whom' })] })).error).toMatch(
      /No step remembers "whom".* At steps\[0\]/,
    );
    expect((await run({ resume, pageId: 'booking', steps: [] })).error).toContain('take a "goto" step');
    expect((await run({ resume, timeout: 0, steps: [] })).error).toContain('timeout');
    expect((await run({ resume, steps: [holds({ _remembered: 'who' })] })).passed).toBe(true);
    expect((await run({ pageId: 'booking', keep: true, cases: [{ name: 'a' }], steps: [] })).error).toContain(
      'cannot be kept',
    );
  });
});

test('over HTTP, an unknown, busy or ended journey is a 400 that says which', async ({ serve, site }) => {
  let answer = (_) => {};
  const asked = new Promise((resolve) => {
    answer = resolve;
  });
  const app = await site({
    page: `<button onclick="fetch('/held', { method: 'POST' })">Go</button>`,
    held: (_, response) => answer(response),
  });
  const { post, url } = await serve(['--url', app.url, '--concurrency', '1']);
  const open = async () => (await post({ pageId: 'page', keep: true, steps: [] })).live;
  expect(await post({ resume: 'nobody', steps: [] })).toMatchObject({
    status: 400,
    error: expect.stringContaining('is unknown'),
  });

  const resume = await open();
  const running = post({ resume, steps: [{ click: { text: 'Go' } }] });
  const held = await asked;
  expect(await post({ resume, steps: [] })).toMatchObject({
    status: 400,
    error: expect.stringContaining('is busy'),
  });
  held.end();
  expect((await running).changes).toEqual([{ expect: { calls: { url: '/held' } } }]);
  expect((await (await fetch(`${url}/lowdefy-docs/outline?resume=${resume}`)).json()).controls).toEqual([
    'Go',
  ]);

  // With room for one journey at a time, these could not run if a live one kept its turn.
  const others = [await open(), await open(), await open(), await open()];
  expect(await post({ resume, steps: [] })).toMatchObject({
    status: 400,
    error: expect.stringContaining('has ended: at most 4 are open'),
  });
  expect((await post({ resume: others[0], steps: [] })).passed).toBe(true);
});
