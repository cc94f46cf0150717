import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Engine } from '../dist/project/engine.js';
import { runSuite } from '../dist/suite/run-suite.js';
import { selectJourneys } from '../dist/suite/select.js';
import { freePort, journeysWithoutData } from '../tests/support/example.mjs';

export const mailPort = await freePort();
process.env.LOWDEFY_DEV_SMTP_PORT = String(mailPort);
export const scratch = mkdtempSync(join(tmpdir(), 'journeys-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
export const engine = new Engine({ output: scratch });

/** Runs the journeys of tests/journeys that need no database and whose names contain one of `filters`, and gives their outcomes. */
export async function runExampleJourneys(url, filters = []) {
  const project = engine.project();
  const { files } = selectJourneys({
    workingDirectory: '.',
    configDirectory: '.',
    paths: journeysWithoutData(),
    filters,
  });
  const { outcomes } = await runSuite(project, files, {
    settings: { ...project.settings(), url },
    signal: new AbortController().signal,
  });
  return outcomes;
}
