// node bench/speed.mjs [warm rounds] [cold rounds] [ways] [flows]
import { startExample } from '../tests/support/example.mjs';
import { mailPort } from './example.mjs';
import { FLOWS } from './flows.mjs';
import { quantile } from './support.mjs';
import { WAYS } from './ways.mjs';

const [warmRounds = 5, coldRounds = 3] = process.argv.slice(2, 4).map(Number);
const names = process.argv[4]?.split(',') ?? Object.keys(WAYS);
const flows = Object.entries(FLOWS).filter(([name]) => process.argv[5]?.includes(name) ?? true);
const WARM_UP = 2;
const app = await startExample({ mailPort });
const samples = {};

/** `start` is when the way began to be set up, for a cold run. */
async function measure(key, way, flow, start) {
  await way.prepare?.(flow);
  const from = start ?? performance.now();
  const read = await way.run(flow);
  if (key) samples[key] = [...(samples[key] ?? []), { ms: performance.now() - from, ...read }];
  await way.tidy();
  await fetch(`${app.url}/_backend/reset`, { method: 'POST' });
}

const warm = Object.fromEntries(
  await Promise.all(names.map(async (name) => [name, await WAYS[name](app.url)])),
);
for (let round = -WARM_UP; round < warmRounds; round += 1) {
  for (const [title, flow] of flows) {
    for (const name of names) await measure(round >= 0 && `warm ${title} ${name}`, warm[name], flow);
  }
}
await Promise.all(Object.values(warm).map((way) => way.close()));

for (let round = 0; round < coldRounds; round += 1) {
  for (const [title, flow] of flows) {
    for (const name of names) {
      const start = performance.now();
      const way = await WAYS[name](app.url);
      await measure(`cold ${title} ${name}`, way, flow, start);
      await way.close();
    }
  }
}
await app.stop();

const at = (key, share, field = 'ms') =>
  Math.round(
    quantile(
      samples[key].map((sample) => sample[field]),
      share,
    ),
  );
console.table(
  Object.fromEntries(
    Object.keys(samples).map((key) => [
      key,
      {
        'median ms': at(key, 0.5),
        'middle half': `${at(key, 0.25)}–${at(key, 0.75)}`,
        'times ours': Number((at(key, 0.5) / at(key.replace(/\w+$/, 'ours'), 0.5)).toFixed(2)),
        ...(samples[key][0].calls && {
          calls: at(key, 0.5, 'calls'),
          characters: at(key, 0.5, 'characters'),
        }),
      },
    ]),
  ),
);
