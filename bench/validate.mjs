// The time of `validate` on 1,000 journeys of 9 steps in 100 files, against the example app, beside that of `--help`.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { scratch } from './example.mjs';
import { FLOWS } from './flows.mjs';
import { quantile } from './support.mjs';

const folder = join(scratch, 'journeys');
mkdirSync(folder);
for (let file = 0; file < 100; file += 1) {
  const journeys = Array.from({ length: 10 }, (_, index) => ({
    name: `journey ${file}.${index}`,
    ...FLOWS.form.journey,
  }));
  writeFileSync(join(folder, `${file}.yaml`), stringify(journeys, { aliasDuplicateObjects: false }));
}
function time(...args) {
  const start = performance.now();
  execFileSync(process.execPath, ['dist/cli/main.js', ...args]);
  return Math.round(performance.now() - start);
}
const median = (...args) =>
  quantile(
    Array.from({ length: 5 }, () => time(...args)),
    0.5,
  );
console.log(
  `validate: ${median('validate', folder, '--app-directory', 'fixtures/pages/lowdefy/app')} ms; --help: ${median('--help')} ms`,
);
