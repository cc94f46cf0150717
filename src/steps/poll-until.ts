import { setTimeout as sleep } from 'node:timers/promises';
import { type Finding, type Need, StepFailure } from '../base/errors.js';
import { SHORTEST_STILLNESS_MS } from '../base/limits.js';
import type { StepContext } from './step.js';

const LOOK_EVERY_MS = 25;

type Check = () => Promise<Finding | undefined>;

/** For checks made in Node: repeats `check` until it finds nothing wrong, and at the timeout fails with its last finding. */
export const pollUntil = (need: Need | string, context: StepContext, check: Check): Promise<void> =>
  poll(need, context, check, { isAboutPage: false });

/** For a check of the page alone, which also fails once the page can no longer change. Nothing tells when a server is done. */
export const pollPage = (need: Need | string, context: StepContext, check: Check): Promise<void> =>
  poll(need, context, check, { isAboutPage: true });

async function poll(
  need: Need | string,
  { timeoutMs, signal, person }: StepContext,
  check: Check,
  { isAboutPage }: { isAboutPage: boolean },
): Promise<void> {
  let deadline = performance.now() + timeoutMs;
  for (let wasStill = false; ; ) {
    const lookedAt = performance.now();
    const finding = await check();
    if (!finding) return;
    if (performance.now() >= deadline) throw new StepFailure(need, finding);
    const stillMs = isAboutPage ? await person.stillForMs(deadline - performance.now()) : 0;
    const isStill = stillMs >= performance.now() - lookedAt + SHORTEST_STILLNESS_MS;
    const skippedMs = isStill && wasStill ? await person.skipTime(deadline - performance.now()) : 0;
    if (skippedMs === undefined) throw new StepFailure(need, { ...finding, endedEarly: true });
    deadline -= skippedMs;
    wasStill = isStill;
    await sleep(LOOK_EVERY_MS, undefined, { signal });
  }
}
