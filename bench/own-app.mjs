// A copy of the example app that a benchmark may edit. It is started, and started again after an edit, as a user's would be.
import { cpSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Engine } from '../dist/project/engine.js';
import { runSuite } from '../dist/suite/run-suite.js';
import { selectInProject } from '../dist/suite/select.js';
import { findMongod } from '../scripts/mongod.mjs';
import { EXAMPLE_DIRECTORY } from '../tests/support/example.mjs';
import { plant, readPlan } from '../tests/support/plant.mjs';
import { scratch } from './example.mjs';

export const signal = new AbortController().signal;
export const seconds = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** Whether the command's argument, if it has one, names one of these parts. */
export const wants = (...parts) => process.argv[2] === undefined || parts.includes(process.argv[2]);

export function report(text, holds) {
  console.log(`${holds ? 'met   ' : 'MISSED'}  ${text}`);
  if (!holds) process.exitCode = 1;
}

export async function timed(work) {
  const start = performance.now();
  const result = await work();
  return [result, performance.now() - start];
}

export function ownApp(settings) {
  const directory = mkdtempSync(join(scratch, 'app-'));
  const restore = () => cpSync(join(EXAMPLE_DIRECTORY, 'app'), directory, { recursive: true });
  restore();
  cpSync('tests/data', join(directory, 'tests/data'), { recursive: true });
  symlinkSync(join(EXAMPLE_DIRECTORY, 'node_modules'), join(directory, 'node_modules'));
  writeFileSync(join(directory, 'package.json'), '{"type": "module"}');
  const devCommand = `npm --prefix "${EXAMPLE_DIRECTORY}" start -- --app "${directory}"`;
  const engine = new Engine({ configDirectory: directory, devCommand, mongod: findMongod(), ...settings });
  const project = engine.project();
  return {
    directory,
    project,
    restore,
    close: () => engine.close(),
    /** So that no measurement holds the start of the app or the browser. */
    async start() {
      project.warmUp();
      await project.ensureApp(signal, await project.pointAtData());
    },
    /** Runs the journeys. `first` says which files go before the others, and `only` which journeys run. */
    async test({ first = () => false, only = () => true, ...options } = {}) {
      const { files } = selectInProject(project, { paths: [] });
      const ordered = files
        .map((file) => ({ ...file, journeys: file.journeys.filter(({ journey }) => only(journey)) }))
        .toSorted((one, other) => Number(first(other)) - Number(first(one)));
      return (await runSuite(project, ordered, { settings: project.settings(), signal, ...options }))
        .outcomes;
    },
  };
}

/** How many of the 25 planted bugs the app's journeys catch. They must all pass without one. */
export async function countCaught(app) {
  const failureIn = (outcomes) => outcomes.find(({ status }) => status !== 'passed' && status !== 'skipped');
  const bugs = Object.entries(readPlan('planted'));
  let caught = 0;
  for (const [title, bug] of bugs) {
    app.restore();
    plant(app.directory, bug);
    await app.start();
    const page = /^pages\/([^./]+)/.exec(bug.file)?.[1];
    const first = ({ journeys }) =>
      journeys.some(({ journey }) => (page ? journey.pageId === page : journey.pageId !== 'shipments'));
    const failed = failureIn(await app.test({ bail: true, first }));
    if (failed && failed.status !== 'failed') throw new Error(`${title}: ${failed.name}: ${failed.reason}`);
    caught += Number(failed !== undefined);
    const step = failed && JSON.stringify(failed.result.failure.step);
    console.log(failed ? `caught  ${title}: ${failed.name}: ${step}` : `MISSED  ${title}`);
  }
  app.restore();
  await app.start();
  const unsound = failureIn(await app.test());
  if (unsound) throw new Error(`${unsound.name} fails with no bug: ${unsound.result?.failure.message}`);
  return { caught, total: bugs.length };
}
