/** Opening a page in order to look at it, for the tools that are not about a verdict. */

import { CannotRunError, InvalidInputError, StepFailure } from '../base/errors.js';
import { type Input, name, type Objection, oneOf, type Schema, type Shaped } from '../base/schema/schema.js';
import { Secrets } from '../base/text/secrets.js';
import { quote } from '../base/text/wording.js';
import type { Person } from '../browser/person.js';
import { journeyKeys, journeyRules } from '../journey/schema.js';
import { type Reading, readAttachedTab, readOwnTab } from '../lowdefy/read-page.js';
import { userOrName } from '../lowdefy/user-schema.js';
import type { AfterSteps } from '../project/live-journey.js';
import type { MaskedRun } from '../project/masked-run.js';
import { maskReading } from '../project/masking.js';
import type { RunSetup } from '../runner/environment.js';
import type { JourneyResult } from '../runner/result.js';
import { takeSteps } from '../runner/run-journey.js';
import { type Call, directory } from './tool.js';

const { pageId, data, urlQuery, steps } = journeyKeys;
export const lookKeys = { pageId, data, user: userOrName, urlQuery, steps, directory };
export const resume = name('A live id, in place of pageId');
export const LOOK_BRIEFS = {
  pageId: '',
  data: '',
  user: '',
  urlQuery: '',
  steps: 'To take first, as in lowdefy_run_journey',
  directory: '',
};
export const source = oneOf('tab: the one that a developer has open, with --attach', ['headless', 'tab']);

type Look = Shaped<typeof lookKeys, never> & { source?: Input<typeof source>; resume?: string };

export function refuseBesideResume(input: object, keys: string[]): Objection | undefined {
  const key = keys.find((each) => Reflect.get(input, each) !== undefined);
  return key === undefined
    ? undefined
    : { key, message: `${quote(key)} is refused with "resume": the live journey's page is read as it is.` };
}

export const lookRules: Pick<Schema<Look>, 'rule'> = {
  rule(input) {
    if (input.resume !== undefined)
      return (
        refuseBesideResume(input, ['pageId', 'data', 'user', 'urlQuery']) ??
        (input.source === 'tab' ? refuseBesideResume(input, ['source']) : undefined)
      );
    if (input.source !== 'tab')
      return input.pageId === undefined
        ? '"pageId" is needed, unless source is "tab" or "resume" is given.'
        : journeyRules.rule({ data: input.data, user: input.user, steps: input.steps ?? [] });
    const key = (['data', 'user', 'urlQuery', 'steps'] as const).find((each) => input[each] !== undefined);
    return (
      key && {
        key,
        message: `${quote(key)} is refused with source "tab": that tab is only read, as it is and as whoever is signed in there.`,
      }
    );
  },
};

export interface Seen<T> {
  value: T;
  app?: JourneyResult['app'];
  /** Where that was, and what went wrong on the way. */
  about: Pick<JourneyResult, 'note' | 'warnings' | 'failure'> & { url: string };
}

interface LookOptions {
  /** More keys for the run, such as its viewport. */
  setup?: Partial<RunSetup>;
  /** For a look that does something, and must not go on from a page other than the one that was meant. */
  onlyAfterPass?: boolean;
}

/** When a step fails, the page is looked at as it is then, and `failure` says so. */
export async function lookAt<T>(
  call: Call,
  input: Look,
  look: (run: MaskedRun) => Promise<T>,
  { setup, onlyAfterPass }: LookOptions = {},
): Promise<Seen<T>> {
  let seen: { value: T; url: string } | undefined;
  const afterSteps: AfterSteps = async (run) => {
    try {
      // A live journey's mocks may be hit by later steps.
      if (input.resume !== undefined || (await run.hasPassed()) || !onlyAfterPass)
        seen = { value: await look(run), url: await run.read(async (person) => person.url) };
    } catch (error) {
      // A page that gave no answer is the result's failure.
      if (!(error instanceof StepFailure)) throw error;
    }
  };
  const { note, warnings, failure, app } = await (input.resume === undefined
    ? inNewRun(call, input, setup, afterSteps)
    : inLiveRun(call, input.resume, input.steps, afterSteps));
  if (seen) return { value: seen.value, app, about: { url: seen.url, note, failure, warnings } };
  throw new CannotRunError(
    failure
      ? `${failure.index < 0 ? '' : `Step ${failure.index} failed. `}${failure.message}`
      : 'The page gave no answer.',
  );
}

async function inNewRun(
  { engine, signal, newFolder }: Call,
  { directory, pageId = '', data, user, urlQuery, steps = [] }: Look,
  setup: LookOptions['setup'],
  afterSteps: AfterSteps,
): Promise<JourneyResult> {
  const project = engine.project(directory);
  // Looking must not reset the app's data.
  const settings = { ...project.settings(), beforeEach: undefined };
  const run = await project.open(
    { pageId, data, user, urlQuery, state: false, strict: false, ...setup },
    { signal, settings, artifactDirectory: newFolder(project) },
    steps,
  );
  try {
    const skipped = await takeSteps(run, steps);
    await afterSteps(run);
    return await run.finish(skipped);
  } finally {
    await run.close();
  }
}

function inLiveRun(
  { engine, signal, newFolder }: Call,
  id: string,
  steps: Look['steps'],
  afterSteps: AfterSteps,
): Promise<JourneyResult> {
  const live = engine.live.find(id);
  return live.resume(
    { steps, state: false },
    { signal, artifactDirectory: newFolder(live.project) },
    afterSteps,
  );
}

/** Runs `read` in a page of our own, or in the developer's tab. `unmasked` is for what is stored, and not sent. */
export async function readFrom<A, T>(
  call: Call,
  input: Look,
  read: Reading<A, T>,
  argument: A,
  { unmasked, ...options }: LookOptions & { unmasked?: boolean } = {},
): Promise<Seen<T>> {
  if (input.source !== 'tab') {
    const reader = (person: Person): Promise<T> => readOwnTab(person, read, argument);
    return lookAt(call, input, (run) => (unmasked ? run.readUnmasked(reader) : run.read(reader)), options);
  }
  const { attach } = call.engine.flags;
  if (!attach)
    throw new InvalidInputError('source "tab" needs the server to be started with --attach <CDP address>.');
  const project = call.engine.project(input.directory);
  const appUrl = project.server.status(project.settings().url).url;
  const { url, value, passwords } = await readAttachedTab(
    attach,
    { appUrl, pageId: input.pageId },
    read,
    argument,
  );
  const secrets = new Secrets(passwords);
  return { value: unmasked ? value : maskReading(value, secrets), about: { url: secrets.hide(url) } };
}

export function notLowdefy({ about }: Seen<unknown>): Error {
  return new CannotRunError(
    `${about.url} is not a Lowdefy page.${about.failure ? ` ${about.failure.message}` : ''}`,
  );
}
