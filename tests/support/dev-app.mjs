// A dev server that builds once: it serves page.yaml as it was at its start, and notes each start.
import { appendFileSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const { PORT, LOWDEFY_DEV_SMTP_PORT, LOWDEFY_SERVER_DEV_OPEN_BROWSER } = process.env;
const page = readFileSync('page.yaml', 'utf8');
const start = {
  pid: process.pid,
  args: process.argv.slice(2),
  LOWDEFY_DEV_SMTP_PORT,
  LOWDEFY_SERVER_DEV_OPEN_BROWSER,
};
appendFileSync('starts.log', `${JSON.stringify(start)}\n`);
if (page.includes('broken')) throw new Error('page.yaml is broken');
if (page.includes('stubborn')) process.on('SIGTERM', () => {});
createServer((_, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(`<div id="bl-text">${page}</div>`),
).listen(PORT, '127.0.0.1');
console.log(`serving http://127.0.0.1:${PORT}`);
