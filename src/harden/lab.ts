/** Runs one journey at a time, with a mutant or with none. */

import { join } from 'node:path';
import { CannotRunError, InvalidInputError, NothingCanRunError, StepFailure } from '../base/errors.js';
import type { Secrets } from '../base/text/secrets.js';
import { firstLine } from '../base/text/wording.js';
import type { Person } from '../browser/person.js';
import { newToken } from '../journey/unique.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import { mutationsOfServed } from '../lowdefy/mutations/page-mutations.js';
import type { MaskedRun } from '../project/masked-run.js';
import type { Project } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import type { Failure } from '../runner/result.js';
import type { Step } from '../steps/index.js';
import { CallTap } from './calls/call-tap.js';
import type { Trace } from './facts/fact.js';
import { Glance } from './glance.js';
import type { Mutant } from './mutant.js';
import { Observer } from './observer.js';
import { isMove } from './points.js';
import { type Skipping, SkipWatch } from './skip-watch.js';
import type { Subject } from './subject.js';

export interface Attempt {
  failure?: Failure;
  /** Why there is no verdict. */
  error?: string;
  /** The mutant has taken effect. */
  isHarmed: boolean;
  /** The server or the network failed in a way that the clean runs did not show. */
  hasTrouble: boolean;
  skipping: Skipping;
  trace: Trace;
}

export interface Plan {
  mutant?: Mutant;
  /** In place of the journey's own. */
  steps?: Step[];
  /** Look at the page at each point. A clean run that does so teaches the subject what it reaches. */
  isTraced?: boolean;
  /** A traced run of a mutant only looks for its first difference. */
  isGlance?: boolean;
  /** Only a step can fail it, whatever `strict` says. */
  isLenient?: boolean;
  skipsTimers?: boolean;
}

export const hasPassed = ({ failure, error }: Attempt): boolean => !failure && error === undefined;

export const whyNotPassed = ({ failure, error = '' }: Attempt): string =>
  firstLine(failure ? `${failure.index < 0 ? '' : `step ${failure.index}: `}${failure.message}` : error);

export class Lab {
  /** How many journeys it has run. */
  runs = 0;

  constructor(
    private readonly project: Project,
    private readonly settings: Settings,
    private readonly index: AppIndex | undefined,
    private readonly secrets: Secrets,
    private readonly signal: AbortSignal,
  ) {}

  /** It rejects when it is interrupted, or when no journey could run any more. */
  async run(subject: Subject, plan: Plan = {}): Promise<Attempt> {
    this.runs += 1;
    const { steps: own, ...setup } = subject.loaded.journey;
    const { project, secrets, signal } = this;
    const token = newToken();
    const settings = { ...this.settings, coverage: plan.isTraced && !plan.mutant };
    const artifactDirectory = join(settings.output, 'artifacts', 'harden');
    const trial = { token, skipsTimers: plan.skipsTimers };
    const request = { settings, signal, secrets, artifactDirectory, trial, suite: this };
    let run: MaskedRun | undefined;
    try {
      run = await project.open(
        { ...setup, state: false, ...(plan.isLenient && { strict: false }) },
        request,
        plan.steps ?? own,
      );
      return await this.follow(run, subject, plan, token);
    } catch (error) {
      const isAboutThisRun = error instanceof CannotRunError || error instanceof InvalidInputError;
      if (!isAboutThisRun || error instanceof NothingCanRunError || signal.aborted) throw error;
      return { error: error.message, isHarmed: false, hasTrouble: true, skipping: 'none', trace: [] };
    } finally {
      await run?.close();
    }
  }

  private async follow(run: MaskedRun, subject: Subject, plan: Plan, token: string): Promise<Attempt> {
    const { mutant, steps = subject.steps, isTraced = false, isGlance } = plan;
    const glance = isGlance ? new Glance(subject.baseline, mutant?.pointIn(subject) ?? 0) : undefined;
    const learns = isTraced && !mutant;
    const start = performance.now();
    const tap = new CallTap({ url: run.app.url, index: this.index }, learns ? token : undefined);
    const observer = new Observer(tap, token, this.index, learns ? subject.reach : undefined, glance);
    let isHarmed = false;
    const harm = mutant?.prepare({ subject, appUrl: run.app.url, token, onHarm: () => (isHarmed = true) });
    const listen = (person: Person): Promise<void> =>
      person.mutatePages([], ({ pageId, config }) => {
        observer.noteServed(pageId);
        if (!subject.mutations.has(pageId)) subject.mutations.set(pageId, mutationsOfServed(config));
      });
    const skips = new SkipWatch();
    run.on(skips.listener);
    run.on(observer.listener);
    run.on((event) => {
      if (event.type !== 'person-added') return undefined;
      event.person.watchNetwork(tap.listenerFor(event.person.name));
      return learns ? listen(event.person) : harm?.(event.person);
    });

    await takeSteps(run, steps, tap, isTraced ? observer : undefined);
    await run.hasPassed();
    const { failure } = await run.pause();
    const skipping = skips.skippingOf(failure?.index);
    const durationMs = performance.now() - start;
    const { troubles, calls } = await tap.conclude();
    const writes = [...calls.values()].some(({ answers }) => answers.length > 0);
    if (
      !failure &&
      isTraced &&
      !glance?.hasSeenDifference &&
      (learns ? writes : mutant?.kind === 'swallow-call')
    )
      await lookAfterwards(run, subject.epilogue, observer);
    if (!failure && learns && skipping === 'none') {
      subject.baseline.add(observer.trace);
      subject.learn(calls);
      subject.durationMs = Math.min(subject.durationMs, durationMs);
      for (const trouble of troubles) subject.troubles.add(trouble);
    }
    const hasTrouble = troubles.some((each) => !subject.troubles.has(each) && !mutant?.causes(each));
    return { failure, isHarmed, hasTrouble, skipping, trace: observer.trace };
  }
}

/** Until one does not pass. */
async function takeSteps(run: MaskedRun, steps: Step[], tap: CallTap, observer?: Observer): Promise<void> {
  try {
    for (const [index, step] of steps.entries()) {
      if (isMove(step)) {
        await observer?.look(run);
        await tap.catchUp();
        tap.point += 1;
      }
      if ((await run.step(step, steps.slice(index + 1))).status !== 'ok') return;
    }
    await observer?.look(run, { isLast: true });
  } catch (error) {
    // No page was opened, and the result says why.
    if (!(error instanceof StepFailure)) throw error;
  }
}

/** The verdict has been taken by now, so nothing here can change it. */
async function lookAfterwards(run: MaskedRun, epilogue: Step[], observer: Observer): Promise<void> {
  await run.resume({ planned: [], artifactDirectory: '' });
  for (const step of epilogue) {
    if (!run.canGoOn || (await run.step(step)).status !== 'ok') return;
    await observer.look(run);
  }
}
