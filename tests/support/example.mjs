import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

export const EXAMPLE_DIRECTORY = fileURLToPath(new URL('../../fixtures/pages/lowdefy', import.meta.url));

/** The files of the example's journeys that need no database, from the project's root. */
export const journeysWithoutData = () =>
  readdirSync('tests/journeys')
    .filter((name) => name.endsWith('.yaml') && name !== 'claims.yaml')
    .map((name) => `tests/journeys/${name}`);

/** A process that lives for seconds spends more on optimising its code than it gains. Other releases have other flags. */
export const SHORT_LIVED = process.version.startsWith('v20.')
  ? ['--liftoff-only', '--interrupt-budget=2000000']
  : [];

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Starts a fixture's host, and waits for its "ready <url>" line. */
export async function startHost(directory, args, env = {}) {
  const child = spawn(process.execPath, args, {
    cwd: directory,
    env: { ...process.env, PORT: '0', ...env },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const kill = () => child.kill();
  process.once('exit', kill);
  child.once('exit', () => process.off('exit', kill));
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill();
    await exited;
  };
  for await (const line of createInterface(child.stdout)) {
    if (!line.startsWith('ready ')) continue;
    child.stdout.resume();
    return { url: line.split(' ')[1], stop };
  }
  throw new Error(`The host in ${directory} ended before it was ready.`);
}

/** Real Lowdefy, serving the example app or, with `app`, any other config directory. */
export function startExample({ app, mailPort, args = [] } = {}) {
  const options = [...(app ? ['--app', app] : []), ...args];
  const env = mailPort ? { LOWDEFY_DEV_SMTP_PORT: String(mailPort) } : {};
  return startHost(EXAMPLE_DIRECTORY, ['--import', 'tsx', 'host/main.ts', ...options], env);
}

/** A folder of fixtures/pages that has a host.mjs. */
export function startPages(name) {
  return startHost(fileURLToPath(new URL(`../../fixtures/pages/${name}`, import.meta.url)), ['host.mjs']);
}
