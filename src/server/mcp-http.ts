import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Engine } from '../project/engine.js';
import { createMcpServer } from './mcp.js';

type Handler = (request: IncomingMessage, response: ServerResponse, body: unknown) => Promise<void>;

interface Message {
  id?: unknown;
  method?: string;
  params?: { requestId?: unknown };
}

/**
 * A 2025 client cancels with a second request, which the SDK's stateless serving cannot tie to the
 * first. So each such client gets a session id, whose only use is to find the call to drop.
 */
export function createMcpRoute(engine: Engine): Handler {
  const serve = toNodeHandler(createMcpHandler(() => createMcpServer(engine)));
  const calls = new Map<string, ServerResponse>();
  return (request, response, body) => {
    const { id, method, params } = (body ?? {}) as Message;
    const session = request.headers['mcp-session-id'];
    if (method === 'initialize') response.setHeader('mcp-session-id', randomUUID());
    else if (session && method === 'notifications/cancelled')
      calls.get(`${session} ${params?.requestId}`)?.destroy();
    else if (session && method === 'tools/call') {
      calls.set(`${session} ${id}`, response);
      response.on('close', () => calls.delete(`${session} ${id}`));
    }
    return serve(request, response, body);
  };
}
