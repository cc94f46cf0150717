// node bench/live-memory.mjs [rounds]: opens 4 live journeys and leaves them to expire, again and again.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { Engine } from '../dist/project/engine.js';
import { scratch } from './example.mjs';
import { memoryOf, processTree } from './support.mjs';

const rounds = Number(process.argv[2] ?? 100);
const PAGE = '<label>Name <input></label><script>window.rows = Array.from({ length: 1e5 }, String)</script>';
const app = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE));
await once(app.listen(0, '127.0.0.1'), 'listening');
const engine = new Engine({ url: `http://127.0.0.1:${app.address().port}`, configDirectory: scratch });
// In place of the 10 minutes.
engine.live.idleMs = 300;
const journey = { pageId: 'page', steps: [{ fill: { label: 'Name', value: 'Ada' } }] };

for (let round = 1; round <= rounds; round += 1) {
  const opened = await Promise.all(
    [1, 2, 3, 4].map(() => engine.live.start(engine.project(), [{ journey }], {})),
  );
  while (!opened.every(({ live }) => live.whyEnded?.includes('idle for'))) await sleep(20);
  // A context is replaced after 25 uses, so these are at like points of its life.
  if (round % 25 !== 20) continue;
  const [runner, ...browser] = processTree(process.pid);
  console.log(`round ${round}: runner ${memoryOf([runner])} MiB, browser ${memoryOf(browser)} MiB`);
}
await engine.close();
app.close();
