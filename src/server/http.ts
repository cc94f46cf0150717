import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { pipeline } from 'node:stream';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { messageOf, quote } from '../base/text/wording.js';
import type { Engine } from '../project/engine.js';
import { callTool } from '../tools/call-tool.js';
import { missingFlag, TOOLS } from '../tools/index.js';
import type { Answer, Tool } from '../tools/tool.js';
import { assertLocal, Refusal, readJson } from './guards.js';
import { createMcpRoute } from './mcp-http.js';

/** An answer's JSON, with its pictures one by one, so that they are never copied into one string. */
function* piecesOf(json: object): Generator<string> {
  const { screenshots, ...rest } = json as { screenshots?: unknown };
  if (!Array.isArray(screenshots) || screenshots.length === 0) return yield JSON.stringify(json);
  yield JSON.stringify({ ...rest, screenshots: [] }).slice(0, -']}'.length);
  for (const [index, each] of screenshots.entries()) yield (index > 0 ? ',' : '') + JSON.stringify(each);
  yield ']}';
}

function send(response: ServerResponse, status: number, { json, text, images = [], note }: Answer): void {
  const type = json ? 'application/json' : text === undefined ? 'image/png' : 'text/markdown; charset=utf-8';
  response.writeHead(status, {
    'content-type': type,
    'cache-control': 'no-store',
    'x-content-type-options': 'nosniff',
    ...(note && { 'x-journey-note': note.replace(/[^ -~]/g, '?').slice(0, 1000) }),
  });
  // A caller that has hung up is no error of ours.
  if (json) pipeline(piecesOf(json), response, () => {});
  else response.end(text ?? Buffer.from(images[0] ?? '', 'base64'));
}

/** The arguments that are in the path, when it is this tool's. */
function matchPath({ route }: Tool, path: string): Record<string, string> | undefined {
  const [prefix = '', key] = route?.path.split(/[{}]/) ?? [];
  if (!route || key === undefined) return route?.path === path.replace(/\/$/, '') ? {} : undefined;
  // With `resume`, there is no page to name.
  if (route.path.endsWith('{pageId}') && `${path}/` === prefix) return {};
  try {
    return path.startsWith(prefix) ? { [key]: decodeURIComponent(path.slice(prefix.length)) } : undefined;
  } catch {
    throw new Refusal(400, `The path ${quote(path)} has a broken % escape.`);
  }
}

/** A live journey is read where it is, whichever page the path names. */
function fromAddress(
  query: Record<string, unknown>,
  { pageId, ...inPath }: Record<string, string> = {},
): object {
  return { ...query, ...inPath, ...(pageId !== undefined && query.resume === undefined && { pageId }) };
}

async function answer(
  engine: Engine,
  request: IncomingMessage,
  response: ServerResponse,
  path: string,
  query: string,
): Promise<void> {
  const tool = TOOLS.find((each) => matchPath(each, path));
  if (!tool?.route) throw new Refusal(404, `No route ${quote(path)}. GET /lowdefy-docs lists the routes.`);
  const flag = missingFlag(tool, 'http', engine.flags);
  if (flag) throw new Refusal(404, `This route is only there when the server is started with ${flag}.`);
  const { method, renames = {} } = tool.route;
  if (request.method !== method) {
    response.setHeader('allow', method);
    throw new Refusal(405, `This route takes ${method}.`);
  }
  const named = Array.from(new URLSearchParams(query), ([key, value]) => [
    Object.hasOwn(renames, key) ? renames[key] : key,
    value,
  ]);
  const input =
    method === 'POST'
      ? await readJson(request)
      : fromAddress(Object.fromEntries(named), matchPath(tool, path));
  const dropped = new AbortController();
  response.on('close', () => dropped.abort());
  send(
    response,
    200,
    await callTool(tool, input, {
      door: 'http',
      engine,
      tools: TOOLS.filter((each) => !missingFlag(each, 'http', engine.flags)),
      signal: dropped.signal,
      progress: () => {},
    }),
  );
}

function statusOf(error: unknown): number {
  if (error instanceof Refusal) return error.status;
  return error instanceof InvalidInputError ? 400 : error instanceof CannotRunError ? 502 : 500;
}

export async function serveHttp(engine: Engine, port: number): Promise<{ url: string; close(): void }> {
  const mcp = createMcpRoute(engine);
  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    try {
      assertLocal(request);
      // Not through URL, which would resolve a `..` that is to be refused.
      const [path = '', ...query] = (request.url ?? '').split('?');
      if (path !== '/lowdefy-docs/mcp') await answer(engine, request, response, path, query.join('?'));
      else await mcp(request, response, request.method === 'POST' ? await readJson(request) : undefined);
    } catch (error) {
      request.resume();
      if (response.headersSent) response.destroy();
      else send(response, statusOf(error), { json: { error: messageOf(error) } });
    }
  };
  const listen = async (at: number, host: string): Promise<Server> => {
    const server = createServer(handle).listen(at, host);
    await once(server, 'listening');
    return server;
  };
  const main = await listen(port, '127.0.0.1').catch((error) => {
    throw new CannotRunError(
      `Port ${port} ${error.code === 'EADDRINUSE' ? 'is already in use' : `cannot be opened (${error.code})`}. Give another with --port.`,
    );
  });
  const bound = (main.address() as AddressInfo).port;
  // Not every machine has IPv6.
  const servers = [main, await listen(bound, '::1').catch(() => undefined)];
  return {
    url: `http://127.0.0.1:${bound}`,
    close() {
      for (const server of servers) server?.close().closeAllConnections();
    },
  };
}
