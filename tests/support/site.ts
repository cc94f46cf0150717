import { once } from 'node:events';
import { createServer } from 'node:http';

/** Serves pages on loopback. A route is HTML (or a script, for a `.js` path), or a request handler. */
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
