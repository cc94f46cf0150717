// node bench/suite.mjs [rounds] [workers]: 40 journeys by our command, and as hand-written tests by Playwright Test.
// Each side signs in once, through the app's form.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { spoolMail } from '../dist/mail/mail-spool.js';
import { startExample } from '../tests/support/example.mjs';
import { mailPort, scratch } from './example.mjs';
import { SIGN_IN, SUITE } from './flows.mjs';
import { quantile } from './support.mjs';
import { executablePath } from './ways.mjs';

const [rounds = 1, workers = 2] = process.argv.slice(2).map(Number);
const app = await startExample({ mailPort });
const stopMail = await spoolMail(mailPort);
const file = join(scratch, 'suite.json');
writeFileSync(
  file,
  JSON.stringify(SUITE.map(({ name, journey }) => ({ name, ...journey, user: { _signIn: 'ada.json' } }))),
);
writeFileSync(join(scratch, 'ada.json'), JSON.stringify(SIGN_IN));
const env = { ...process.env, BENCH_URL: app.url, BENCH_BROWSER: executablePath, BENCH_OUTPUT: scratch };
const COMMANDS = {
  ours: [
    'dist/cli/main.js',
    'test',
    file,
    '--url',
    app.url,
    '--config-directory',
    scratch,
    '--concurrency',
    workers,
  ],
  playwright: [
    'node_modules/@playwright/test/cli.js',
    'test',
    '--config',
    'bench/suite',
    '--workers',
    workers,
  ],
};

const seconds = { ours: [], playwright: [] };
for (let round = 0; round < rounds; round += 1) {
  for (const [name, args] of Object.entries(COMMANDS)) {
    const start = performance.now();
    const child = spawn(process.execPath, args, { env });
    const output = [];
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => output.push(text));
    if ((await once(child, 'close'))[0] !== 0) throw new Error(`${name} failed:\n${output.join('')}`);
    seconds[name].push((performance.now() - start) / 1000);
    await fetch(`${app.url}/_backend/reset`, { method: 'POST' });
  }
}
await Promise.all([app.stop(), stopMail()]);
const [ours, playwright] = Object.values(seconds).map((values) => quantile(values, 0.5));
console.log(
  `${SUITE.length} journeys, ${workers} workers: ours ${ours.toFixed(1)} s, Playwright Test ${playwright.toFixed(1)} s, ${(playwright / ours).toFixed(2)} times ours`,
);
