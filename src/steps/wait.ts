import { setTimeout as sleep } from 'node:timers/promises';
import { either, name, oneKey, whole } from '../base/schema/schema.js';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { pollPage } from './poll-until.js';
import { defineStep, type StepContext } from './step.js';

// Lowdefy's own runner has no limit, and its journeys outwait rate limits of a minute.
const LONGEST_WAIT_MS = 300_000;

async function waitForRequest(requestId: string, { person }: StepContext): Promise<void> {
  await person.check(
    `request ${quote(requestId)} to have finished loading`,
    (page, id) => page.lowdefy.confirmRequestFinished(id),
    requestId,
  );
}

async function waitForEndpoint(endpoint: string, context: StepContext): Promise<void> {
  const { person, calls, actions } = context;
  const isStale = (): boolean => calls.named({ endpoint }).every(({ step }) => step < actions.lastAction);
  await pollPage(`endpoint ${quote(endpoint)} to have been answered`, context, async () => {
    // The action may yet call it from a timer, and the page has to take the answer in.
    await person.read((page, includeTimers) => page.settle({ includeTimers }), isStale());
    const made = calls.named({ endpoint });
    if (made.length === 0)
      return {
        seen: `it was never called.${suggest(endpoint, calls.endpoints(), 'Endpoints that were called')}`,
      };
    return made.every(({ hasEnded }) => hasEnded) ? undefined : { seen: 'it is still loading' };
  });
  if (isStale())
    context.notice({
      kind: 'stale-request',
      message: `Endpoint ${quote(endpoint)} was only called before the last action.`,
    });
}

async function waitForState(statePath: string, { person }: StepContext): Promise<void> {
  await person.check(
    `state ${quote(statePath)} to be defined`,
    (page, path) => {
      const state = page.state.at(path);
      if (page.missed(state)) return state;
      return state.value !== undefined || page.found(undefined, () => page.state.explainMissing(path));
    },
    statePath,
  );
}

export const wait = defineStep({
  schema: either(
    whole('', 0, LONGEST_WAIT_MS),
    oneKey({
      ms: whole('Sleep this long.', 0, LONGEST_WAIT_MS),
      request: name('Until this request has been called and no call of it is loading.', 'request'),
      endpoint: name('The same for an API endpoint.', 'endpoint'),
      state: name('Until this state path is defined. null counts.'),
    }),
  ),
  help: 'Wait for a request, an endpoint, a state path or a time. Rarely needed: every action waits for what it sets off.',
  examples: ['wait: { request: save }', 'wait: { state: order.id }', 'wait: { ms: 200 }', 'wait: 200'],
  async run(given, context) {
    const input = typeof given === 'number' ? { ms: given } : given;
    if ('request' in input) await waitForRequest(input.request, context);
    else if ('endpoint' in input) await waitForEndpoint(input.endpoint, context);
    else if ('state' in input) await waitForState(input.state, context);
    else await sleep(input.ms, undefined, { signal: context.signal });
  },
});
