// Compiles src to dist, and bundles the code that runs in the app's page and in the report's.
import { execFileSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { build, transform } from 'esbuild';
import { withPinnedNatives } from './pin-natives.mjs';

const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin/tsc');

const output = { minify: true, target: 'chrome123', logLevel: 'warning' };
const bundle = async (entry, options) =>
  (await build({ ...output, entryPoints: [entry], bundle: true, write: false, ...options })).outputFiles[0]
    .text;

await build({
  ...output,
  bundle: true,
  entryPoints: [
    { in: 'src/report/html/page/main.ts', out: 'report-page' },
    { in: 'src/report/html/page/style.css', out: 'report-page' },
    { in: 'src/harden/reports/style.css', out: 'harden-page' },
  ],
  outdir: 'dist',
});
const natives = await bundle('src/page/natives.ts', { globalName: 'natives' });
for (const [entry, name] of [
  ['src/injected/main.ts', 'page-script'],
  ['src/recorder/main.ts', 'recorder-script'],
]) {
  const pinned = await withPinnedNatives(await bundle(entry, { minify: false }), natives);
  writeFileSync(`dist/${name}.js`, (await transform(pinned, output)).code);
}
// For a developer's own tab, in which nothing of ours may be left, so nothing is pinned.
writeFileSync(
  'dist/page-reader.js',
  await bundle('src/adapters/lowdefy/reader.ts', { globalName: 'reader' }),
);
// It only ever changes Lowdefy's pages, which replace no natives.
writeFileSync('dist/mutator-script.js', await bundle('src/adapters/lowdefy/mutator.ts'));
execFileSync(process.execPath, [tsc], { stdio: 'inherit' });
chmodSync('dist/cli/main.js', 0o755);
