import { setTimeout as sleep } from 'node:timers/promises';
import { withAbort } from '../base/abort.js';
import { NothingCanRunError } from '../base/errors.js';
import { readInstance } from '../lowdefy/app-folder.js';
import {
  basePathOf,
  type DevFlags,
  defaultDevCommand,
  devArguments,
  devEnvironment,
  looksLikeLowdefy,
  usualPortOf,
} from '../lowdefy/dev-command.js';
import { mailPortSetting } from '../lowdefy/mail-settings.js';
import { describeSilence, LONGEST_SILENCE_MS, watchForSilence } from '../lowdefy/silence.js';
import { type Address, choosePort } from './choose-port.js';
import { claimPort } from './ports.js';
import { Supervised } from './supervised.js';

export interface LaunchOptions extends DevFlags {
  devCommand?: string;
  port?: number;
  /** More variables for the command. A server of ours that was given others is started again. */
  environment?: Record<string, string>;
}

export interface Launch {
  process: Supervised;
  mailPort: string;
  /** The app's URL, once it answers. */
  ready: Promise<string>;
}

/** A first start installs the server and its plugins. It may take long, for as long as it shows that it is at work. */
const LONGEST_START_MS = 30 * 60_000;
const LONGEST_STALL_MS = 120_000;
const LOOK_EVERY_MS = 50;

async function read(
  url: string,
  limitMs: number,
  unless?: AbortSignal,
): Promise<{ status: number; body: string } | undefined> {
  try {
    const { status, headers, body } = await withAbort(unless, async (asking) => {
      const timer = setTimeout(() => asking.abort(), limitMs);
      try {
        const response = await fetch(url, { redirect: 'manual', signal: asking.signal });
        return { status: response.status, headers: response.headers, body: await response.text() };
      } finally {
        clearTimeout(timer);
      }
    });
    const next = new URL(headers.get('location') ?? url, url);
    const follows = next.href !== new URL(url).href && next.origin === new URL(url).origin && limitMs > 500;
    return (follows && (await read(next.href, limitMs / 2, unless))) || { status, body };
  } catch {
    return undefined;
  }
}

/** Two dev servers in one folder overwrite each other's build, and older ones leave no note that they run. */
async function assertNoOtherServer(directory: string, basePath: string, knownUrls: string[]): Promise<void> {
  const port = usualPortOf(directory);
  if (port === undefined || knownUrls.some((url) => new URL(url).port === String(port))) return;
  const url = `http://localhost:${port}${basePath}`;
  if (!looksLikeLowdefy((await read(url, 4000))?.body ?? '')) return;
  throw new NothingCanRunError(
    `A Lowdefy app is already being served at ${url}, so no second server was started. If it is this app, pass --url ${url}.`,
  );
}

/** A server may hold every request while it builds, but then it says so. */
function seemsBusy(server: Supervised): boolean {
  return (
    performance.now() - server.lastOutputAt < LONGEST_SILENCE_MS ||
    /(build|compil|bundl)ing/i.test(server.tail(3))
  );
}

async function askStartingApp(url: string, server: Supervised): Promise<number | 'silent' | undefined> {
  const asking = new AbortController();
  watchForSilence(url, asking.signal, () => asking.abort());
  const answer = await read(url, 30_000, asking.signal);
  const silent = asking.signal.aborted && !seemsBusy(server);
  asking.abort();
  return silent ? 'silent' : answer?.status;
}

async function waitUntilReady(
  directory: string,
  server: Supervised,
  command: string,
  { port, hostname }: Address,
  basePath: string,
): Promise<string> {
  const startedAt = performance.now();
  let firstAnswerAt: number | undefined;
  const failure = (what: string): Error =>
    new NothingCanRunError(`The dev command "${command}" ${what}. Its last lines:\n${server.tail(40)}`);
  // Cookies belong to a host name, so the server's own name for itself is the one to use.
  const announcement = new RegExp(`http://(localhost|127\\.0\\.0\\.1|\\[::1\\]):${port}\\b`);
  const urlNow = (): string =>
    `http://${hostname ?? announcement.exec(server.tail(200))?.[1] ?? 'localhost'}:${port}${basePath}`;
  while (server.exitCode === undefined) {
    const instance = readInstance(directory);
    if (instance?.state === 'ready' && instance.url) return instance.url;
    const url = urlNow();
    const status = instance ? undefined : await askStartingApp(url, server);
    if (status === 'silent') {
      await server.stop();
      throw failure(`hangs: ${describeSilence(url)}`);
    }
    // It may have said its name while it was being asked.
    if (status !== undefined && status < 500 && url === urlNow()) return url;
    const now = performance.now();
    if (status !== undefined) firstAnswerAt ??= now;
    // Once it answers, what it prints may be about our own requests.
    const lastProgressAt = firstAnswerAt ?? Math.max(startedAt, server.lastOutputAt);
    if (now - lastProgressAt > LONGEST_STALL_MS || now - startedAt > LONGEST_START_MS) {
      await server.stop();
      throw failure(
        `did not serve ${url} within ${Math.round((now - startedAt) / 1000)} s. It must listen on the port in PORT`,
      );
    }
    await sleep(LOOK_EVERY_MS);
  }
  const advice =
    server.exitCode === 0 ? '. It must keep running, and not leave the app in the background' : '';
  throw failure(`ended with code ${server.exitCode} before the app was ready${advice}`);
}

/** Somebody else's server that is still starting is waited for, so that no second one starts beside it. */
export async function waitForInstance(directory: string, givenUp: () => boolean): Promise<void> {
  const since = performance.now();
  for (
    let instance = readInstance(directory);
    instance && instance.state !== 'ready';
    instance = readInstance(directory)
  ) {
    const limitMs = instance.state === 'starting' ? LONGEST_START_MS : LONGEST_STALL_MS;
    if (givenUp() || performance.now() - since > limitMs) {
      throw new NothingCanRunError(
        `The dev server of this folder (process ${instance.pid}) is "${instance.state}", not ready. Stop it, or pass --url.`,
      );
    }
    await sleep(LOOK_EVERY_MS);
  }
}

export async function answers(url: string): Promise<boolean> {
  return (await read(url, 30_000)) !== undefined;
}

/** `knownUrls` are the servers that are known to serve other folders. */
export async function launch(
  directory: string,
  options: LaunchOptions,
  knownUrls: string[],
): Promise<Launch> {
  const command = options.devCommand ?? defaultDevCommand(directory);
  if (!command) {
    throw new NothingCanRunError(
      `No app is running for ${directory}, and it has no lowdefy.yaml or dev script to start one. Pass --url, --dev-command or --config-directory.`,
    );
  }
  const basePath = basePathOf(directory);
  await assertNoOtherServer(directory, basePath, knownUrls);
  const address = await choosePort(directory, command, options.port);
  const mailPort = mailPortSetting(directory) ?? String(await claimPort());
  const passedOn = devArguments(directory, command, options);
  if (passedOn.length > 0 && /^npm /.test(command) && !/ --( |$)/.test(command)) passedOn.unshift('--');
  const environment = {
    ...devEnvironment(address.port, mailPort),
    ...address.variables,
    ...options.environment,
  };
  const server = new Supervised(command, passedOn, directory, environment, 'offspring');
  return { process: server, mailPort, ready: waitUntilReady(directory, server, command, address, basePath) };
}
