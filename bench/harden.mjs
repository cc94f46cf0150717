// The score and cost of harden on the example app, what its --fix makes of journeys with no checks, and its memory.
// An argument runs one part: score, fix or memory.
import { appendFileSync, cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { parseAllDocuments, visit } from 'yaml';
import { harden } from '../dist/harden/harden.js';
import { Judge } from '../dist/harden/judge.js';
import { tally } from '../dist/harden/mutant.js';
import { REASONS } from '../dist/harden/result.js';
import { selectInProject } from '../dist/suite/select.js';
import { countCaught, ownApp, report, seconds, signal, timed, wants } from './own-app.mjs';
import { memoryOf, processTree } from './support.mjs';

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
const mean = (numbers) => sum(numbers) / numbers.length;
const ratio = (one, other) => (one / other).toFixed(2);

async function hardenAll({ project, directory }, options) {
  const selection = selectInProject(project, { paths: [] }, directory);
  const onProgress = (text) =>
    process.env.PROGRESS && console.log(Math.round(performance.now() / 1000), text);
  const all = { selection, workingDirectory: directory, signal, onProgress, ...options };
  const [result, ms] = await timed(() => harden(project, all));
  if (result.incomplete || result.leftOut.length > 0) console.log(result.incomplete, result.leftOut);
  for (const { status, description } of result.mutants)
    if (status === 'survived') console.log(`survived: ${description}`);
  return [result, ms];
}

function appWithJourneys(options) {
  const app = ownApp(options);
  cpSync('tests/journeys', join(app.directory, 'tests/journeys'), { recursive: true });
  return app;
}

/** Each journey's time. Each kind runs twice in a row, since a change of database starts the app again. */
async function timePasses(app) {
  const times = new Map();
  for (const only of [({ data }) => !data, ({ data }) => data]) {
    await app.test({ only });
    for (const { name, status, durationMs } of await app.test({ only })) {
      if (status !== 'passed') throw new Error(`"${name}" does not pass.`);
      times.set(name, durationMs);
    }
  }
  return times;
}

/** The machine's speed drifts in a run this long. So after every third kill, a plain pass of the killer is timed. */
function samplePasses(app) {
  const { judge } = Judge.prototype;
  const samples = [];
  let kills = 0;
  Judge.prototype.judge = async function (mutant, among) {
    await judge.call(this, mutant, among);
    if (!mutant.killer || ++kills % 3 !== 0) return;
    const [[{ name, status, durationMs }], spentMs] = await timed(() =>
      app.test({ only: ({ name }) => name === mutant.killer.name }),
    );
    if (status !== 'passed') throw new Error(`"${name}" does not pass.`);
    samples.push({ name, durationMs, spentMs });
  };
  return () => {
    Object.assign(Judge.prototype, { judge });
    return samples;
  };
}

if (wants('score')) {
  const app = appWithJourneys();
  await app.start();
  const before = await timePasses(app);
  appendFileSync(join(app.directory, 'pages/booking.yaml'), '# Edited.\n');
  const [, rebuildMs] = await timed(() => app.test());
  let firstMutantAt;
  const onProgress = (text) => {
    if (text.startsWith('Mutant')) firstMutantAt ??= performance.now();
  };
  const stopSampling = samplePasses(app);
  const [{ score, mutants, runs }, wholeMs] = await hardenAll(app, { onProgress });
  const samples = stopSampling();
  const samplingMs = sum(samples.map(({ spentMs }) => spentMs));
  const [ms, mutantsMs] = [wholeMs - samplingMs, performance.now() - firstMutantAt - samplingMs];
  await app.close();
  const drift =
    sum(samples.map(({ durationMs }) => durationMs)) / sum(samples.map(({ name }) => before.get(name)));
  const passingMs = (name) => before.get(name) * drift;
  const journeyMs = mean([...before.keys()].map(passingMs));
  const tried = mutants.filter(({ reason }) => reason !== REASONS.unreached);
  const { killed, survived } = tally(mutants);
  // A long journey reaches more mutants. One that no journey kills is set against the mean.
  const killerMs = mean(tried.map(({ killedBy }) => (killedBy ? passingMs(killedBy) : journeyMs)));
  console.log(
    `${before.size} journeys, ${mutants.length} mutants, ${tried.length} tried, in ${runs} runs and ${seconds(ms)}`,
  );
  console.log(
    `the suite passed in ${seconds(sum([...before.values()]))} before; ${samples.length} passes among the mutants took ${drift.toFixed(2)} times as long as then`,
  );
  report(`score ${score.toFixed(3)}: ${killed} killed, ${survived} survived (at least 0.9)`, score >= 0.9);
  for (const [counted, totalMs] of [
    ['without the first clean runs', mutantsMs],
    ['with the first clean runs', ms],
  ])
    for (const [journey, passMs] of [
      ['the journey that kills it', killerMs],
      ["the suite's mean journey", journeyMs],
    ]) {
      const mutantMs = totalMs / tried.length;
      report(
        `${counted}, a mutant costs ${ratio(mutantMs, passMs)} passes of ${journey}: ${seconds(mutantMs)} and ${seconds(passMs)} (at most 1.2)`,
        mutantMs <= 1.2 * passMs,
      );
    }
  const wholeMutantMs = ms / tried.length;
  report(
    `an edit, a rebuild and the suite cost ${ratio(rebuildMs, wholeMutantMs)} mutants: ${seconds(rebuildMs)} (at least 5)`,
    rebuildMs >= 5 * wholeMutantMs,
  );
}

function stripExpectations(folder) {
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => each.endsWith('.yaml'))) {
    const documents = parseAllDocuments(readFileSync(join(folder, name), 'utf8'));
    for (const document of documents)
      visit(document, { Map: (_, map) => (map.has('expect') ? visit.REMOVE : undefined) });
    writeFileSync(
      join(folder, name),
      documents.map((document) => document.toString({ lineWidth: 0 })).join(''),
    );
  }
}

if (wants('fix')) {
  // With no checks to stop them, journeys on a mutant edit and delete the wrong rows.
  const app = appWithJourneys({ beforeEach: 'curl -sf -X POST "$LOWDEFY_JOURNEYS_URL/_backend/reset"' });
  const journeys = join(app.directory, 'tests/journeys');
  stripExpectations(journeys);
  const [{ score, fixes, runs }, ms] = await hardenAll(app, { fix: true });
  if (process.env.KEEP) cpSync(journeys, process.env.KEEP, { recursive: true });
  const checks = fixes.flatMap((fix) => fix.checks).length;
  const added = fixes.filter(({ journey }) => journey).length;
  console.log(
    `${checks} steps and ${added} journeys added, in ${runs} runs and ${seconds(ms)}; score ${score.toFixed(3)}`,
  );
  const { caught, total } = await countCaught(app);
  await app.close();
  report(`the mended journeys catch ${caught} of ${total} planted bugs (at least 22)`, caught >= 22);
}

if (wants('memory')) {
  const [pages, perPage] = [25, 20];
  const app = ownApp();
  for (let page = 0; page < pages; page += 1) {
    const blocks = Array.from({ length: perPage }, (_, at) => ({
      id: `line_${page}_${at}`,
      type: 'Span',
      properties: { content: `Line ${at}` },
    }));
    appendFileSync(
      join(app.directory, 'lowdefy.yaml'),
      `  - ${JSON.stringify({ id: `sheet_${page}`, type: 'Box', blocks })}\n`,
    );
    // Half of the mutants are killed, and half survive.
    const steps = blocks.filter((_, at) => at % 2).map(({ id }) => ({ expect: { visible: id } }));
    mkdirSync(join(app.directory, 'tests/journeys'), { recursive: true });
    writeFileSync(
      join(app.directory, `tests/journeys/${page}.json`),
      JSON.stringify({ name: `sheet ${page}`, pageId: `sheet_${page}`, steps }),
    );
  }
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const samples = [];
  const onProgress = (text) => {
    const number = Number(/^Mutant (\d+)/.exec(text)?.[1]);
    if (number % 100 !== 0) return;
    collect();
    samples.push({
      number,
      heap: process.memoryUsage().heapUsed / 2 ** 20,
      all: Number(memoryOf(processTree(process.pid))),
    });
  };
  const selection = selectInProject(app.project, { paths: [] }, app.directory);
  await harden(app.project, { selection, workingDirectory: app.directory, signal, onProgress });
  await app.close();
  for (const { number, heap, all } of samples)
    console.log(`mutant ${number}: heap ${heap.toFixed(0)} MiB, all processes ${all.toFixed(0)} MiB`);
  const [first, last] = [samples[0], samples.at(-1)];
  report(
    `from mutant ${first.number} to ${last.number}, the heap grows ${ratio(last.heap, first.heap)} times and all processes ${ratio(last.all, first.all)} (at most 1.2)`,
    last.number >= 500 && last.heap <= 1.2 * first.heap && last.all <= 1.2 * first.all,
  );
}
