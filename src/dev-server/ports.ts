import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { NothingCanRunError } from '../base/errors.js';

async function accepts(host: string, port: number): Promise<boolean> {
  const socket = connect({ host, port, signal: AbortSignal.timeout(1000) }).on('error', () => {});
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Undefined when the port is taken. */
async function bindBriefly(port: number): Promise<number | undefined> {
  const server = createServer().listen(port, '127.0.0.1');
  try {
    await once(server, 'listening');
  } catch {
    return undefined;
  }
  const bound = (server.address() as AddressInfo).port;
  await new Promise((resolve) => server.close(resolve));
  return bound;
}

/** The given port if it is free, or else any free one. */
export async function claimPort(port = 0, remedy = 'give another --port'): Promise<number> {
  const bound = await bindBriefly(port);
  // macOS and Windows let us bind beside a wildcard listener, and every system beside one on ::1.
  const others = bound && (await Promise.all(['127.0.0.1', '::1'].map((host) => accepts(host, bound))));
  if (bound && others && !others.includes(true)) return bound;
  if (bound && port === 0) return claimPort();
  throw new NothingCanRunError(
    `Port ${port} is already in use. If that is the app, pass --url; otherwise ${remedy}.`,
  );
}
