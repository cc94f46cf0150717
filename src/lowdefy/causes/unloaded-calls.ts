/** A page that is loaded afresh forgets what was sent before. The runner's own log still has it. */
import type { Json } from '../../base/values/plain.js';
import type { Evidence } from '../../protocol/lowdefy/evidence.js';
import type { CallLog } from '../call-log.js';
import type { Question } from './inquiry.js';

const MOST_CALLS = 6;

export function unloadedCalls(log: CallLog, { pages }: Evidence): Promise<Question['unloadedCalls']> {
  const inPages = pages.flatMap(({ requests, runs }) => [
    ...requests.flatMap(({ lastCall }) => lastCall ?? []),
    ...runs.flatMap(({ actions }) => actions.flatMap(({ calls }) => calls)),
  ]);
  const lost = log.calls.filter(({ step, requestId, endpointId }) => {
    const id = requestId ?? endpointId;
    return step >= 0 && id !== undefined && !inPages.some((call) => call.id === id);
  });
  return Promise.all(
    lost.slice(-MOST_CALLS).map(async (sent) => {
      const payload = await sent.payload();
      return {
        pageId: /\/api\/request\/(.+)\//.exec(sent.path)?.[1] ?? '',
        call: {
          kind: sent.requestId === undefined ? 'endpoint' : 'request',
          id: sent.requestId ?? sent.endpointId ?? '',
          payload: 'value' in payload ? (payload.value as Json) : null,
          isLoading: false,
        },
      };
    }),
  );
}
