/** Reads a page and changes nothing in it. It is also bundled alone, for a tab that is not ours. */

import { messageOf } from '../../base/text/wording.js';
import { readPath } from '../../base/values/path.js';
import { type Json, toPlain } from '../../base/values/plain.js';
import { queryAll } from '../../page/dom.js';
import { declaredState } from '../../page/state.js';
import { markDate } from '../../protocol/lowdefy/dates.js';
import type { Inspection, Snapshot } from '../../protocol/lowdefy/readings.js';
import { unwrap } from './engine.js';
import { blocksOf, lowdefy, shownContext } from './page-object.js';

export { readEvidence } from './evidence.js';
export { readActivity } from './page-activity.js';

const CALLS_KEPT = 3;
const EVENTS_KEPT = 20;

export function where(): { url: string; pageId?: string; inFront: boolean } {
  return { url: location.href, pageId: lowdefy()?.pageId, inFront: document.visibilityState === 'visible' };
}

/** With `paths`, the state is only the values at those. */
export function inspect(paths: string[] | null): Inspection {
  const state = toPlain(shownContext()?.state ?? declaredState()) ?? null;
  const { requests = {}, eventLog = [] } = shownContext() ?? {};
  const calls = Object.entries(requests).map(([id, all]) => [
    id,
    all.slice(0, CALLS_KEPT).map(({ loading, payload, response, error }) => ({
      loading,
      payload,
      response,
      error: error ? messageOf(error) : undefined,
    })),
  ]);
  const events = eventLog.slice(0, EVENTS_KEPT).map(({ blockId, eventName, success, bounced, error }) => ({
    blockId,
    eventName,
    success,
    bounced: bounced || undefined,
    error: error ? messageOf(unwrap(error).error) : undefined,
  }));
  const leftOut = Object.entries(requests).flatMap(([id, { length }]) =>
    length > CALLS_KEPT ? `requests.${id}: ${length - CALLS_KEPT} earlier calls` : [],
  );
  if (eventLog.length > EVENTS_KEPT)
    leftOut.push(`eventLog: ${eventLog.length - EVENTS_KEPT} earlier events`);
  return {
    state: paths
      ? Object.fromEntries(paths.map((path) => [path, (readPath(state, path) ?? null) as Json]))
      : state,
    requests: toPlain(Object.fromEntries(calls)) ?? null,
    eventLog: toPlain(events) ?? null,
    leftOut,
  };
}

function operatorsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [];
  const keys = Object.keys(value);
  const own = keys.length === 1 ? /^_+([^._][^.]*)/.exec(keys[0] ?? '')?.[1] : undefined;
  return [...(own && own !== 'id' ? [`_${own}`] : []), ...Object.values(value).flatMap(operatorsIn)];
}

/** Null on a page that has no parser. */
export function evaluate(expression: unknown): { value: Json; errors: string[] } | null {
  const parser = shownContext()?._internal?.parser;
  if (!parser) return null;
  const { output, errors } = parser.parse({ input: expression, location: 'expression' });
  const known = lowdefy()?._internal?.operators;
  const missing = [...new Set(operatorsIn(expression))].filter((name) => known && !(name in known));
  const absences = missing.map(
    (name) =>
      `The page has no operator ${name}, so it was left as it is. A page only has the operators that its app uses.`,
  );
  return { value: toPlain(output) ?? null, errors: [...absences, ...errors.map(messageOf)] };
}

export function typedPasswords(): unknown[] {
  const context = shownContext();
  return [
    ...Object.values(context ? blocksOf(context) : {}).flatMap(({ type, value }) =>
      type === 'PasswordInput' ? [value] : [],
    ),
    ...queryAll<HTMLInputElement>('[type=password]').map(({ value }) => value),
  ].filter(Boolean);
}

/** What is typed in password inputs is left out, since the file is meant to be committed. */
export function snapshot(): (Snapshot & { leftOut: string[] }) | null {
  const context = shownContext();
  if (!context) return null;
  const passwords = typedPasswords();
  const leftOut: string[] = [];
  const stored = (value: unknown): Json =>
    JSON.parse(
      JSON.stringify(toPlain(value, markDate) ?? null, (key, each) =>
        passwords.includes(each) && leftOut.push(`${key}: it equals a typed password`) ? null : each,
      ),
    );
  const answers = Object.entries(context.requests ?? {}).flatMap(([id, calls]) => {
    const good = calls.find(({ loading, error }) => !loading && !error);
    return good ? [[id, stored(good.response)]] : [];
  });
  return {
    pageId: lowdefy()?.pageId ?? '',
    urlQuery: Object.fromEntries(new URLSearchParams(location.search)),
    state: stored(context.state),
    requests: Object.fromEntries(answers),
    leftOut,
  };
}
