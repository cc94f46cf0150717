/**
 * Makes tests of a `*.cases.yaml` file, which has:
 * - `pages`: plain HTML by page id, for a site with the routes of backend.ts; or `app`, a name in APPS;
 *   or `apps`, several names, to run every case on each
 * - `journey` and `options`: what all its cases share
 * - `passes` and `fails`: by title, a list of steps or a journey, which may also have
 *   `warnings` (their kinds, none by default), `result` (a part of it) and `message`.
 * A case in `fails` must fail at its last step, with that whole message, up to the lines that say where to look in the app.
 * Those are only checked by `causes`, texts that they hold in that order, and `notCauses`, texts that they lack.
 * `endsEarly`, where it is given, says whether the case fails before its timeout.
 */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { backend } from './backend.js';
import { ENDED_EARLY, expect, test, withoutEnding } from './fixtures.js';

export const APPS = {
  example: ({ lowdefy }) => lowdefy(),
  widgets: ({ lowdefy }) => lowdefy({ app: 'widgets' }),
  events: ({ lowdefy }) => lowdefy({ app: 'events' }),
  antd6: ({ hosted }) => hosted('antd6'),
  libraries: ({ hosted }) => hosted('libraries'),
};

export const LEADS = '\nWhere to look, likeliest first:\n';

const PRELUDE = `<script>
const state = { log: [] };
window.journeyState = () => state;
const $ = (id) => document.getElementById(id);
const log = (entry) => void state.log.push(entry);
const mail = (message) => fetch('/mail', { method: 'POST', body: JSON.stringify(message) });
</script>`;

function startApp({ app, pages }, fixtures) {
  if (app) return APPS[app](fixtures);
  const html = Object.entries(pages).map(([id, page]) => [
    id,
    id.startsWith('stateless') ? page : PRELUDE + page,
  ]);
  return fixtures.site({ ...backend(fixtures.mailPort), ...Object.fromEntries(html) });
}

function defineCase(file, suite, title, given, mustFail) {
  const {
    app = suite.app,
    warnings,
    result: part = {},
    message,
    endsEarly,
    causes = [],
    notCauses = [],
    ...own
  } = Array.isArray(given) ? { steps: given } : given;
  test(`${mustFail ? 'fails' : 'passes'}: ${title}`, async ({
    run,
    lowdefy,
    hosted,
    site,
    mailPort,
  }, testInfo) => {
    const started = await startApp({ ...suite, app }, { lowdefy, hosted, site, mailPort });
    const timeout = mustFail ? (app ? 1500 : 700) : 5000;
    const result = await run(started, { pageId: 'page', timeout, ...suite.journey, ...own }, suite.options);
    const told = result.failure && withoutEnding(result.failure.message);
    const [said, leads = ''] = told?.replaceAll(started.url, '<app>').split(LEADS) ?? [];
    testInfo.annotations.push({
      type: 'case',
      description: JSON.stringify({ file, said, index: result.failure?.index }),
    });
    if (mustFail) {
      expect(result.passed).toBe(false);
      expect(result.failure.index, said).toBe(result.steps.length - 1);
      expect(said).toBe(message);
      if (endsEarly !== undefined) expect(ENDED_EARLY.test(result.failure.message)).toBe(endsEarly);
      let rest = leads;
      for (const cause of causes) {
        expect(rest, leads).toContain(cause);
        rest = rest.slice(rest.indexOf(cause) + cause.length);
      }
      for (const cause of notCauses) expect(leads).not.toContain(cause);
    } else expect(said).toBeUndefined();
    if (warnings || !mustFail)
      expect(result.warnings?.map(({ kind }) => kind) ?? [], JSON.stringify(result.warnings)).toEqual(
        warnings ?? [],
      );
    expect(result).toMatchObject({ passed: !mustFail, ...part });
  });
}

function suitesOf(name) {
  const file = join('tests', `${name}.cases.yaml`);
  const { apps, ...shared } = parse(readFileSync(file, 'utf8'), { merge: true });
  return (apps ?? [shared.app]).map((app) => ({
    ...shared,
    app,
    file,
    title: apps ? `${name} on ${app}` : name,
  }));
}

/**
 * A tab that has just shown an app opens it again in a third of the time. So the files of one app follow
 * each other, and the cases of such a file run in one worker.
 */
export function defineCases(names) {
  const suites = names.flatMap(suitesOf).sort((a, b) => (b.app ?? '').localeCompare(a.app ?? ''));
  for (const suite of suites) {
    test.describe(suite.title, () => {
      if (suite.app) test.describe.configure({ mode: 'default' });
      for (const [title, given] of Object.entries(suite.passes ?? {}))
        defineCase(suite.file, suite, title, given, false);
      for (const [title, given] of Object.entries(suite.fails ?? {}))
        defineCase(suite.file, suite, title, given, true);
    });
  }
}
