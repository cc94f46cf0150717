import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';

const WEBSOCKET_GUID = '258EAFA5-E914-47DA-95CA-C5AB0DC85B11';

/**
 * Serves pages on loopback. A route is HTML (or a script, for a `.js` path), or a request handler.
 * The route `upgrade <path>` is a WebSocket's, and gets a function that sends a short text.
 */
export async function startSite(routes) {
  const requests = [];
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, 'http://site');
    requests.push(`${request.method} ${request.url}`);
    const route = routes[decodeURIComponent(pathname.slice(1))];
    if (typeof route === 'function') return route(request, response);
    const script = pathname.endsWith('.js');
    response.writeHead(route === undefined ? 404 : 200, {
      'content-type': `${script ? 'text/javascript' : 'text/html'}; charset=utf-8`,
    });
    response.end(script ? route : `<!doctype html><link rel="icon" href="data:,">${route ?? 'Not found'}`);
  }).listen(0, '127.0.0.1');
  server.on('upgrade', (request, socket) => {
    const accept = createHash('sha1')
      .update(request.headers['sec-websocket-key'] + WEBSOCKET_GUID)
      .digest('base64');
    socket.on('error', () => {}).unref();
    socket.write(
      `HTTP/1.1 101 OK\r\nupgrade: websocket\r\nconnection: upgrade\r\nsec-websocket-accept: ${accept}\r\n\r\n`,
    );
    routes[`upgrade ${request.url.slice(1)}`]?.((text) =>
      socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)])),
    );
  });
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    stop() {
      server.closeAllConnections();
      server.close();
    },
  };
}
