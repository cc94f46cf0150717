// Starts the example app, and runs its journeys as a user of the command would. Arguments go on to `test`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { freePort, startExample } from '../tests/support/example.mjs';

const mailPort = await freePort();
const app = await startExample({ mailPort });
const cli = spawn(
  process.execPath,
  ['dist/cli/main.js', 'test', '--url', app.url, ...process.argv.slice(2)],
  {
    stdio: 'inherit',
    env: { ...process.env, LOWDEFY_DEV_SMTP_PORT: String(mailPort) },
  },
);
// Ctrl-C reaches the command too, which ends in its own time.
process.on('SIGINT', () => {});
[process.exitCode] = await once(cli, 'exit');
await app.stop();
