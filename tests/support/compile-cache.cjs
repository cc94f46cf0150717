// The tests start the command hundreds of times, and each start compiles megabytes of Playwright anew.
// Preloaded with --require, this keeps V8's compiled code on disk, as Node does by itself from 22.8 on.
const { createHash } = require('node:crypto');
const { mkdirSync, readFileSync, renameSync, statSync, writeFileSync } = require('node:fs');
const Module = require('node:module');
const { dirname, join } = require('node:path');
const { cachedDataVersionTag } = require('node:v8');
const { Script } = require('node:vm');

const FOLDER = join(__dirname, '../../node_modules/.cache/compiled');
const LARGE_SOURCE = 100_000;

function keep(file, script) {
  try {
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(`${file}.${process.pid}`, script.createCachedData());
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // The next start compiles it again.
  }
}

function readKept(file) {
  try {
    return readFileSync(file);
  } catch {
    return undefined;
  }
}

function cacheLargeModules() {
  const compile = Module.prototype._compile;
  Module.prototype._compile = function (source, filename, ...rest) {
    if (source.length < LARGE_SOURCE || !filename.includes('playwright-core'))
      return compile.call(this, source, filename, ...rest);
    const key = [filename, statSync(filename).mtimeMs, source.length, cachedDataVersionTag()].join();
    const file = join(FOLDER, createHash('sha256').update(key).digest('hex'));
    const cachedData = readKept(file);
    const script = new Script(Module.wrap(source), { filename, cachedData });
    // At the end, it also holds the functions that were compiled on their first call.
    if (!cachedData || script.cachedDataRejected) process.once('exit', (code) => code || keep(file, script));
    const { exports } = this;
    return script
      .runInThisContext()
      .call(exports, exports, Module.createRequire(filename), this, filename, dirname(filename));
  };
}

if (Module.enableCompileCache) Module.enableCompileCache(FOLDER);
else cacheLargeModules();
