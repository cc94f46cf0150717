// Runs the example app's journeys. Arguments go on to the test command.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { journeysWithoutData } from '../tests/support/example.mjs';
import { mongodUnlessSkipped, NO_MONGOD } from './mongod.mjs';

const given = process.argv.slice(2);
const mongod = mongodUnlessSkipped();
const skipsData = !mongod && !given.some((argument) => existsSync(argument));
if (skipsData) console.log(`SKIP  tests/journeys/claims.yaml  (it needs MongoDB: ${NO_MONGOD})`);
const { status } = spawnSync(
  process.execPath,
  [
    ...['dist/cli/main.js', 'test', '--reporter', 'list', '--reporter', 'html', '--coverage'],
    ...['--app-directory', 'fixtures/pages/lowdefy/app'],
    ...['--dev-command', 'npm --prefix fixtures/pages/lowdefy start'],
    ...(mongod ? ['--mongod', mongod] : []),
    ...(skipsData ? journeysWithoutData() : []),
    ...given,
  ],
  { stdio: 'inherit' },
);
process.exit(status ?? 1);
