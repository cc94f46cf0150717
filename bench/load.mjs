// 8 callers send journeys to `serve`, a fifth of which must fail. The browser is killed midway.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inParallel, memoryOf, processTree } from './support.mjs';

const total = Number(process.argv[2] ?? 500);
const PAGE = `<div id="bl-name"><input></div><div id="bl-save"><button>Save</button></div><script>
const state = { before: localStorage.name ?? null };
window.journeyState = () => state;
document.querySelector('button').onclick = async () => {
  localStorage.name = document.querySelector('input').value;
  state.saved = await (await fetch('/echo?' + localStorage.name)).text();
};</script>`;

const app = createServer((request, response) => {
  response.setHeader('content-type', 'text/html');
  response.end(request.url.startsWith('/echo?') ? request.url.slice(6) : PAGE);
}).listen(0, '127.0.0.1');
await once(app, 'listening');
const output = mkdtempSync(join(tmpdir(), 'journeys-load-'));
const args = ['serve', '--port', '0', '--url', `http://127.0.0.1:${app.address().port}`, '--output', output];
const server = spawn(process.execPath, ['dist/cli/main.js', ...args], {
  stdio: ['ignore', 'pipe', 'inherit'],
});
const url = /http:\S+/.exec(await once(server.stdout, 'data'))[0];

const tally = { right: 0, wrong: 0, couldNotRun: 0 };
async function send(index) {
  if (index === Math.floor(total / 2)) {
    const browser = processTree(server.pid).findLast(
      ({ command }) => /remote-debugging-pipe/.test(command) && !/--type=/.test(command),
    );
    process.kill(browser.pid, 'SIGKILL');
  }
  const [name, mustPass] = [`caller${index}`, index % 5 !== 0];
  const steps = [
    { fill: { blockId: 'name', value: name } },
    { click: 'save' },
    { expect: { state: { path: 'saved', equals: mustPass ? name : 'nobody' } } },
  ];
  const body = JSON.stringify({ pageId: 'page', timeout: mustPass ? 5000 : 1000, steps });
  const response = await fetch(`${url}/lowdefy-docs/journey`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  const result = await response.json();
  const right =
    result.passed === mustPass &&
    (mustPass || result.failure.index === 2) &&
    result.state?.saved === name &&
    result.state.before === null;
  const kind = response.status === 502 ? 'couldNotRun' : right ? 'right' : 'wrong';
  if (kind === 'wrong') console.log(index, JSON.stringify(result));
  tally[kind] += 1;
}

const measure = () => ({ all: memoryOf(processTree(server.pid)), server: memoryOf([server]) });
await inParallel(8, 0, 50, send);
const early = measure();
await inParallel(8, 50, total, send);
const late = measure();
server.kill();
await once(server, 'exit');
app.close();
rmSync(output, { recursive: true });

console.log(
  `${total} calls: ${tally.right} right, ${tally.wrong} wrong, ${tally.couldNotRun} answered 502 when the browser was killed`,
);
for (const part of ['all', 'server'])
  console.log(
    `memory, ${part}: ${early[part]} MiB after 50, ${late[part]} MiB at the end (${(late[part] / early[part]).toFixed(2)})`,
  );
process.exitCode = tally.wrong > 0 || tally.couldNotRun > 8 || late.all > early.all * 1.2 ? 1 : 0;
