// Breaks a copy of the example app in each way of planted.yaml, and checks where its journey fails.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { describeStep } from '../dist/journey/describe-step.js';
import { EXAMPLE_DIRECTORY, startExample } from '../tests/support/example.mjs';
import { engine, mailPort, runExampleJourneys, scratch } from './example.mjs';

const all = Object.entries(parse(readFileSync('bench/planted.yaml', 'utf8')));
const bugs = all.filter(([title]) => title.includes(process.argv[2] ?? ''));
const copy = join(scratch, 'app');
let caught = 0;
for (const [
  title,
  {
    file,
    edit: [before, after],
    journey,
    at,
  },
] of bugs) {
  cpSync(join(EXAMPLE_DIRECTORY, 'app'), copy, { recursive: true });
  const text = readFileSync(join(copy, file), 'utf8');
  if (!text.includes(before)) throw new Error(`${title}: ${file} does not hold ${before}`);
  writeFileSync(
    join(copy, file),
    text.replace(before, () => after),
  );
  const app = await startExample({ app: copy, mailPort });
  const [{ result }] = await runExampleJourneys(app.url, [journey]);
  await app.stop();
  const { step, message } = result.failure ?? {};
  const right = step !== undefined && describeStep(step).includes(at);
  caught += Number(right);
  console.log(
    `${right ? 'caught' : 'MISSED'}  ${title}\n        ${step ? `${describeStep(step)}\n        ${message.replaceAll('\n', '\n        ')}` : 'it passed'}`,
  );
}
await engine.close();
console.log(`${caught} of ${bugs.length} planted bugs failed at the expected step`);
process.exitCode = caught === bugs.length ? 0 : 1;
