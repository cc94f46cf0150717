// Repeats the example's journeys with the page's CPU throttled 4 times and a backend that takes 0 to 400 ms.
import { BrowserHost } from '../dist/browser/browser-host.js';
import { startExample } from '../tests/support/example.mjs';
import { engine, mailPort, runExampleJourneys } from './example.mjs';

const rounds = Number(process.argv[2] ?? 30);
const { takeContext, giveBack } = BrowserHost.prototype;
BrowserHost.prototype.takeContext = async function (options) {
  const pooled = await takeContext.call(this, options);
  await pooled.tab.cdp.send('Emulation.setCPUThrottlingRate', { rate: 4 });
  return pooled;
};

// Throttling keeps a core busy, even in a tab that only waits.
BrowserHost.prototype.giveBack = function (pooled, options) {
  pooled.tab.cdp.send('Emulation.setCPUThrottlingRate', { rate: 1 }).catch(() => {});
  giveBack.call(this, pooled, options);
};

const app = await startExample({ mailPort, args: ['--latency', '0-400'] });
let [runs, failures, warned] = [0, 0, 0];
for (let round = 1; round <= rounds; round += 1) {
  for (const { name, status, result, reason } of await runExampleJourneys(app.url)) {
    runs += 1;
    if (result?.warnings) warned += 1;
    for (const { kind, message } of result?.warnings ?? [])
      console.log(`round ${round}: ${name}: ${kind}: ${message}`);
    if (status === 'passed') continue;
    failures += 1;
    console.log(
      `round ${round}: ${name}: step ${result?.failure.index}: ${result?.failure.message ?? reason}`,
    );
  }
  console.log(`after round ${round}: ${runs} runs, ${failures} changed verdicts, ${warned} with warnings`);
}
await Promise.all([engine.close(), app.stop()]);
process.exitCode = failures > 0 ? 1 : 0;
