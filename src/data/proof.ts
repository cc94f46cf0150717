/** Finds out which database the app really uses: it is asked to read, and ours says whether it was read. */
import type { Collection } from 'mongodb';
import { withAbort } from '../base/abort.js';
import { CannotRunError } from '../base/errors.js';
import { quote } from '../base/text/wording.js';
import type { AppIndex, Item } from '../lowdefy/config/app-index.js';
import { isReadOnly } from '../lowdefy/config/read-only.js';
import { pageUrl, requestUrl } from '../lowdefy/routes.js';
import { type UserCookie, userCookies } from '../lowdefy/user.js';
import { type Connection, type PageRequest, requestsOf } from './connections.js';
import { variableOf } from './pointing.js';
import { type Group, Unproven } from './unproven.js';
import { UseMeter } from './use-meter.js';

const MOST_TRIED = 12;
const LONGEST_ANSWER_MS = 15_000;

export interface Asking {
  appUrl: string;
  index: AppIndex;
  userCookie: UserCookie;
  signal: AbortSignal;
  collectionOf(connection: Connection): Collection;
  /** What to do when the app turns out to use another database. */
  advice: string;
}

function send(
  { page, request }: PageRequest,
  asking: Asking,
  isFirst: boolean,
): Promise<'answered' | 'failed' | 'silent'> {
  const { appUrl, userCookie, signal } = asking;
  const cookies = userCookies(Array.isArray(page.access) ? { roles: page.access } : {}, userCookie);
  const cookie = Object.entries(cookies)
    .map(([name, value]) => `${name}=${value}`)
    .join('; ');
  return withAbort(signal, async (controller) => {
    const timer = setTimeout(() => controller.abort(), LONGEST_ANSWER_MS);
    const headers = { cookie, 'content-type': 'application/json' };
    const init = { headers, redirect: 'manual', signal: controller.signal } as const;
    try {
      // A later dev server builds a page, with its requests, when it is first asked for.
      if (isFirst) await (await fetch(pageUrl(appUrl, `api/page/${page.id}`), init)).arrayBuffer();
      const url = requestUrl(appUrl, page.id, request.id);
      const response = await fetch(url, { ...init, method: 'POST', body: '{"payload":{}}' });
      const { success } = (await response.json()) as { success?: unknown };
      return response.ok && success === true ? 'answered' : 'failed';
    } catch {
      signal.throwIfAborted();
      return controller.signal.aborted ? 'silent' : 'failed';
    } finally {
      clearTimeout(timer);
    }
  });
}

/** Requests that have given proof, to be tried first. */
const proven = new WeakSet<Item>();

/**
 * Whether connections that share an address were seen to use our database. Throws when they use another.
 * Only requests that are known to change nothing are sent.
 */
async function proveUse(connections: Connection[], asking: Asking): Promise<boolean> {
  const rank = ({ page, request }: PageRequest): number =>
    proven.has(request)
      ? 0
      : 1 +
        Number(page.access !== 'anybody') +
        Number(request.node.kind === 'map' && request.node.entries.has('payload'));
  const reads = requestsOf(asking.index, connections)
    .filter(({ request, connection }) => connection.collection && isReadOnly(asking.index, request))
    .sort((one, other) => rank(one) - rank(other));
  for (const read of reads.slice(0, MOST_TRIED)) {
    const { request, page, connection } = read;
    const meter = new UseMeter([asking.collectionOf(connection)]);
    await meter.reset();
    const outcome = await send(read, asking, !proven.has(request));
    const wasUsed = await meter.wasUsed();
    if (wasUsed) {
      proven.add(request);
      return true;
    }
    if (wasUsed === undefined || outcome === 'silent') break;
    if (outcome === 'answered')
      throw new CannotRunError(
        `The app does not use the data set's database: it answered the request ${quote(request.id)} of page ${quote(page.id)} without reading it. No step was taken. ${asking.advice}`,
      );
  }
  return false;
}

function byAddress(connections: Connection[]): Connection[][] {
  const keyOf = ({ uri, databaseName }: Connection): string => `${uri.secret} ${databaseName?.secret}`;
  return [...new Set(connections.map(keyOf))].map((key) => connections.filter((each) => keyOf(each) === key));
}

/** Throws when the app uses another database, or when `rivals`, which `.env` sets too, leave that in doubt. */
export async function checkApp(
  connections: Connection[],
  asking: Asking,
  rivals: string[],
): Promise<Unproven> {
  const rivalsOf = (group: Connection[]): string[] =>
    group
      .flatMap(({ uri, databaseName }) => [uri.secret ?? [], databaseName?.secret ?? []].flat())
      .map(variableOf)
      .filter((name) => rivals.includes(name));
  const groups = byAddress(connections);
  const doubted: Connection[][] = [];
  for (const group of groups) if (!(await proveUse(group, asking))) doubted.push(group);
  // One secret that won over the file shows that they all do.
  const [rival] = doubted.flatMap(rivalsOf);
  if (rival && !groups.some((group) => !doubted.includes(group) && rivalsOf(group).length > 0))
    throw new CannotRunError(
      `${rival} is also set in .env, and no request that only reads showed which of the two databases the app uses. No step was taken. Move it from .env to your shell, or give a page a MongoDBFind request that needs no payload.`,
    );
  const unproven = new Set<Group>();
  for (const group of doubted) {
    const metered = group.filter(({ collection }) => collection);
    const meter = new UseMeter(metered.map(asking.collectionOf));
    await meter.reset();
    unproven.add({ connections: group, requests: requestsOf(asking.index, metered), meter });
  }
  return new Unproven(unproven, asking.advice);
}
