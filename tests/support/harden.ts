import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCli } from './cli.js';
import { expect } from './fixtures.js';

/** Runs the command, and gives its JSON with its exit code and what it said on the way. */
export async function harden({ url }, cwd, ...args) {
  const { code, stdout, stderr } = await runCli(['harden', '--url', url, '--json', ...args], { cwd });
  expect(stdout, stderr).toMatch(/^\{/);
  return { code, stderr, ...JSON.parse(stdout) };
}

export const mutantIn = ({ mutants }, words) =>
  mutants.find(({ description }) => description.includes(words));

export const read = (cwd, path) => readFileSync(join(cwd, path), 'utf8');

export const FILE = 'tests/journeys/notes.yaml';
export const send = (response, value, status = 200) =>
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value));

/** A page that shows what one call brings. `answer` gets the number of the call, from 1. */
export function greeter(answer = () => ['Hello there']) {
  let calls = 0;
  return {
    home: `<p id="said"></p><script>fetch('/api/words').then((r) => r.json()).then((all) => { said.textContent = all.join() })</script>`,
    'api/words': (_, response) => send(response, answer(++calls)),
  };
}
export const journey = (name, step = 'expect: { visible: { text: Hello there } }') =>
  `- name: ${name}\n  pageId: home\n  steps:\n    - ${step}\n`;
export const IDLE = journey('idle', 'screenshot: page');
