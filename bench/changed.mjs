// node bench/changed.mjs: makes each edit of planted.yaml, and runs the journeys that --changed would leave out. All must pass.
import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { Engine } from '../dist/project/engine.js';
import { filesChangedSince } from '../dist/project/git-changes.js';
import { takeAffected } from '../dist/suite/affected.js';
import { runSuite } from '../dist/suite/run-suite.js';
import { selectInProject } from '../dist/suite/select.js';
import { EXAMPLE_DIRECTORY, startExample } from '../tests/support/example.mjs';
import { mailPort, scratch } from './example.mjs';

const copy = join(scratch, 'app');
const git = (...args) =>
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.test', ...args], {
    cwd: copy,
    stdio: 'pipe',
  });
cpSync(join(EXAMPLE_DIRECTORY, 'app'), copy, { recursive: true });
cpSync('tests/journeys', join(copy, 'tests/journeys'), {
  recursive: true,
  filter: (path) => !path.endsWith('claims.yaml'),
});
symlinkSync(resolve(EXAMPLE_DIRECTORY, 'node_modules'), join(copy, 'node_modules'));
for (const args of [['init'], ['add', '-A'], ['commit', '-m', 'sound']]) git(...args);

const engine = new Engine({ configDirectory: copy });
const project = engine.project();
const select = () => selectInProject(project, { paths: [] }, copy);
const namesOf = (files) => files.flatMap(({ journeys }) => journeys.map(({ journey }) => journey.name));

async function failuresOf(files, output = project.settings().output) {
  const app = await startExample({ app: copy, mailPort });
  const settings = { ...project.settings(), url: app.url, output, concurrency: 2 };
  const { outcomes } = await runSuite(project, files, { settings, signal: new AbortController().signal });
  await app.stop();
  return outcomes.filter(({ status }) => status !== 'passed').map(({ name }) => name);
}

const unsound = await failuresOf(select().files);
if (unsound.length > 0) throw new Error(`These fail on the sound app: ${unsound}`);
let [total, leftOut, wrong] = [0, 0, 0];
for (const [title, { file, edit, journey }] of Object.entries(
  parse(readFileSync('bench/planted.yaml', 'utf8')),
)) {
  const path = join(copy, file);
  writeFileSync(
    path,
    readFileSync(path, 'utf8').replace(edit[0], () => edit[1]),
  );
  const selection = select();
  const chosen = namesOf(
    takeAffected(project, project.settings(), selection, filesChangedSince(copy, 'HEAD')).files,
  );
  const others = selection.files.map((each) => ({
    ...each,
    journeys: each.journeys.filter((loaded) => !chosen.includes(loaded.journey.name)),
  }));
  // These runs must not add to the record that the choice goes by.
  const broken = namesOf(others).length > 0 ? await failuresOf(others, join(scratch, 'other')) : [];
  if (!chosen.some((name) => name.includes(journey))) broken.push(journey);
  total += namesOf(selection.files).length;
  leftOut += namesOf(others).length;
  wrong += broken.length;
  console.log(
    `${title}: left out ${namesOf(others).length}${broken.length > 0 ? `, of which it breaks: ${broken}` : ''}`,
  );
  git('checkout', '--', '.');
}
await engine.close();
console.log(`--changed left out ${leftOut} of ${total} runs, and ${wrong} that an edit breaks`);
process.exitCode = wrong > 0 ? 1 : 0;
