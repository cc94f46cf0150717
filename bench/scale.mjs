// Ten times the steps, grid rows, state and journeys, against ten times the time; and memory over 1,000 journeys.
import { once } from 'node:events';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { startExample } from '../tests/support/example.mjs';
import { engine, scratch } from './example.mjs';
import { memoryOf, processTree, quantile } from './support.mjs';

const server = createServer((request, response) => {
  const keys = Number(new URL(request.url, 'http://site').searchParams.get('keys'));
  response.setHeader('content-type', 'text/html').end(`<link rel="icon" href="data:,">
    <button id="bl-add" onclick="state.count += 1">Add</button>
    <script>const state = { count: 0, rows: Array.from({ length: ${keys} }, (_, id) => ({ id, name: 'Row ' + id })) };
    journeyState = () => state</script>`);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const plainUrl = `http://127.0.0.1:${server.address().port}`;

async function time(journey, url = plainUrl) {
  const project = engine.project();
  const start = performance.now();
  const { failure } = await project.run(journey, { settings: { ...project.settings(), url } });
  if (failure) throw new Error(failure.message);
  return performance.now() - start;
}

async function median(journey, url) {
  const times = [];
  for (let round = 0; round < 4; round += 1) times.push(await time(journey, url));
  return quantile(times.slice(1), 0.5);
}

const clicks = (count) => ({
  pageId: 'page',
  steps: Array.from({ length: count }, (_, index) => [
    { click: 'add' },
    { expect: { state: { path: 'count', equals: index + 1 } } },
  ]).flat(),
});

async function gridOf(rows) {
  const copy = join(scratch, `rows-${rows}`);
  cpSync('fixtures/pages/lowdefy/app', copy, { recursive: true });
  const backend = join(copy, 'backend/shipments.ts');
  writeFileSync(backend, readFileSync(backend, 'utf8').replace(/seededRows = \d+/, `seededRows = ${rows}`));
  const app = await startExample({ app: copy });
  const text = { blockId: 'shipments_grid', row: rows - 1, contains: `TW-${10_000 + rows - 1}` };
  const ms = await median({ pageId: 'shipments', steps: [{ expect: { text } }] }, app.url);
  await app.stop();
  return ms;
}

const table = {};
async function compare(what, size, measure) {
  const [small, large] = [await measure(size), await measure(size * 10)];
  table[`${size} and ${size * 10} ${what}`] = {
    'small ms': Math.round(small),
    'large ms': Math.round(large),
    times: Number((large / small).toFixed(1)),
  };
}

await compare('steps', 20, (steps) => median(clicks(steps / 2)));
await compare('grid rows', 500, gridOf);
await compare('rows of state', 10_000, (keys) => median({ ...clicks(1), urlQuery: { keys }, state: true }));
const memory = [];
await compare('journeys', 100, async (journeys) => {
  let ms = 0;
  for (let done = 1; done <= journeys; done += 1) {
    ms += await time(clicks(1));
    if (journeys > 100 && done % 100 === 10) memory.push(memoryOf(processTree(process.pid)));
  }
  return ms;
});
await engine.close();
server.close();
console.table(table);
console.log(`MiB after journey 10, 110, … 910 (PSS, runner and browser): ${memory.join(', ')}`);
