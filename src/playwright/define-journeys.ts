import { test as base, type TestInfo } from '@playwright/test';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { list, name, object } from '../base/schema/schema.js';
import { assertValid } from '../base/schema/validate.js';
import { describePosition } from '../base/yaml/source.js';
import { fileName } from '../capture/artifacts.js';
import { type LoadedJourney, secretsOf } from '../journey/load.js';
import { addressesRead } from '../journey/mentions.js';
import { Engine } from '../project/engine.js';
import { optionsSchema, type RunnerOptions } from '../project/settings.js';
import { describeOutcome } from '../report/list.js';
import { invalidOutcome, type Outcome } from '../suite/outcome.js';
import { runLoaded } from '../suite/run-loaded.js';
import { selectInProject } from '../suite/select.js';
import { SHARED_VARIABLE } from './start-journeys.js';

export interface JourneysOptions extends RunnerOptions {
  /** Files or folders. By default the journeys directory. */
  paths?: string[];
}

const schema = object({ ...optionsSchema.properties, paths: list(name('')) });
const NEEDS_SET_UP =
  'Several workers need one app and one mail port between them. Call startJourneys() in globalSetup, or use --workers 1.';

async function report(outcome: Outcome, testInfo: TestInfo): Promise<void> {
  if ('result' in outcome) {
    const { result, screenshots } = outcome;
    for (const { kind, message } of result.warnings ?? [])
      testInfo.annotations.push({ type: kind, description: message });
    await testInfo.attach('result', {
      body: JSON.stringify(result, null, 2),
      contentType: 'application/json',
    });
    for (const { name, path } of screenshots) await testInfo.attach(name, { path });
    for (const [kind, path] of Object.entries(result.failure?.images ?? {}))
      await testInfo.attach(`screenshot-${kind}.png`, { path });
    if (result.failure?.screenshot) await testInfo.attach('failure', { path: result.failure.screenshot });
  }
  if (outcome.status === 'passed') return;
  const message = describeOutcome(outcome, (_, text) => text);
  // Our own frames would only hide the place in the journey's file.
  throw Object.assign(new Error(message), { stack: '' });
}

/** Call it in a spec file: each journey becomes a test. */
export function defineJourneys(given: JourneysOptions = {}): void {
  assertValid(schema, { ...given });
  const shared: RunnerOptions | undefined = JSON.parse(process.env[SHARED_VARIABLE] ?? 'null') ?? undefined;
  const { paths = [], ...options } = { ...shared, ...given };
  const home = new Engine(options).project();
  const settings = home.settings();
  const { files, misses, directory } = selectInProject(home, { paths });
  if (misses.length > 0 || files.length === 0)
    throw new InvalidInputError(misses.join('\n') || `No journeys found in ${directory}.`);

  const test = base.extend<object, { journeysEngine: Engine }>({
    journeysEngine: [
      // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
      async ({}, use, { project }) => {
        const engine = new Engine({ ...options, url: settings.url ?? project.use.baseURL });
        await use(engine);
        await engine.close();
      },
      { scope: 'worker' },
    ],
  });

  const secrets = secretsOf(files);
  const all = files.flatMap(({ journeys }) => journeys);
  const runsAlone = ({ journey }: LoadedJourney): boolean => journey.serial || journey.data !== undefined;
  const anySerial = all.some(runsAlone);

  /** A journey that is serial or has data takes the lock of every other. An address may be a secret, so its lock does not spell it. */
  function locksOf(loaded: LoadedJourney): string[] {
    // A reset of the data must not land in the middle of another journey.
    if (settings.beforeEach && !settings.concurrency) return ['the data'];
    const turns = runsAlone(loaded) ? [...all.keys()] : anySerial ? [all.indexOf(loaded)] : [];
    return [
      ...turns.map((turn) => `journey ${turn}`),
      ...addressesRead(loaded.journey.steps).map((address) => fileName('mail', address)),
    ];
  }

  function defineTest(loaded: LoadedJourney, title: string): void {
    const addresses = addressesRead(loaded.journey.steps);
    const details = {
      annotation: { type: 'journey', description: describePosition(loaded.at) },
      lock: locksOf(loaded),
      tag: loaded.journey.tags?.map((tag) => `@${tag}`),
    };
    (loaded.journey.deprecated ? test.skip : test)(title, details, async ({ journeysEngine }, testInfo) => {
      const project = journeysEngine.project();
      const own = project.settings();
      if (!shared && testInfo.config.workers > 1 && (!own.url || addresses.length > 0))
        throw new CannotRunError(NEEDS_SET_UP);
      await report(
        await runLoaded(project, loaded, { settings: { ...own, output: testInfo.outputDir }, secrets }),
        testInfo,
      );
    });
  }

  for (const file of files) {
    test.describe(file.file, () => {
      // Every step has a deadline of its own.
      test.describe.configure({ mode: 'parallel', timeout: 0 });
      const invalid = invalidOutcome(file);
      if (invalid) test('is valid', () => report(invalid, test.info()));
      const titles = new Set<string>();
      for (const [index, loaded] of file.journeys.entries()) {
        const { name } = loaded.journey;
        defineTest(loaded, titles.has(name) ? `${name} (${index + 1})` : name);
        titles.add(name);
      }
    });
  }
}
