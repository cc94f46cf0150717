// node bench/data.mjs [rounds]: what loading a data set adds to a warm form journey, as ratios within one run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engine } from '../dist/project/engine.js';
import { runJourney } from '../dist/runner/run-journey.js';
import { mongodUnlessSkipped, NO_MONGOD } from '../scripts/mongod.mjs';
import { EXAMPLE_DIRECTORY } from '../tests/support/example.mjs';
import { scratch } from './example.mjs';
import { FLOWS } from './flows.mjs';
import { quantile } from './support.mjs';

const rounds = Number(process.argv[2] ?? 15);
const WARM_UP = 2;
const mongod = mongodUnlessSkipped();
if (!mongod) {
  console.log(`Data sets were not measured: ${NO_MONGOD}.`);
  process.exit();
}

const claim = (_, index) =>
  `    - { _id: { _oid: "${index.toString(16).padStart(24, '0')}" }, shipment: TW-${index}, reason: Damage, amount: ${index % 900}, status: settled, filedAt: { "~d": ${1_900_000_000_000 + index * 60_000} } }`;
mkdirSync(join(scratch, 'tests/data'), { recursive: true });
for (const size of [1000, 10_000]) {
  const claims = Array.from({ length: size }, claim).join('\n');
  const indexes = 'indexes:\n  claims_db: [{ key: { shipment: 1 }, unique: true }]\n';
  writeFileSync(
    join(scratch, `tests/data/claims-${size}.yaml`),
    `fixtures:\n  claims_db:\n${claims}\n${indexes}`,
  );
}

// An engine each, so that no app is started again, and each load follows one of its own size.
const ways = [undefined, 'claims-1000', 'claims-10000'].map((data) => ({
  data,
  openings: [],
  totals: [],
  engine: new Engine({
    configDirectory: scratch,
    appDirectory: join(EXAMPLE_DIRECTORY, 'app'),
    devCommand: `npm --prefix "${EXAMPLE_DIRECTORY}" start`,
    mongod,
  }),
}));
const { steps, ...setup } = FLOWS.form.journey;
try {
  for (let round = -WARM_UP; round < rounds; round += 1) {
    for (const { data, openings, totals, engine } of ways) {
      const start = performance.now();
      // All that a data set costs is in here, and none of the browser's work, whose noise would drown it.
      const run = await engine.project().open({ ...setup, data }, {}, steps);
      const opened = performance.now();
      const { failure } = await runJourney(run, steps);
      if (failure) throw new Error(failure.message);
      if (round < 0) continue;
      openings.push(opened - start);
      totals.push(performance.now() - start);
    }
  }
} finally {
  await Promise.all(ways.map(({ engine }) => engine.close()));
}

const totals = ways.map((way) => quantile(way.totals, 0.5));
const [none, ...loads] = ways.map(({ openings }) => quantile(openings, 0.5));
const [small, large] = loads.map((ms) => ms - none);
console.log(
  `The form journey with no data, 1,000 and 10,000 documents, median of ${rounds}: ${totals.map(Math.round).join(', ')} ms`,
);
console.log(
  `Loading 1,000 adds ${small.toFixed(0)} ms: ${(small / totals[0]).toFixed(2)} of the journey (target: under 0.25)`,
);
console.log(
  `Loading 10,000 adds ${large.toFixed(0)} ms: ${(large / small).toFixed(1)} times as much (target: at most 10)`,
);
