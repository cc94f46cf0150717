/** What steps and tools ask about a Lowdefy page's requests. */

import { suggest } from '../../base/text/nearest.js';
import { quote } from '../../base/text/wording.js';
import { toJsonText, toPlain } from '../../base/values/plain.js';
import { Miss } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import { markDate } from '../../protocol/lowdefy/dates.js';
import { isOlderThanAction } from './activity.js';
import { allContexts, callsOf, type RequestCall, requestIds, shownContext } from './page-object.js';

const noSuchRequest = (requestId: string, known: string[]): string =>
  `the page has no such request.${suggest(requestId, known, 'Its requests')}`;

/** By default, on any page that the person has been to. */
export function confirmRequestIsDefined(requestId: string, { onShownPage = false } = {}): true | Miss {
  const known = allContexts()
    .filter((context) => !onShownPage || context === shownContext())
    .flatMap(requestIds);
  return known.includes(requestId) || new Miss(() => noSuchRequest(requestId, known));
}

export async function confirmRequestFinished(requestId: string, operation: Operation): Promise<true | Miss> {
  const context = shownContext();
  if (!context) return new Miss(() => `${location.href} is not a Lowdefy page, so it has no requests`);
  const calls = (): RequestCall[] => callsOf(context, requestId).filter(({ restored }) => !restored);
  const isLoading = (): boolean => calls().some(({ loading }) => loading);
  if (calls().length === 0) {
    const known = requestIds(context);
    return new Miss(
      () =>
        `it was never called${known.includes(requestId) ? '' : `, and ${noSuchRequest(requestId, known)}`}`,
    );
  }
  // The action may yet call it from a timer.
  if (!isLoading() && calls().every(isOlderThanAction)) await operation.settle({ includeTimers: true });
  if (isLoading()) return new Miss(() => 'it is still loading');
  if (calls().every(isOlderThanAction))
    operation.notice({
      kind: 'stale-request',
      message: `Request ${quote(requestId)} was only called before the last action.`,
    });
  return true;
}

function payloadOf(requestId: string): unknown {
  const { Requests, parser } = shownContext()?._internal ?? {};
  const written = Requests?.requestConfig?.[requestId]?.payload;
  return toPlain(parser?.parse({ input: written, location: requestId }).output, markDate);
}

/** With the person's cookies and, by default, the payload that the page would send. Status 0 is no answer. */
export async function sendRequest(
  url: string,
  requestId: string,
  payload: unknown,
): Promise<{ status: number; body: string }> {
  const body = toJsonText({ payload: payload ?? payloadOf(requestId) ?? {} });
  try {
    const answer = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body,
    });
    return { status: answer.status, body: await answer.text() };
  } catch (error) {
    return { status: 0, body: String(error) };
  }
}
