/** Reading a list of actions, as the page has it. */
import { isRecord } from '../../base/values/plain.js';

/** In the order written. Later releases have controls among them, such as `:if`, whose branches hold more. */
export function actionsIn(list: unknown): Record<string, unknown>[] {
  return (Array.isArray(list) ? list : [])
    .filter(isRecord)
    .flatMap((item) =>
      'type' in item
        ? [item]
        : [':then', ':else', ':switch', ':default'].flatMap((key) => actionsIn(item[key])),
    );
}

/** The requests that a Request action's `params` name. Undefined when an operator decides. */
export function requestsNamed(params: unknown, all: string[]): string[] | undefined {
  if (isRecord(params) && params.all === true) return all;
  const named = [isRecord(params) ? (params.requestIds ?? params.requestId) : params].flat();
  return named.every((id) => typeof id === 'string') ? named : undefined;
}
