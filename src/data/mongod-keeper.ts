/**
 * Runs as a process of its own, under a supervisor: `mongod-keeper.js <mongod> [arguments…]`.
 * It gives mongod a folder, and removes that however mongod or we end.
 */
import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const [program = '', ...rest] = process.argv.slice(2);
// An orderly stop takes a replica set 15 s, to keep data that nobody wants.
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => mongod.kill('SIGKILL'));
const folder = mkdtempSync(join(tmpdir(), 'lowdefy-journeys-mongod-'));
process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
const mongod = spawn(program, [...rest, '--dbpath', folder], { stdio: 'inherit', windowsHide: true });
mongod.on('exit', (code) => process.exit(code ?? 1));
