/** Asking the server whether a session still works, since a public page may not show it. */

import type { SentRequest } from '../browser/network.js';
import type { Stored } from '../browser/stored.js';

const MOST_TRIED = 4;
const ANSWER_MS = 3000;
const CREDENTIAL = /^(authorization|x-.*(auth|token|session|key).*)$/;

interface Read {
  url: string;
  accept: string;
  /** As the browser would send them now. */
  credentials(): Record<string, string>;
}

async function send({
  url,
  accept,
  credentials,
}: Read): Promise<{ status: number; body: string } | undefined> {
  try {
    const signal = AbortSignal.timeout(ANSWER_MS);
    const response = await fetch(url, { headers: { accept, ...credentials() }, redirect: 'manual', signal });
    return { status: response.status, body: await response.text() };
  } catch {
    return undefined;
  }
}

const hasExpired = ({ expires }: Stored['cookies'][number]): boolean =>
  expires > 0 && expires * 1000 < Date.now();

function cookiesFor(url: string, { cookies }: Stored): Record<string, string> {
  const { hostname, pathname } = new URL(url);
  const sent = cookies
    .filter((cookie) => !hasExpired(cookie))
    .filter(
      ({ domain, path }) =>
        `.${hostname}`.endsWith(`.${domain.replace(/^\./, '')}`) && pathname.startsWith(path),
    );
  return sent.length > 0 ? { cookie: sent.map(({ name, value }) => `${name}=${value}`).join('; ') } : {};
}

/** Undefined when the server answers this read alike for anybody. */
async function probeBy(read: Read): Promise<(() => Promise<boolean>) | undefined> {
  const asNobody = (): ReturnType<typeof send> => send({ ...read, credentials: () => ({}) });
  const [own, anonymous] = await Promise.all([send(read), asNobody()]);
  if (own?.status !== 200 || !anonymous) return undefined;
  if (anonymous.status !== 200) return async () => ((await send(read))?.status ?? 200) === 200;
  if (own.body === anonymous.body || (await asNobody())?.body !== anonymous.body) return undefined;
  return async () => {
    const now = await send(read);
    return !now || (now.status === 200 && now.body !== anonymous.body);
  };
}

/** Finds a read that tells the person from nobody: the page where the sign-in ended, or one of that page's own. */
export async function findSessionProbe(
  lastUrl: string,
  requests: SentRequest[],
  stored: Stored,
): Promise<() => Promise<boolean>> {
  const { hostname } = new URL(lastUrl);
  const calls = requests.filter(
    ({ method, type, url }) =>
      method === 'GET' && ['fetch', 'xhr'].includes(type) && new URL(url).hostname === hostname,
  );
  const reads = calls.slice(-MOST_TRIED).map(async (call): Promise<Read> => {
    const { accept = '*/*', ...headers } = await call.headers();
    const own = Object.entries(headers).filter(([name]) => CREDENTIAL.test(name));
    return {
      url: call.url,
      accept,
      credentials: () => ({ ...Object.fromEntries(own), ...cookiesFor(call.url, stored) }),
    };
  });
  const page = { url: lastUrl, accept: 'text/html', credentials: () => cookiesFor(lastUrl, stored) };
  for (const read of [page, ...(await Promise.all(reads)).reverse()]) {
    const probe = Object.keys(read.credentials()).length > 0 ? await probeBy(read) : undefined;
    if (probe) return probe;
  }
  return async () => !stored.cookies.some(hasExpired);
}
