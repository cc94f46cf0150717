import type { JourneyFile, LoadedJourney } from '../journey/load.js';
import type { Journey } from '../journey/schema.js';
import { Reach } from '../lowdefy/mutations/reach.js';
import type { ConfigMutation } from '../protocol/mutation.js';
import type { Step } from '../steps/index.js';
import type { CallUse } from './calls/call-tap.js';
import { Baseline } from './facts/baseline.js';
import { movesOf } from './points.js';

/** A journey that is being put to the test, with what its clean runs have shown. */
export class Subject {
  readonly baseline = new Baseline();
  readonly reach = new Reach();
  /** Of each page that it has opened. */
  readonly mutations = new Map<string, ConfigMutation[]>();
  readonly calls = new Map<string, CallUse>();
  /** The server errors that it meets when nothing is broken. */
  readonly troubles = new Set<string>();
  durationMs = Infinity;
  /** Why its verdicts cannot be used. */
  fault?: string;

  constructor(
    /** Both are replaced when checks have been added to the file. */
    public file: JourneyFile,
    public loaded: LoadedJourney,
    /** Of a journey that is in no file yet: the one that it was made from. */
    public origin?: Subject,
  ) {}

  get name(): string {
    return this.loaded.journey.name;
  }

  /** The same when its file is loaded again. */
  get identity(): string {
    return JSON.stringify([this.file.path, this.name]);
  }

  get steps(): Step[] {
    return this.loaded.journey.steps;
  }

  /** All that decides how it starts. */
  get setup(): Omit<Journey, 'name' | 'steps'> {
    const { name, tags, description, evidence, variant, state, steps, ...setup } = this.loaded.journey;
    return setup;
  }

  get hasData(): boolean {
    return this.loaded.journey.data !== undefined;
  }

  get lastPoint(): number {
    return movesOf(this.steps).length;
  }

  /** A run may miss an answer, or its body, that an earlier one got. */
  learn(calls: Map<string, CallUse>): void {
    const sizeOf = (use?: CallUse): number =>
      use ? [...use.answers, ...use.emptyAnswers].reduce((sum, { body }) => sum + 1 + body.length, 0) : 0;
    for (const [key, use] of calls) if (sizeOf(use) >= sizeOf(this.calls.get(key))) this.calls.set(key, use);
  }

  /** Steps that would show what the server has kept. Their points follow the journey's own. */
  get epilogue(): Step[] {
    const { pageId, urlQuery } = this.loaded.journey;
    return pageId === undefined ? [] : [{ reload: true }, { goto: urlQuery ? { pageId, urlQuery } : pageId }];
  }
}

/** Of the file's journeys, or of some of them. One that is deprecated is not put to the test. */
export const subjectsIn = (file: JourneyFile, journeys = file.journeys): Subject[] =>
  journeys.filter(({ journey }) => !journey.deprecated).map((loaded) => new Subject(file, loaded));

/** Those with no data set, then those with one. Each change from one kind to the other starts the app again. */
export const byDatabase = (subjects: Subject[]): Subject[][] =>
  [false, true].map((wanted) => subjects.filter(({ hasData }) => hasData === wanted));

/**
 * Each comes twice, with the others between, so that what they do to each other's data shows.
 * It ends on the database that the mutants begin with.
 */
export const twiceOver = (subjects: Subject[]): Subject[] =>
  byDatabase(subjects)
    .reverse()
    .flatMap((group) => [...group, ...group]);
