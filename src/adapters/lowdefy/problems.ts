/** What went wrong in the app: failed requests, endpoints, actions, operators and blocks, each told once. */

import { clip, listOf, messageOf, sentence } from '../../base/text/wording.js';
import { isOfEarlierAction, latestAction } from '../../page/causes.js';
import { type BadAnswer, badAnswers, requestsBegun } from '../../page/network.js';
import { wrapMethods } from '../../page/wrap-methods.js';
import type { Fault } from '../../protocol/lowdefy/evidence.js';
import { endpointIdIn, isRequestPath } from '../../protocol/lowdefy/routes.js';
import type { ErrorSource, Remark } from '../../protocol/messages.js';
import { isAtRest } from './activity.js';
import { endpointCalls, isNamed, isOperatorError, unwrap } from './engine.js';
import { crashes, operatorFaults } from './faults.js';
import {
  allContexts,
  blocksOf,
  callsOf,
  type LoggedEvent,
  type LowdefyContext,
  lowdefy,
} from './page-object.js';

const told = new WeakSet<object>();
const toldFaults = new Set<string>();
/** Which paths each kind of action calls. */
const CALLING_ACTIONS = new Map([
  ['Request', /\/api\/request\//],
  ['CallAPI', /\/api\/endpoints\//],
]);

function isNew(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return !told.has(value) && Boolean(told.add(value));
}

function takeAnswer(test: (answer: BadAnswer) => boolean): BadAnswer | undefined {
  const index = badAnswers.findIndex(test);
  return index < 0 ? undefined : badAnswers.splice(index, 1)[0];
}

/** `isMeant`: the app said no on purpose. That is no app error, though `expect.error` sees it. */
function failure(
  kind: ErrorSource['kind'],
  what: string,
  error: unknown,
  answer?: BadAnswer,
  isMeant = false,
): Remark {
  const denied = answer?.status === 401 || answer?.status === 403;
  const status = answer ? ` with status ${answer.status}` : '';
  return {
    kind:
      answer?.mocked || isMeant || isNamed(error, 'UserError')
        ? 'expected-error'
        : denied
          ? 'refusal'
          : 'app-error',
    isLate: answer && isOfEarlierAction(answer.action),
    source: { kind, id: what },
    message: sentence(`${what} failed${status}: ${clip(messageOf(error), 300)}`),
  };
}

function failedRequests(context: LowdefyContext): Remark[] {
  return Object.keys(context.requests ?? {}).flatMap((requestId) =>
    callsOf(context, requestId)
      .filter((call) => call.error && isNew(call))
      .map(({ error }) => {
        isNew(error);
        const answer = takeAnswer(({ path }) => isRequestPath(path, requestId));
        return failure('request', `Request "${requestId}"`, error, answer);
      }),
  );
}

/** A routine that was rejected or failed is told by the answer's envelope, whatever the HTTP status. */
function failedEndpoints(): Remark[] {
  return Object.entries(endpointCalls()).flatMap(([endpointId, calls]) =>
    calls
      .filter((call) => (call.status === 'error' || call.status === 'reject') && isNew(call))
      .map(({ error, status }) => {
        const answer = takeAnswer(({ path }) => endpointIdIn(path) === endpointId);
        return failure('request', `Endpoint "${endpointId}"`, error ?? status, answer, status === 'reject');
      }),
  );
}

/** The action's error may be a copy of the call's, or wrap it. */
const isOfEndpoint = (error: unknown): boolean =>
  Object.values(endpointCalls()).some((calls) =>
    calls.some((call) => call.error && told.has(call) && messageOf(call.error) === messageOf(error)),
  );

/** Only the server can refuse. A Login also fails when it is set up wrongly, or the server cannot be reached. */
const isRefusedLogin = (error: unknown): boolean =>
  requestsBegun.byAction >= latestAction() &&
  !isOperatorError(error) &&
  ![error, (error as Error | undefined)?.cause].some((each) =>
    ['ConfigError', 'ServiceError', 'TypeError'].some((name) => isNamed(each, name)),
  );

function invalidInputs(context: LowdefyContext): string[] {
  return Object.entries(blocksOf(context))
    .filter(([, block]) => block.eval?.visible !== false && block.eval?.validation?.status === 'error')
    .map(([id, block]) => `${id} (${block.eval?.validation?.errors?.[0]})`);
}

function failedAction(context: LowdefyContext, event: LoggedEvent): Remark[] {
  const { error, type, id } = unwrap(event.error);
  const place = `${event.eventName} of block "${event.blockId}"`;
  if (type === 'Validate' && !isOperatorError(error)) {
    const inputs = listOf(invalidInputs(context)) || messageOf(error);
    return [{ kind: 'refusal', message: sentence(`Validation stopped ${place}: ${inputs}`) }];
  }
  if (type === 'Throw' && !isOperatorError(error)) {
    return [
      { kind: 'refusal', message: sentence(`A Throw stopped ${place}: ${clip(messageOf(error), 300)}`) },
    ];
  }
  if (!isNew(error) || (type === 'CallAPI' && isOfEndpoint(error))) return [];
  const calls = CALLING_ACTIONS.get(String(type));
  const answer = calls && takeAnswer(({ path }) => calls.test(path));
  const action = id === undefined ? 'An action' : `Action "${id}" (${type})`;
  return [
    failure('action', `${action} in ${place}`, error, answer, type === 'Login' && isRefusedLogin(error)),
  ];
}

function failedActions(context: LowdefyContext): Remark[] {
  const fresh: LoggedEvent[] = [];
  for (const event of context.eventLog ?? []) {
    if (!isNew(event)) break;
    if (event.success === false) fresh.unshift(event);
  }
  return fresh.flatMap((event) => failedAction(context, event));
}

let hasLogged: boolean | undefined;

/** React logs every error that a boundary catches, so its tree is only searched after such a line. */
function mayHaveCrashed(): boolean {
  if (hasLogged === undefined)
    wrapMethods<Console>(console, 'error', (_console, call) => {
      hasLogged = true;
      return call();
    });
  const may = hasLogged !== false;
  hasLogged = false;
  return may;
}

/** An operator often fails for a moment, on the null of a request that is loading. Only what outlasts that is told. */
function newFaults(): Remark[] {
  if (!lowdefy()) return [];
  const isUntold = (key: string): boolean => !toldFaults.has(key) && Boolean(toldFaults.add(key));
  const errorsOf = (kind: ErrorSource['kind'], faults: Fault[]): Remark[] =>
    faults.map((fault) => {
      const id = [fault.about.blockId, ...(fault.about.path ?? [])].join(' ');
      return { kind: 'app-error', ...fault, source: { kind, id } };
    });
  return [
    ...errorsOf('block', mayHaveCrashed() ? crashes().filter(({ message }) => isUntold(message)) : []),
    ...errorsOf(
      'operator',
      operatorFaults((key) => !toldFaults.has(key) && isAtRest() && isUntold(key)),
    ),
  ];
}

export function takeProblems(): Remark[] {
  const contexts = allContexts();
  return [
    ...contexts.flatMap(failedRequests),
    ...failedEndpoints(),
    ...contexts.flatMap(failedActions),
    ...newFaults(),
  ];
}
