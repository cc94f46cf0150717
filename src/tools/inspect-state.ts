import { list, name, object } from '../base/schema/schema.js';

import { shrink } from '../base/values/shrink.js';
import type { Inspection } from '../lowdefy/read-page.js';
import { LOOK_BRIEFS, lookKeys, lookRules, readFrom, resume, type Seen, source } from './look.js';
import { defineTool } from './tool.js';

const BUDGETS = { state: 10_000, requests: 6000, eventLog: 3000 };

export function describeInspection({ value, about }: Seen<Inspection>): object {
  const { leftOut } = value;

  const [state, requests, eventLog] = [
    shrink(value.state, BUDGETS.state, 'state', leftOut),
    shrink(value.requests, BUDGETS.requests, 'requests', leftOut),
    shrink(value.eventLog, BUDGETS.eventLog, 'eventLog', leftOut),
  ];
  return { state, requests, eventLog, leftOut: leftOut.length > 0 ? leftOut : undefined, ...about };
}

export const inspectState = defineTool({
  name: 'lowdefy_inspect_state',
  description:
    "Why a value is wrong: a page's live state, its requests with their answers, and its event log.",
  route: { method: 'GET', path: '/lowdefy-docs/inspect-state/{pageId}' },
  effect: 'runs',
  schema: object(
    { ...lookKeys, resume, source, state: list(name(''), { description: 'Only these paths' }) },
    [],
    lookRules,
  ),
  briefs: LOOK_BRIEFS,
  run: async (input, call) => ({
    json: describeInspection(
      await readFrom(call, input, (reader, paths) => reader.inspect(paths), input.state ?? null),
    ),
  }),
});
