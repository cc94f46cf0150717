/** What checks could see beyond the page: calls, mail, downloads, the database and the app's errors. */

import { queryFor } from '../../authoring/mail-steps.js';
import { groupBy } from '../../base/values/group-by.js';
import { isRecord } from '../../base/values/plain.js';
import { connectionsOf } from '../../data/connections.js';
import type { RunData } from '../../data/run-data.js';
import { isNamed } from '../../lowdefy/call-log.js';
import type { AppIndex } from '../../lowdefy/config/app-index.js';
import type { Mail } from '../../mail/mail.js';
import type { MadeCall } from '../calls/call-tap.js';
import { check, type Fact, keyOf } from './fact.js';

const MOST = { characters: 300, leaves: 60, documents: 200 };

/** A list, and a date as Lowdefy sends it, is one value. */
function leavesOf(value: unknown, path: string[] = []): [path: string[], value: unknown][] {
  if (isRecord(value) && !Object.keys(value).some((key) => key.startsWith('~')))
    return Object.entries(value).flatMap(([key, child]) => leavesOf(child, [...path, key]));
  return path.length > 0 ? [[path, value]] : [];
}

const nested = (path: string[], value: unknown): unknown =>
  path.reduceRight((inner, key) => ({ [key]: inner }), value);

function sentFacts(calls: MadeCall[]): Fact[] {
  const { key: site, name, id } = (calls[0] as MadeCall).site;
  const leaves = calls.flatMap(({ payload }) => leavesOf(payload).slice(0, MOST.leaves));
  return [...groupBy(leaves, (leaf) => keyOf(...leaf)).values()].flatMap((alike): Fact[] => {
    const [path, value] = alike[0] as (typeof alike)[number];
    const about = [id, ...path].join('.');
    // A value that is another in each run can still be missing.
    const presence: Fact = { kind: 'sent', key: keyOf('sent', site, path), about, pins: [] };
    if (JSON.stringify(value).length > MOST.characters) return [presence];
    const wanted = { ...name, payload: nested(path, value) };
    const pins = [check({ calls: wanted }), check({ calls: { ...wanted, count: alike.length } })];
    return [
      presence,
      { kind: 'sent', key: keyOf('sent', site, path, value), value: alike.length, about, pins },
    ];
  });
}

/** `calls` are all that the acting person has made, since that is what the check counts. */
export function callFacts(calls: MadeCall[]): Fact[] {
  return [...groupBy(calls, ({ site }) => site.key).values()].flatMap((own): Fact[] => {
    const { key: site, name, id: about } = (own[0] as MadeCall).site;
    const { length: count } = calls.filter(({ request }) => isNamed(name, request));
    const pins = [check({ calls: name }), check({ calls: { ...name, count } })];
    const bans = [0, count - own.length].map((others) => check({ calls: { ...name, count: others } }));
    return [
      { kind: 'call', key: keyOf('called', site), about, pins, novelty: { group: site, bans } },
      { kind: 'call', key: keyOf('calls', site), value: own.length, about, pins },
      ...sentFacts(own),
    ];
  });
}

export function mailFacts(mails: readonly Mail[]): Fact[] {
  return [...groupBy(mails.map(queryFor), (query) => keyOf('mail', query))].flatMap(([key, alike]) =>
    alike.slice(0, 1).map((query) => ({
      kind: 'mail',
      key,
      value: alike.length,
      pins: [check({ email: query }), check({ email: { ...query, count: alike.length } })],
      novelty: { group: 'mail', bans: [check({ email: { ...query, count: 0 } })] },
    })),
  );
}

export const downloadFacts = (names: string[]): Fact[] =>
  names.flatMap((name) => [
    { kind: 'download', key: keyOf('download', name), pins: [check({ download: { name } })] },
    { kind: 'download', key: keyOf('download'), pins: [check({ download: {} })] },
  ]);

export const APP_ERROR: Fact = {
  kind: 'error',
  key: keyOf('error'),
  pins: [],
  novelty: { group: 'error', bans: [check({ healthy: true })] },
};

export async function databaseFacts(data: RunData, index: AppIndex): Promise<Fact[]> {
  const facts: Fact[] = [];
  const byCollection = groupBy(connectionsOf(index).mongo, ({ collection }) => collection);
  for (const [collection, [first, second]] of byCollection) {
    if (collection === undefined) continue;
    const place = { collection, ...(second && { connectionId: first?.id }) };
    const factOf = (match: Record<string, unknown>, count: number): Fact => ({
      kind: 'document',
      key: keyOf('document', collection, match),
      value: count,
      pins: [check({ db: { ...place, match, count } })],
    });
    const { total, documents } = await data.find({ ...place, match: {} }, MOST.documents);
    const fields = (total > MOST.documents ? [] : documents)
      .flatMap((document) => leavesOf(document))
      .filter(([, value]) => typeof value !== 'object' && String(value).length <= MOST.characters);
    facts.push(factOf({}, total));
    for (const alike of groupBy(fields, (leaf) => keyOf(...leaf)).values()) {
      const [path, value] = alike[0] as (typeof alike)[number];
      facts.push(factOf({ [path.join('.')]: value }, alike.length));
    }
  }
  return facts;
}
