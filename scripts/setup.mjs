// Everything that a fresh clone needs: packages, the build, a browser and MongoDB. It has no imports to install.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findMongod, findProgram, MONGODB_PREFIX, mongodUnlessSkipped, NO_MONGOD } from './mongod.mjs';

/** @type {(command: string, cwd?: string) => void} */
const run = (command, cwd) => {
  const { status } = spawnSync(command, { cwd, shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
};

/** @type {(directory: string) => void} */
const install = (directory) => {
  const lock = createHash('sha1')
    .update(readFileSync(join(directory, 'package-lock.json')))
    .digest('hex');
  const stamp = join(directory, 'node_modules', '.installed-lock');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lock) return;
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error', directory);
  writeFileSync(stamp, lock);
};

const apps = readdirSync('fixtures/pages').map((name) => join('fixtures/pages', name));
const more = process.argv.slice(2);
for (const directory of ['.', ...apps, ...more])
  if (existsSync(join(directory, 'package-lock.json'))) install(directory);
run('node scripts/build.mjs');
run('node dist/cli/main.js install-browser');

const micromamba = !findMongod() && findProgram('micromamba');
if (micromamba) {
  console.log("Installing conda-forge's mongodb, once.");
  const from = ['--override-channels', '--channel', 'conda-forge', 'mongodb'];
  const { status } = spawnSync(
    micromamba,
    ['create', '--yes', '--quiet', '--prefix', MONGODB_PREFIX, ...from],
    {
      stdio: 'inherit',
    },
  );
  // Half of an install would pass for a whole one next time.
  if (status !== 0) rmSync(MONGODB_PREFIX, { recursive: true, force: true });
}
if (!mongodUnlessSkipped()) console.log(`What needs MongoDB will be skipped: ${NO_MONGOD}.`);
