// Compiles src to dist, and bundles the code that runs in the page into one script.
import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';

const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');

await build({
  entryPoints: ['src/page/main.ts'],
  outfile: 'dist/page-script.js',
  bundle: true,
  minify: true,
  target: 'chrome120',
  logLevel: 'warning',
});
execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
