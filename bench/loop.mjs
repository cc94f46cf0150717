// node bench/loop.mjs [rounds]: an agent's loop. A wrong check, one more step, and writing a journey from nothing.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { startExample } from '../tests/support/example.mjs';
import { mailPort, scratch } from './example.mjs';
import { block, button, FLOWS, input } from './flows.mjs';
import { quantile } from './support.mjs';
import { WAYS } from './ways.mjs';

const rounds = Number(process.argv[2] ?? 5);
const app = await startExample({ mailPort });
const [playwright, theirs] = [await WAYS.playwright(app.url), await WAYS.mcp(app.url)];
const client = new Client({ name: 'bench', version: '1' });
const args = [resolve('dist/cli/main.js'), 'mcp', '--url', app.url];
await client.connect(
  new StdioClientTransport({ command: process.execPath, args, cwd: scratch, env: process.env }),
);

let read;
async function call(name, given) {
  const { content, isError } = await client.callTool({ name: `lowdefy_${name}`, arguments: given });
  assert(!isError, content[0].text);
  read.calls += 1;
  read.characters += content[0].text.length;
  return JSON.parse(content[0].text);
}

async function run(given, failsAt) {
  const result = await call('run_journey', given);
  assert.equal(result.failure?.index, failsAt, result.failure?.message);
  return result;
}

const samples = {};
let isWarm = false;
async function measure(key, work) {
  read = { calls: 0, characters: 0 };
  // Our server wipes the last run's contexts in the background.
  await new Promise((done) => setTimeout(done, 400));
  const start = performance.now();
  const theirRead = await work();
  if (isWarm)
    samples[key] = [...(samples[key] ?? []), { ms: performance.now() - start, ...(theirRead ?? read) }];
}

async function wrongChecks() {
  for (const [name, flow] of Object.entries(FLOWS)) {
    const at = flow.journey.steps.findLastIndex((step) => step.expect);
    const { text } = flow.journey.steps[at].expect;
    const ending = (contains) => ({
      ...flow.journey,
      steps: [...flow.journey.steps.slice(0, at), { expect: { text: { ...text, contains } } }],
    });
    await measure(`${name} passes`, async () => void (await run(ending(text.contains))));
    await measure(`${name} fails`, async () => void (await run(ending(`${text.contains}!`), at)));
    await measure(`${name} fails in Playwright`, () =>
      assert.rejects(playwright.run(flow, { lastCheck: '!' }), /toContainText/),
    );
    await playwright.tidy();
  }
}

const fill = (blockId, value) => [
  { fill: { blockId, value } },
  ({ type }) => type(`${block(blockId)} :is(input, textarea)`, value),
];
const tick = (blockId) => [{ click: blockId }, ({ click }) => click(`${block(blockId)} :is(input, button)`)];
const choose = (blockId, value) => [
  { select: { blockId, value } },
  ({ click }) => click(`${block(blockId)} >> text=${value}`),
];
const says = (blockId, contains) => [{ expect: { text: { blockId, contains } } }, ({ see }) => see(contains)];
const pick = (blockId, value) => [
  { select: { blockId, value } },
  ({ click }) =>
    click(`${block(blockId)} .ant-select`).then(() => click(`.ant-select-item-option >> text=${value}`)),
];

/** Each is our step, and the same for Playwright MCP. */
const STEPS = [
  fill('recipient', 'Kelp & Sons'),
  pick('country', 'Albania'),
  choose('service', 'Express'),
  choose('packaging', 'Pallet'),
  fill('pieces', '3'),
  fill('weight', '120'),
  tick('insured'),
  says('declared_value', 'Declared value'),
  fill('declared_value', '900'),
  fill('notes', 'Ring the bell'),
  tick('terms'),
  [{ click: 'book' }, ({ click }) => click(button('book'))],
  says('booked_summary', 'Kelp & Sons in Albania'),
  says('booked_modal', 'Shipment booked'),
  [{ click: { text: 'Done' } }, ({ click }) => click('button:has-text("Done")')],
];
const WRONG = { 5: fill('mass', '120'), 12: says('booked_summary', 'Kelp & Sons to Albania') };
const ours = (steps) => steps.map(([step]) => step);

async function writeAndAdd(round) {
  let resume;
  await measure('writing, ours', async () => {
    resume = (await run({ pageId: 'booking', keep: true, state: false, steps: [] })).live;
    await call('page_outline', { resume });
    await run({ resume, steps: ours(STEPS.with(5, WRONG[5]).with(12, WRONG[12])) }, 5);
    await run({ resume, steps: ours(STEPS.with(12, WRONG[12]).slice(5)) }, 7);
    await run({ resume, steps: ours(STEPS.slice(12)) });
  });
  await theirs.prepare(FLOWS.form);
  await measure('writing, Playwright MCP', () =>
    theirs.goOn(async (moves) => {
      await moves.open('booking');
      for (const [at, [, move]] of STEPS.entries()) {
        if (WRONG[at]) await assert.rejects(WRONG[at][1](moves));
        await move(moves);
      }
    }),
  );
  const name = `Otter Books ${round}`;
  const more = [{ fill: { blockId: 'recipient', value: name } }];
  await measure('one more step, live', async () => void (await run({ resume, steps: more })));
  await measure('one more step, Playwright MCP', () =>
    theirs.goOn(({ type }) => type(input('recipient'), name)),
  );
  await measure('its snapshot of what changed', () =>
    theirs.goOn(({ call }) => call('browser_snapshot', {})),
  );
  await run({ resume, keep: false, steps: [] });
  await theirs.tidy();
  await measure(
    'replaying 15 steps',
    async () => void (await run({ pageId: 'booking', state: false, steps: ours(STEPS) })),
  );
}

for (let round = -1; round < rounds; round += 1) {
  isWarm = round >= 0;
  if (process.argv[3] !== 'writing') await wrongChecks();
  await writeAndAdd(round);
  await fetch(`${app.url}/_backend/reset`, { method: 'POST' });
}
await Promise.all([client.close(), playwright.close(), theirs.close(), app.stop()]);

const median = (taken, field) =>
  Math.round(
    quantile(
      taken.map((sample) => sample[field]),
      0.5,
    ),
  );
console.table(
  Object.fromEntries(
    Object.entries(samples).map(([key, taken]) => [
      key,
      {
        'median ms': median(taken, 'ms'),
        calls: median(taken, 'calls'),
        characters: median(taken, 'characters'),
      },
    ]),
  ),
);
