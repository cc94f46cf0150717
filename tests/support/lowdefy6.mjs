// Stands in for `lowdefy dev` of release 6, as its source reads: its flags, its build folder and its watcher.
import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

const args = process.argv.slice(2);
const port = args.includes('--port') ? args[args.lastIndexOf('--port') + 1] : process.env.PORT;
const { NEXTAUTH_URL, INSTALL_MS = 0 } = process.env;
appendFileSync('starts.log', `${JSON.stringify({ pid: process.pid, args, port, NEXTAUTH_URL })}\n`);
for (const until = Date.now() + Number(INSTALL_MS); Date.now() < until; await sleep(50))
  console.log('Progress');

const BUILD = '.lowdefy/dev/build';
let status;
let name;
let page;

async function build(takesMs) {
  const text = readFileSync('lowdefy.yaml', 'utf8');
  await sleep(takesMs);
  const errors = text.includes('broken') ? [{ message: 'The config is broken.' }] : [];
  if (errors.length === 0) name = /name: (\w+)/.exec(text)?.[1];
  status = { status: errors.length > 0 ? 'error' : 'ok', timestamp: new Date().toISOString(), errors };
  writeFileSync(`${BUILD}/buildStatus.json`, JSON.stringify(status));
}

async function watch(file, onChange) {
  for (let seen = statSync(file).mtimeMs; ; await sleep(50)) {
    if (statSync(file).mtimeMs === seen) continue;
    await sleep(500);
    seen = statSync(file).mtimeMs;
    await onChange();
  }
}

mkdirSync(BUILD, { recursive: true });
writeFileSync(`${BUILD}/skeletonSourceFiles.json`, '["lowdefy.yaml"]');
await build(0);
watch('lowdefy.yaml', () => build(500));
watch('page.yaml', () => {
  page = undefined;
  writeFileSync(`${BUILD}/invalidatePages`, String(Date.now()));
});
createServer(({ url }, response) => {
  if (url.startsWith('/lowdefy-docs/build-status'))
    return response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ build: status }));
  page ??= readFileSync('page.yaml', 'utf8');
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<div id="bl-text">${name} ${page}</div>`);
}).listen(port, '127.0.0.1', () => console.log(`ready on port ${port}`));
