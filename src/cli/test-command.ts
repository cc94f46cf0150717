import { Engine } from '../project/engine.js';
import { watchSignals } from './signals.js';
import { runTests, type TestFlags } from './test-run.js';
import { watchTests } from './watch.js';

/** Returns the exit code. */
export async function runTestCommand(
  paths: string[],
  { filter, tag, shard, lastFailed, changed, repeat, bail, list, logLevel, watch, ...flags }: TestFlags,
): Promise<number> {
  const engine = new Engine(flags);
  const { signal, exitCode } = watchSignals();
  const request = { paths, filter, tag, shard, lastFailed, changed, repeat, bail, list, logLevel };
  try {
    const code = await (watch ? watchTests : runTests)(engine.project(), request, signal);
    return signal.aborted ? exitCode() : code;
  } finally {
    await engine.close();
  }
}
