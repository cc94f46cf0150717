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
