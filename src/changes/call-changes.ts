import { isRecord } from '../base/values/plain.js';
import type { Call, CallLog } from '../lowdefy/call-log.js';
import { compareCall } from '../lowdefy/match-call.js';
import type { Change } from './change.js';

const MOST_CALLS = 5;
const LARGEST_PART = 600;

/** A payload is matched in part, so what is large can be left out. */
function smallPartOf(value: unknown): unknown {
  if ((JSON.stringify(value) ?? '').length <= LARGEST_PART) return value;
  if (!isRecord(value)) return undefined;
  const kept = Object.entries(value).map(([key, child]) => [key, smallPartOf(child)]);
  return Object.fromEntries(kept.filter(([, child]) => child !== undefined).slice(0, 20));
}

async function checkOf(call: Call, log: CallLog, later: Call[]): Promise<Change> {
  const { requestId: request, endpointId: endpoint, path } = call;
  const isBare = request === undefined && endpoint === undefined;
  const body = await (isBare ? call.body() : call.payload());
  const payload = 'value' in body ? smallPartOf(body.value) : undefined;
  const saysNothing = payload === undefined || payload === null || JSON.stringify(payload) === '{}';
  const name = isBare ? { url: path } : request === undefined ? { endpoint } : { request };
  const wanted = saysNothing ? {} : { payload };
  // The check counts from the start of the journey, so an earlier call must not be enough for it.
  const alike = await Promise.all(
    log
      .named(name)
      .filter((each) => !later.includes(each))
      .map((each) => compareCall(each, wanted, isBare)),
  );
  const { length: count } = alike.filter(({ differences, unread }) => differences.length === 0 && !unread);
  return { expect: { calls: { ...name, ...wanted, ...(count > 1 && { count }) } } };
}

/** Those that write come first. What a framework reads for itself, and beacons, are no news. */
export async function callChanges(
  log: CallLog,
  { from, to = log.calls.length }: { from: number; to?: number },
  { isLowdefy }: { isLowdefy: boolean },
): Promise<Change[]> {
  const isOfApp = ({ method, hops: [first] }: Call): boolean =>
    first?.type !== 'ping' && first?.type !== 'eventsource' && (method !== 'GET' || !isLowdefy);
  const made = log.calls
    .slice(from, to)
    .filter(isOfApp)
    .sort((a, b) => Number(a.method === 'GET') - Number(b.method === 'GET'));
  const checks = await Promise.all(
    made.slice(0, 4 * MOST_CALLS).map((call) => checkOf(call, log, log.calls.slice(to))),
  );
  return [...new Map(checks.map((check) => [JSON.stringify(check), check])).values()].slice(0, MOST_CALLS);
}
