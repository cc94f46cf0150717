import { NothingCanRunError } from '../base/errors.js';
import { clip, show } from '../base/text/wording.js';
import { isRecord } from '../base/values/plain.js';
import { BUILD_STATUS_PATH, describeSilence, urlUnder, watchForSilence } from './silence.js';

const LONGEST_BUILD_MS = 120_000;

function describeBuildError(error: unknown): string {
  if (!isRecord(error) || typeof error.message !== 'string')
    return typeof error === 'string' ? error : show(error, 400);
  return typeof error.source === 'string' ? `${error.source}: ${error.message}` : error.message;
}

export const describeBuildErrors = (errors: unknown): string[] =>
  [errors ?? []].flat().slice(0, 10).map(describeBuildError);

export interface BuildStatus {
  /** Lowdefy 7 answers once it has built the latest edit, 6 at once with its last build, and earlier ones not at all. */
  tells: 'current' | 'last' | 'nothing';
  /** When that build ended. */
  timestamp?: string;
  /** Why nothing may run on it. A dev server whose rebuild failed keeps serving the last good build. */
  fault?: string;
}

export async function readBuildStatus(appUrl: string, signal: AbortSignal): Promise<BuildStatus> {
  const url = urlUnder(appUrl, BUILD_STATUS_PATH);
  url.search = 'wait=true';
  const asking = new AbortController();
  const stopAsking = (): void => asking.abort();
  const timer = setTimeout(stopAsking, LONGEST_BUILD_MS);
  signal.addEventListener('abort', stopAsking);
  let fault = `The app at ${appUrl} did not finish its build in ${LONGEST_BUILD_MS / 1000} s.`;
  watchForSilence(appUrl, asking.signal, () => {
    fault = `The app at ${describeSilence(appUrl)}. Start it again, or check the address.`;
    stopAsking();
  });
  let stale = false;
  let answer: unknown;
  try {
    const response = await fetch(url, { redirect: 'manual', signal: asking.signal });
    stale = !['false', '0', null].includes(response.headers.get('x-lowdefy-stale'));
    if (response.headers.get('content-type')?.includes('json')) answer = await response.json();
    else await response.body?.cancel();
  } catch {
    signal.throwIfAborted();
    if (asking.signal.aborted) throw new NothingCanRunError(fault);
    // Opening the page will say that the app cannot be reached.
  } finally {
    stopAsking();
    clearTimeout(timer);
    signal.removeEventListener('abort', stopAsking);
  }
  const body = isRecord(answer) ? answer : {};
  const build = isRecord(body.build) ? body.build : body;
  const status: BuildStatus = {
    tells: typeof build.status !== 'string' ? 'nothing' : 'settled' in body ? 'current' : 'last',
    timestamp: typeof build.timestamp === 'string' ? build.timestamp : undefined,
  };
  if (body.settled === false)
    return {
      ...status,
      fault: `The app at ${appUrl} is still building an edit. Run again when it has finished.`,
    };
  if (!stale && build.status !== 'error' && build.stale !== true && body.stale !== true) return status;
  const failed = `The last build of the app at ${appUrl} failed, so it is serving stale config. Fix the build, then run again.`;
  return { ...status, fault: clip([failed, ...describeBuildErrors(build.errors)].join('\n'), 3000) };
}
