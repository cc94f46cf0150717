// node bench/data.mjs [rounds]: what loading a data set adds to a warm form journey, as ratios within one run.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRunner } from '../dist/index.js';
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

// A runner each, so that no app is started again, and each load follows one of its own size.
const ways = [undefined, 'claims-1000', 'claims-10000'].map((data) => ({
  data,
  times: [],
  runner: createRunner({
    configDirectory: scratch,
    appDirectory: join(EXAMPLE_DIRECTORY, 'app'),
    devCommand: `npm --prefix "${EXAMPLE_DIRECTORY}" start`,
    mongod,
  }),
}));
try {
  for (let round = -WARM_UP; round < rounds; round += 1) {
    for (const { data, times, runner } of ways) {
      const start = performance.now();
      const { failure } = await runner.run({ ...FLOWS.form.journey, ...(data && { data }) });
      if (failure) throw new Error(failure.message);
      if (round >= 0) times.push(performance.now() - start);
    }
  }
} finally {
  await Promise.all(ways.map(({ runner }) => runner.close()));
}

const [plain, small, large] = ways.map(({ times }) => quantile(times, 0.5));
console.log(`The form journey, median of ${rounds}: ${plain.toFixed(0)} ms with no data`);
console.log(
  `1,000 documents add ${(small - plain).toFixed(0)} ms: ${((small - plain) / plain).toFixed(2)} of the journey (target: under 0.25)`,
);
console.log(
  `10,000 documents add ${(large - plain).toFixed(0)} ms: ${((large - plain) / (small - plain)).toFixed(1)} times as much (target: at most 10)`,
);
