import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client as ClientV2, StreamableHTTPClientTransport as HttpV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as StdioV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { QUICK_CLI, ROOT, startCli } from './cli.js';
import { test as base, expect } from './fixtures.js';

export { expect };

export const DEV_COMMAND = `node "${join(ROOT, 'tests/support/dev-app.mjs')}"`;

export function starts(directory) {
  const log = join(directory, 'starts.log');
  return existsSync(log)
    ? readFileSync(log, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
    : [];
}

/** What the server answered to a version 2 client's probe. */
let discovered = null;

export const doorFixtures = {
  /** `await serve(args, options)` starts `serve`, and gives its `url` and `post(journey)`. */
  serve: async ({ folder }, use) => {
    const running = [];
    await use(async (args, options) => {
      const cli = startCli(['serve', '--port', '0', ...args], { cwd: folder(), ...options });
      running.push(cli);
      await expect.poll(() => cli.output).toContain('/lowdefy-docs/mcp');
      const url = /http:\S+/.exec(cli.output)[0];
      const post = async (journey, signal) => {
        const init = {
          method: 'POST',
          headers: { 'content-type': 'application/json' },
          body: JSON.stringify(journey),
          signal,
        };
        const response = await fetch(`${url}/lowdefy-docs/journey`, init);
        return { status: response.status, ...(await response.json()) };
      };
      return { cli, url, post };
    });
    for (const { child } of running) child.kill();
    await Promise.all(running.map(({ done }) => done));
  },

  /** An official MCP client. `call` gives a tool's JSON, with its `images`; or `{ error }`. */
  mcp: async ({ serve, folder }, use) => {
    const clients = [];
    await use(async (args, options = {}) => {
      const { version = 2, transport = 'stdio', cwd = folder(), env = {} } = options;
      const [Client, Stdio, Http] = version === 1 ? [ClientV1, StdioV1, HttpV1] : [ClientV2, StdioV2, HttpV2];
      const client = new Client(
        { name: 'test', version: '1' },
        version === 2 ? { versionNegotiation: { mode: 'auto' } } : {},
      );
      clients.push(client);
      // On stdio, the probe costs a second start of the command. A test that names a version still makes it.
      const prior = options.version || !discovered ? undefined : { kind: 'modern', discover: discovered };
      await client.connect(
        transport === 'stdio'
          ? new Stdio({ command: process.execPath, args: [...QUICK_CLI, 'mcp', ...args], cwd, env })
          : new Http(new URL(`${(await serve(args, { cwd, env })).url}/lowdefy-docs/mcp`)),
        { prior },
      );
      if (version === 2) discovered ??= client.getDiscoverResult();
      const call = async (name, input = {}, options = {}) => {
        const result = await client.callTool(
          { name, arguments: input },
          ...(version === 1 ? [undefined, options] : [options]),
        );
        const [{ text }, ...images] = result.content;
        expect(result.structuredContent).toBeUndefined();
        if (result.isError) return { error: text };
        return text.startsWith('{') ? { ...JSON.parse(text), images } : { text };
      };
      return { client, call };
    });
    await Promise.all(clients.map((client) => client.close()));
  },
};

export const test = base.extend(doorFixtures);
