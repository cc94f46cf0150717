/** One action: the page plans each move, we make it with real input, and the page goes on from there. */
import { type Need, StepFailure } from '../base/errors.js';
import type { Reply, SettleLimits } from '../protocol/messages.js';
import { type Bridge, GRACE_MS } from './bridge.js';
import { TabSilent } from './errors.js';
import { perform } from './input.js';
import type { PooledContext } from './pooled-context.js';

export interface Action {
  /** What a failure says was expected. */
  need: Need | string;
  /** The source of the in-page function that yields the moves. */
  plan: string;
  argument: unknown;
  timeoutMs: number;
  limits: SettleLimits;
}

/** Calls to a page wait while it navigates, which may take longer than a step has. */
async function resumeAfterNavigation(
  { tab, changes }: PooledContext,
  bridge: Bridge,
  timeoutMs: number,
): Promise<Reply | undefined> {
  const arrived = await changes.until(() => !tab.navigatingTo || tab.lost !== undefined, timeoutMs);
  return arrived ? bridge.ask('resume()', timeoutMs) : undefined;
}

/** Waits for what the action sets off, and returns what was still busy at the limit. */
export async function carryOut(pooled: PooledContext, bridge: Bridge, action: Action): Promise<string[]> {
  pooled.followsFrames = true;
  try {
    return await moveAndSettle(pooled, bridge, action);
  } finally {
    pooled.followsFrames = false;
  }
}

async function moveAndSettle(
  pooled: PooledContext,
  bridge: Bridge,
  { need, plan, argument, timeoutMs, limits }: Action,
): Promise<string[]> {
  const deadline = performance.now() + timeoutMs;
  const begin = (): Promise<Reply | undefined> =>
    bridge.ask(
      `begin(${plan}, ${bridge.encodeCall(argument, deadline - performance.now(), limits)})`,
      timeoutMs,
    );
  pooled.loading.clear();
  let { tab } = pooled;
  let movedAt = performance.now();
  let happened = false;
  let reply = await begin();
  while (reply?.status !== 'done') {
    if (reply?.status === 'failed') throw new StepFailure(need, reply.finding);
    if (reply?.status === 'move') {
      const { move } = reply;
      happened = move.decisive === true;
      movedAt = performance.now();
      try {
        await tab.within(timeoutMs + GRACE_MS, async () => {
          await pooled.clipboard.shared;
          await perform(tab, move);
        });
        reply =
          tab.navigatingTo && happened
            ? await resumeAfterNavigation(pooled, bridge, timeoutMs)
            : await bridge.ask('resume()', timeoutMs);
      } catch (error) {
        if (!(await bridge.closedItself(error))) throw error;
        reply = undefined;
      }
      continue;
    }
    // The document is gone. If the action had not happened yet, it starts again in the new one.
    if (happened && !(reply?.status === 'lost' && reply.astray)) break;
    if (performance.now() > deadline + GRACE_MS) throw new TabSilent('reloading');
    [tab, happened, reply] = [pooled.tab, false, await begin()];
  }
  const busy = reply?.status === 'done' && tab === pooled.tab ? reply.busy : undefined;
  return bridge.settle(limits, movedAt, busy);
}
