/** What a Lowdefy page is busy with, leaving out what the latest action did not set off. */

import { BACKGROUND, currentCause, latestAction } from '../../page/causes.js';

import type { Signal } from '../../page/framework.js';
import { inFlight } from '../../page/network.js';
import { beginWork } from '../../page/work.js';
import { isRequestPath } from '../../protocol/lowdefy/routes.js';
import { isUnfinished } from './engine.js';
import { markAction } from './last-action.js';
import {
  allContexts,
  blocksOf,
  callsOf,
  type LowdefyContext,
  type LowdefyEvent,
  lowdefy,
  type RequestCall,
  shownContext,
  startUpSignals,
} from './page-object.js';

interface KeyedSignal extends Signal {
  /** The same for as long as the signal lasts. */
  key: unknown;
}

const hooked = new WeakSet<object>();
/** How many runs of each event the latest action did not begin. */
const foreignRuns = new WeakMap<LowdefyEvent, number>();
let begunEarlier = new Set<unknown>();
let olderCalls = new WeakSet<RequestCall>();

/** Follows each run of an event, since its one `loading` flag does not say who began a run. */
function watchRuns(context: LowdefyContext): void {
  const actions = context._internal?.Actions;
  const callActions = actions?.callActions;
  if (!actions || !callActions || hooked.has(actions)) return;
  hooked.add(actions);
  actions.callActions = (run) => {
    const cause = currentCause();
    const event = run.block?.Events?.events?.[run.eventName];
    const foreign = event && (cause === BACKGROUND || cause.action !== latestAction());
    const tally = (change: number): unknown =>
      foreign && foreignRuns.set(event, (foreignRuns.get(event) ?? 0) + change);
    const blockId = (run.block as { blockId?: string } | undefined)?.blockId;
    // Where a Wait says when it ends, the flags know better than we do whether to wait for it.
    const waits = (): number | undefined => event?.waitingUntil;
    const endWork = beginWork({ kind: 'event', label: eventLabel(blockId, run.eventName), cause, waits });
    const end = (): void => {
      tally(-1);
      endWork();
    };
    tally(1);
    const running = callActions.call(actions, run);
    Promise.resolve(running).then(end, end);
    return running;
  };
}

function eventLabel(blockId: string | undefined, eventName: string): string {
  return `${eventName} of block "${blockId}"`;
}

function isRunning(event: LowdefyEvent): boolean {
  return isUnfinished(event) && !foreignRuns.get(event);
}

function allSignals(): KeyedSignal[] {
  const signals: KeyedSignal[] = startUpSignals().map(([key, label]) => ({ key, label }));
  for (const context of [shownContext(), lowdefy()?.appContext]) {
    if (!context) continue;
    watchRuns(context);
    for (const [blockId, block] of Object.entries(blocksOf(context))) {
      for (const [name, event] of Object.entries(block.Events?.events ?? {})) {
        if (!isRunning(event)) continue;
        signals.push({ key: event, label: eventLabel(blockId, name), waitingUntil: event.waitingUntil });
      }
    }
    for (const requestId of Object.keys(context.requests ?? {})) {
      const call = callsOf(context, requestId).find(({ loading }) => loading);
      // While its fetch is in flight, the cause of the fetch decides.
      if (!call || [...inFlight].some(({ path }) => isRequestPath(path, requestId))) continue;
      signals.push({ key: call, label: `request "${requestId}"`, isRequest: true });
    }
  }
  return signals;
}

export function lowdefySignals(): Signal[] {
  const signals = allSignals();
  const keys = new Set(signals.map(({ key }) => key));
  for (const key of begunEarlier) if (!keys.has(key)) begunEarlier.delete(key);
  return signals.filter(
    ({ key, isRequest }) => !(isRequest ? olderCalls : begunEarlier).has(key as RequestCall),
  );
}

/** Whether nothing at all is loading or running, whoever began it. */
export function isAtRest(): boolean {
  return (
    allSignals().every(({ waitingUntil }) => waitingUntil !== undefined) &&
    ![...inFlight].some(({ path }) => /\/api\/(request|endpoints)\//.test(path))
  );
}

export function markEarlierActivity(): void {
  markAction();
  begunEarlier = new Set(allSignals().map(({ key }) => key));
  olderCalls = new WeakSet(allContexts().flatMap((context) => Object.values(context.requests ?? {}).flat()));
}

export function isOlderThanAction(call: RequestCall): boolean {
  return olderCalls.has(call);
}
