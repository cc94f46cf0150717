// Breaks a copy of the example app in each way of planted.yaml, and checks where its journey fails and what the failure names.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { describeStep } from '../dist/journey/describe-step.js';
import { EXAMPLE_DIRECTORY, startExample } from '../tests/support/example.mjs';
import { plant, readPlan } from '../tests/support/plant.mjs';
import { engine, mailPort, runExampleJourneys, scratch } from './example.mjs';

const all = Object.entries(readPlan('planted'));
const bugs = all.filter(([title]) => title.includes(process.argv[2] ?? ''));
const copy = join(scratch, 'app');
let caught = 0;
let named = 0;
const hasWord = (text, word) =>
  text.split(/[^\w$/.-]+|\.(?!\S)/).some((each) => each.replace(/^\//, '') === word);
for (const [title, { id, journey, at, ...bug }] of bugs) {
  cpSync(join(EXAMPLE_DIRECTORY, 'app'), copy, { recursive: true });
  plant(copy, bug);
  const app = await startExample({ app: copy, mailPort });
  const [{ result }] = await runExampleJourneys(app.url, [journey]);
  await app.stop();
  const { step, message } = result.failure ?? {};
  const right = step !== undefined && describeStep(step).includes(at);
  const isNamed = hasWord(message ?? '', id);
  caught += Number(right);
  named += Number(isNamed);
  console.log(
    `${right ? 'caught' : 'MISSED'}  ${title} (${isNamed ? 'names' : 'DOES NOT NAME'} ${id})\n        ${step ? `${describeStep(step)}\n        ${message.replaceAll('\n', '\n        ')}` : 'it passed'}`,
  );
}
await engine.close();
console.log(`${caught} of ${bugs.length} planted bugs failed at the expected step`);
console.log(`${named} of ${bugs.length} failures name the edited id (the target is 20 of 25)`);
process.exitCode = caught === bugs.length ? 0 : 1;
