/** Reads what explains a failure: each page's config as the engine has it, its data, and the events that ran. */

import { messageOf } from '../../base/text/wording.js';
import { isRecord, type Json, toJsonText, toPlain } from '../../base/values/plain.js';
import { shrink } from '../../base/values/shrink.js';
import { actionsIn, requestsNamed } from '../../protocol/lowdefy/actions.js';
import type {
  ActionConfig,
  ActionOutcome,
  BlockConfig,
  Call,
  EventRun,
  Evidence,
  LiveBlock,
  PageEvidence,
} from '../../protocol/lowdefy/evidence.js';
import { endpointCalls, isOperatorError, isUnfinished, pageIdOf, pathToOperator, unwrap } from './engine.js';
import { crashes, operatorFaults } from './faults.js';
import { eventsSinceAction, pressedBlockId } from './last-action.js';
import {
  allContexts,
  blocksOf,
  callsOf,
  type LoggedEvent,
  type LowdefyContext,
  lowdefy,
  type RequestCall,
  requestIds,
  shownContext,
} from './page-object.js';

type Written = Record<string, unknown>;

const BLOCK_FIELDS = ['properties', 'visible', 'required', 'validate', 'loading', 'style'];
const MOST_RUNS = 60;
const MOST_LIVE_BLOCKS = 3000;
/** In characters of JSON. */
const [SMALL, LARGE] = [3000, 100_000];

const cut = (value: unknown, budget: number): Json => shrink(toPlain(value) ?? null, budget, '', []);

/** Without the marks that the build leaves in every object. */
const asWritten = (config: unknown): Json =>
  JSON.parse(toJsonText(cut(config, LARGE)), (key, value) => (/^~[krl]$/.test(key) ? undefined : value));

const fieldsOf = (written: Written, keys: string[]): Record<string, Json> =>
  Object.fromEntries(keys.flatMap((key) => (key in written ? [[key, asWritten(written[key])]] : [])));

function actionConfigs(event: unknown): ActionConfig[] {
  const lists = isRecord(event) ? [event.try, event.catch] : [event];
  return lists.flatMap((list, at) =>
    actionsIn(list).map((action) => ({
      id: String(action.id),
      type: String(action.type),
      isCatch: at > 0,
      fields: fieldsOf(action, ['params', 'skip', 'messages']),
    })),
  );
}

function blockConfigs(block: unknown, parentId?: string): BlockConfig[] {
  if (!isRecord(block)) return [];
  const id = String(block.blockId);
  const events = Object.entries(block.events ?? {}).filter(([name]) => !name.startsWith('~'));
  const inner = Object.values(block.slots ?? block.areas ?? {}).flatMap((area) => area?.blocks ?? []);
  return [
    {
      id,
      type: String(block.type),
      parentId,
      fields: fieldsOf(block, BLOCK_FIELDS),
      events: Object.fromEntries(events.map(([name, event]) => [name, actionConfigs(event)])),
    },
    ...inner.flatMap((child) => blockConfigs(child, id)),
  ];
}

function liveBlocks(context: LowdefyContext): LiveBlock[] {
  return Object.entries(blocksOf(context))
    .slice(0, MOST_LIVE_BLOCKS)
    .map(([id, block]) => ({
      id,
      category: block.meta?.category,
      isInvisible: block.eval?.visible === false,
      isLoading: Boolean((block.eval as Written | undefined)?.loading),
      isInvalid: Boolean(block.eval?.validation?.errors?.length),
      properties: cut(block.eval?.properties, SMALL),
      runningEvents: Object.entries(block.Events?.events ?? {}).flatMap(([name, event]) =>
        isUnfinished(event) ? name : [],
      ),
    }));
}

function toCall(kind: Call['kind'], id: string, call: RequestCall, budget: number): Call {
  return {
    kind,
    id,
    payload: cut(call.payload, SMALL),
    response: cut(call.response, budget),
    error: call.error ? messageOf(call.error) : undefined,
    isLoading: call.loading === true,
  };
}

/** A call does not say which action made it, but the action's result holds the call's very answer or error. */
function callsOfAction(context: LowdefyContext, action: Written, result: Written): Call[] {
  const { error } = unwrap(result);
  const isIts = (call: RequestCall): boolean =>
    call === result.response ||
    (call.error ? call.error === error : [result.response].flat().includes(call.response));
  if (action.type === 'CallAPI') {
    const id = isRecord(action.params) && action.params.endpointId;
    return Object.entries(endpointCalls()).flatMap(([each, calls]) => {
      const call = calls.find(isIts) ?? (each === id && calls[0]);
      return call ? toCall('endpoint', each, call, SMALL) : [];
    });
  }
  if (action.type !== 'Request' || isOperatorError(error)) return [];
  const named = requestsNamed(action.params, requestIds(context));
  return (named ?? requestIds(context)).flatMap((id) => {
    const calls = callsOf(context, id);
    const call = calls.find(isIts) ?? (named && calls[0]);
    return call ? toCall('request', id, call, SMALL) : [];
  });
}

function toRun(context: LowdefyContext, logged: LoggedEvent, isFresh: boolean): EventRun {
  const { blockId = '', eventName = '', event, startTimestamp } = logged as LoggedEvent & Written;
  const { responses = {} } = logged as { responses?: Record<string, Written> };
  const { events, arrayIndices } = (blocksOf(context)[blockId]?.Events ?? {}) as {
    events?: Record<string, Written>;
    arrayIndices?: number[];
  };
  const { actions, catchActions } = events?.[eventName] ?? {};
  // The block may be gone, as the row of a list is that removed itself.
  const written = actions
    ? actionsIn([actions, logged.success === false ? catchActions : []].flat())
    : Object.entries(responses).map(([id, result]): Written => ({ id, type: result.type }));
  const outcomeOf = (action: Written): ActionOutcome => {
    const id = String(action.id);
    const result = responses[id];
    if (!result) return { id, outcome: logged.success ? 'still running' : 'never reached', calls: [] };
    if (result.skipped) return { id, outcome: 'skipped', calls: [] };
    const calls = callsOfAction(context, action, result);
    if (!result.error) return { id, outcome: 'ok', calls };
    const { error } = unwrap(result);
    const scope = { location: blockId, arrayIndices, event, actions: responses };
    const operatorPath = isOperatorError(error) ? pathToOperator(context, action, error, scope) : undefined;
    return { id, outcome: 'failed', message: messageOf(error), operatorPath, calls };
  };
  const startedAt = Number(startTimestamp) || 0;
  return {
    blockId,
    eventName,
    event: cut(event, SMALL),
    startedAt,
    isFresh,
    actions: written.map(outcomeOf),
  };
}

function pageEvidence(context: LowdefyContext, inputs: Written): PageEvidence {
  const isShown = context === shownContext();
  const fresh = eventsSinceAction(context);
  const { rootBlock } = (context._internal ?? {}) as Written;
  return {
    pageId: pageIdOf(context) ?? (isShown ? (lowdefy()?.pageId ?? '') : ''),
    isShown,
    blocks: blockConfigs(rootBlock),
    live: liveBlocks(context),
    requests: requestIds(context).map((id) => {
      const [call] = callsOf(context, id);
      return {
        id,
        payload: asWritten(context._internal?.Requests?.requestConfig?.[id]?.payload),
        lastCall: call && toCall('request', id, call, LARGE),
      };
    }),
    state: cut(context.state, LARGE),
    input: cut(inputs[String((context as Written).id)], SMALL),
    runs: (context.eventLog ?? [])
      .slice(0, MOST_RUNS)
      .flatMap((logged, at) => (logged.bounced ? [] : toRun(context, logged, at < fresh)))
      .reverse(),
  };
}

/** Null on a page that is not Lowdefy's. */
export function readEvidence(): Evidence | null {
  const app = lowdefy() as Written | undefined;
  if (!app) return null;

  return {
    pages: allContexts().map((context) => pageEvidence(context, isRecord(app.inputs) ? app.inputs : {})),
    faults: [...crashes(), ...operatorFaults()],
    pressedId: pressedBlockId(),
    urlQuery: Object.fromEntries(new URLSearchParams(location.search)),
    global: cut(app.lowdefyGlobal, LARGE),
    user: cut(app.user, SMALL),
  };
}
