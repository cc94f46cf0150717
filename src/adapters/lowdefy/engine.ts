/** The parts of Lowdefy's engine that only explain errors and failures. */

import { messageOf } from '../../base/text/wording.js';
import { isRecord } from '../../base/values/plain.js';
import { type LowdefyContext, type LowdefyEvent, lowdefy, type RequestCall } from './page-object.js';

export interface EndpointCall extends RequestCall {
  /** Of the answer's envelope. */
  status?: string;
}

/** By endpoint id, newest first. */
export function endpointCalls(): Record<string, EndpointCall[]> {
  return (lowdefy() as { apiResponses?: Record<string, EndpointCall[]> } | undefined)?.apiResponses ?? {};
}

export const pageIdOf = (context: LowdefyContext): string | undefined =>
  (context as { pageId?: string }).pageId;

export function isUnfinished(event: LowdefyEvent): boolean {
  // A bounced leading-edge event stays `loading` for good.
  const stuck = event.debounce?.immediate === true && event.history?.[0]?.bounced === true;
  return event.loading === true && !stuck;
}

/** The engine wraps an action's error in layers of `{ error, action, type }`. */
export function unwrap(logged: unknown): { error: unknown; type?: unknown; id?: unknown } {
  let error = logged;
  let type: unknown;
  let id: unknown;
  while (isRecord(error) && !(error instanceof Error) && error.error) {
    const action = isRecord(error.action) ? error.action : {};
    type ??= action.type ?? error.type;
    id ??= action.id;
    error = error.error;
  }
  return { error, type, id };
}

export const isNamed = (error: unknown, name: string): boolean => isRecord(error) && error.name === name;

export const isOperatorError = (error: unknown): boolean =>
  isNamed(error, 'OperatorError') || messageOf(error).startsWith('Operator Error');

/**
 * The keys that lead to the operator which gave `error`, its own name last. The error does not say,
 * so the parts of `written` are evaluated again. `scope` is what the parser had: indices, event, actions.
 */
export function pathToOperator(
  context: LowdefyContext,
  written: unknown,
  error: unknown,
  scope: { location: string } & Record<string, unknown>,
): string[] {
  const fails = (input: unknown): boolean =>
    typeof input === 'object' &&
    context._internal?.parser
      ?.parse({ ...scope, input })
      .errors.some((each) => messageOf(each) === messageOf(error)) === true;
  const within = (value: unknown): string[] => {
    const entries = Object.entries(value ?? {}).filter(([key]) => !key.startsWith('~'));
    const inner = entries.find(([, child]) => fails(child));
    return inner ? [inner[0], ...within(inner[1])] : entries.slice(0, 1).map(([key]) => key);
  };
  return fails(written) ? within(written) : [];
}
