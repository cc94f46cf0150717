// What explore finds in the example app with faults and without, what its drafts catch, and what it costs.
// An argument runs one part: faults, time, drafts, pages or scale.
import { appendFileSync, cpSync } from 'node:fs';
import { join } from 'node:path';
import { explore } from '../dist/explore/explore.js';
import { plant, readPlan } from '../tests/support/plant.mjs';
import { countCaught, ownApp, report, seconds, signal, timed, wants } from './own-app.mjs';

async function exploreAll(app, options) {
  await app.start();
  const draftsDirectory = join(app.directory, 'tests/journeys/drafts');
  const all = {
    pageIds: [],
    data: 'claims',
    allowWrites: true,
    budget: 900,
    film: true,
    draftsDirectory,
    signal,
  };
  return timed(() => explore(app.project, { ...all, ...options }));
}

let suiteMs;
if (wants('time', 'faults')) {
  const app = ownApp();
  cpSync('tests/journeys', join(app.directory, 'tests/journeys'), { recursive: true });
  await app.start();
  const [outcomes, ms] = await timed(() => app.test({ film: true }));
  if (outcomes.some(({ status }) => status !== 'passed'))
    throw new Error('The demo does not pass, so its time says nothing.');
  suiteMs = ms;
  await app.close();
}
const reportTime = (what, ms) =>
  report(
    `${what} took ${seconds(ms)}, ${(ms / suiteMs).toFixed(1)} times the demo's ${seconds(suiteMs)} (at most 5)`,
    ms <= 5 * suiteMs,
  );

if (wants('faults')) {
  const app = ownApp();
  const faults = Object.entries(readPlan('faults'));
  for (const [, fault] of faults) plant(app.directory, fault);
  const [{ findings, notReached }, ms] = await exploreAll(app);
  await app.close();
  const shows = ({ kind, names }, finding) => finding.kind === kind && finding.message.includes(names);
  const missed = faults.filter(([, fault]) => !findings.some((finding) => shows(fault, finding)));
  const others = findings.filter((finding) => !faults.some(([, fault]) => shows(fault, finding)));
  for (const [title] of missed) console.log(`not found: ${title}`);
  for (const { kind, message } of others) console.log(`not planted: ${kind}: ${message}`);
  for (const line of notReached) console.log(`not reached: ${line}`);
  const found = faults.length - missed.length;
  report(
    `${found} of ${faults.length} faults found, in ${findings.length} findings (at least 18)`,
    found >= 18,
  );
  reportTime('the app with faults', ms);
}

if (wants('time', 'drafts')) {
  const app = ownApp();
  const [{ findings, drafts, tried }, ms] = await exploreAll(app);
  for (const { message } of findings) console.log(message);
  report(
    `${findings.length} findings on the sound app, with ${drafts.length} drafts from ${tried} uses of controls`,
    findings.length === 0,
  );
  if (suiteMs) reportTime('the sound app', ms);
  if (wants('drafts')) {
    const { caught, total } = await countCaught(app);
    report(`the drafts catch ${caught} of ${total} planted bugs (at least 18)`, caught >= 18);
  }
  await app.close();
}

/** How long an app of such pages takes, each with buttons that change a text. */
async function timeButtons(pageCount, perPage) {
  const pageOf = (page) => {
    const buttons = Array.from({ length: perPage }, (_, number) => ({
      id: `button_${number}`,
      type: 'Button',
      layout: { span: 3 },
      properties: { title: `Choice ${number}` },
      events: { onClick: [{ id: 'choose', type: 'SetState', params: { chosen: `Chose ${number} now` } }] },
    }));
    const blocks = [{ id: 'shown', type: 'Span', properties: { content: { _state: 'chosen' } } }, ...buttons];
    return { id: `shelf_${page}`, type: 'Box', blocks };
  };
  const pages = Array.from({ length: pageCount }, (_, page) => pageOf(page));
  const app = ownApp();
  appendFileSync(
    join(app.directory, 'lowdefy.yaml'),
    pages.map((page) => `  - ${JSON.stringify(page)}\n`).join(''),
  );
  const [{ tried }, ms] = await exploreAll(app, { pageIds: pages.map(({ id }) => id) });
  await app.close();
  if (tried < pageCount * perPage) throw new Error(`Only ${tried} controls were tried.`);
  return ms;
}

if (wants('scale', 'pages')) {
  const small = await timeButtons(1, 20);
  const compare = (what, ms) =>
    report(
      `${what} took ${(ms / small).toFixed(1)} times as long as one page of 20: ${seconds(ms)} and ${seconds(small)} (at most 10)`,
      ms <= 10 * small,
    );
  compare('10 pages of 20 buttons', await timeButtons(10, 20));
  if (wants('scale')) compare('one page of 200', await timeButtons(1, 200));
}
