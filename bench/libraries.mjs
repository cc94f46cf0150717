// A flow on MUI against hand-written Playwright, and how finding by label grows with the page.
// node bench/libraries.mjs [rounds]
import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect } from '@playwright/test';
import { createRunner } from '../dist/index.js';
import { startPages } from '../tests/support/example.mjs';
import { scratch } from './example.mjs';
import { quantile } from './support.mjs';
import { WAYS } from './ways.mjs';

const rounds = Number(process.argv[2] ?? 9);
const WARM_UP = 2;
const SUMMARY = 'Pallet for Kelp & Sons in Norway';

const flow = {
  journey: {
    pageId: 'order',
    steps: [
      { fill: { label: 'Name', value: 'Kelp & Sons' } },
      { select: { label: 'Country', value: 'Norway' } },
      { select: { label: 'Size', value: 'Pallet' } },
      { select: { label: 'Speed', value: 'Express' } },
      { click: { label: 'I accept the terms' } },
      { click: { text: 'Review' } },
      { expect: { text: { role: 'dialog', contains: SUMMARY } } },
      { click: { text: 'Place order' } },
      { expect: { visible: { text: 'Order placed' } } },
    ],
  },
  async playwright({ open }) {
    const page = await open('order');
    await page.getByLabel('Name').fill('Kelp & Sons');
    await page.getByRole('combobox', { name: 'Country' }).click();
    await page.getByRole('option', { name: 'Norway' }).click();
    await page.getByRole('combobox', { name: 'Size' }).click();
    await page.getByRole('option', { name: 'Pallet' }).click();
    await page.getByLabel('Express').check();
    await page.getByLabel('I accept the terms').check();
    await page.getByRole('button', { name: 'Review' }).click();
    await expect(page.getByRole('dialog')).toContainText(SUMMARY);
    await page.getByRole('button', { name: 'Place order' }).click();
    await expect(page.getByText('Order placed')).toBeVisible();
  },
};

/** The median time of each, taken in turns. Each gives its own time. */
async function medians(...works) {
  const times = works.map(() => []);
  for (let round = -WARM_UP; round < rounds; round += 1) {
    for (const [index, work] of works.entries()) {
      const ms = await work();
      if (round >= 0) times[index].push(ms);
    }
  }
  return times.map((each) => quantile(each, 0.5));
}

const app = await startPages('libraries');
const ways = [await WAYS.ours(app.url), await WAYS.playwright(app.url)];
const [ours, theirs] = await medians(
  ...ways.map((way) => async () => {
    const start = performance.now();
    await way.run(flow);
    const ms = performance.now() - start;
    await way.tidy();
    return ms;
  }),
);
await Promise.all([app.stop(), ...ways.map((way) => way.close())]);
console.log(
  `The order flow, warm, median of ${rounds}: ${Math.round(ours)} ms, and Playwright ${Math.round(theirs)} ms`,
);
console.log(`${(theirs / ours).toFixed(2)} times as fast (target: 1.5)`);

const ELEMENTS_A_ROW = 5;
const LOOKS = 5;
const row = (n) =>
  `<div><label for="f${n}">Field ${n}</label><input id="f${n}" value="${n}"><span>Hint</span><button>Reset</button></div>`;
const server = createServer(({ url }, response) => {
  const rows = Array.from({ length: Number(url.slice(1)) / ELEMENTS_A_ROW }, (_, n) => row(n));
  response.setHeader('content-type', 'text/html').end(`<form>${rows.join('')}</form>`);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const runner = createRunner({ url: `http://127.0.0.1:${server.address().port}`, output: scratch });
const [small, large] = await medians(
  ...[1000, 10_000].map((elements) => async () => {
    const last = elements / ELEMENTS_A_ROW - 1;
    const step = { expect: { value: { label: `Field ${last}`, equals: last } } };
    const { steps, failure } = await runner.run({ pageId: `${elements}`, steps: Array(LOOKS).fill(step) });
    if (failure) throw new Error(failure.message);
    return steps.reduce((sum, { durationMs }) => sum + durationMs, 0) / LOOKS;
  }),
);
await runner.close();
server.close();
console.log(
  `Finding by label among 1,000 and 10,000 elements: ${small} and ${large} ms, ${(large / small).toFixed(1)} times (target: at most 10)`,
);
