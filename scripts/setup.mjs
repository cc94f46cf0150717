// Everything that a fresh clone needs: packages, the build and a browser. It has no imports to install.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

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
