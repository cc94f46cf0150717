import { CannotRunError, StepFailure } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { readPath } from '../base/values/path.js';
import { replaceRemembered } from '../base/values/remembered.js';
import { fitting } from '../base/values/shrink.js';
import type { Person } from '../browser/person.js';
import { readOutline } from '../capture/outline.js';
import type { Review } from '../changes/change.js';
import { addressesRead } from '../journey/mentions.js';
import { newToken, withoutToken, withToken } from '../journey/unique.js';
import { MailHold } from '../mail/mail-hold.js';
import type { Outline } from '../protocol/outline.js';
import { type Step, stepSchema } from '../steps/index.js';
import type { RunEnvironment, RunSetup } from './environment.js';
import type { RunListener } from './events.js';
import { toStepFailure } from './failure.js';
import { People } from './people.js';
import type { JourneyResult, StepResult } from './result.js';
import type { NextSteps, Run } from './run.js';
import { createRunState, type RunState } from './run-state.js';
import { StepRunner, untilNextAction } from './step-runner.js';
import { Verdict } from './verdict.js';

const checksResponse = (step: Step): boolean => readPath(step, 'expect.calls.response') !== undefined;
const goesPastPage = (step: Step): boolean => ['request', 'call', 'task'].some((key) => key in step);

/**
 * The caller must finish or close the run. The mail addresses that the `planned` steps read are reserved at
 * once, so that two runs cannot each wait for one that the other has. Others are reserved when a step reads them.
 */
export async function openRun(
  setup: RunSetup,
  environment: RunEnvironment,
  planned: readonly Step[] = [],
): Promise<Run> {
  const token = environment.trial?.token ?? newToken();
  const mail = new MailHold(environment.postOffice, environment.signal);
  const release = (): Promise<void> => mail.release().finally(environment.release);
  try {
    await mail.take(addressesRead(withToken(planned, token)));
    return new OpenRun(
      createRunState(withToken(setup, token), environment, mail),
      token,
      release,
      environment.isLive === true || planned.some(checksResponse),
    );
  } catch (error) {
    await release();
    throw error;
  }
}

class OpenRun implements Run {
  private readonly people: People;
  private readonly verdict: Verdict;
  private readonly runner: StepRunner;
  private opening?: Promise<void>;
  private lastCall: Promise<unknown> = Promise.resolve();
  private closing?: Promise<void>;
  private mailsAtLastReport = 0;
  private mailMayComeUntil = 0;

  constructor(
    private readonly state: RunState,
    /** What `_unique` stands for throughout the run. */
    private readonly token: string,
    private readonly release: () => Promise<void>,
    keepsAnswers: boolean,
  ) {
    this.people = new People(state, keepsAnswers);
    this.verdict = new Verdict(state, this.people);
    this.runner = new StepRunner(state, this.people, this.verdict);
    state.environment.signal.addEventListener('abort', this.onAbort);
  }

  on(listener: RunListener): () => void {
    return this.state.events.on(listener);
  }

  step(written: Step, following: readonly Step[] = []): Promise<StepResult> {
    return this.inTurn(async () => {
      const { mailbox, environment, timeoutMs } = this.state;
      const { memory } = this.runner;
      const filled = memory.fillIn(stepSchema, withToken(written, this.token));
      const fault = filled instanceof StepFailure ? filled : undefined;
      const step =
        filled instanceof StepFailure
          ? replaceRemembered(withToken(written, this.token), (name) => `<${name}>`)
          : filled;
      const checks = memory.fillInKnown(stepSchema, withToken(untilNextAction(following), this.token));
      await environment.postOffice.reserve(mailbox, addressesRead([step]), environment.signal, timeoutMs);
      // A look since the last step may have brought errors of that step.
      this.applyStrictOnce();
      await this.verdict.explainFailure();
      const failedToOpen = (await this.ensureOpened([step, ...checks])) && this.verdict.hasFailed;
      const result = this.verdict.addStep(step);
      if (!failedToOpen && this.people.hasBegun) await this.runner.run(result, checks, fault);
      return result;
    });
  }

  look(): Promise<Outline> {
    return this.read(readOutline);
  }

  read<T>(reader: (person: Person) => Promise<T>): Promise<T> {
    return this.inTurn(async () => {
      await this.ensureOpened();
      if (!this.people.hasBegun) throw new StepFailure('a page to look at', 'none was opened');
      return reader(this.people.current).catch((error) => {
        const failure = toStepFailure(error);
        this.verdict.fail(-1, failure);
        throw failure;
      });
    });
  }

  review(): Promise<Review> {
    return this.read(async (person) => {
      const { changes, mailbox } = this.state;
      if (!changes) throw new Error('This run keeps no changes.');
      const review = await changes.take(
        person,
        this.people.currentCalls,
        mailbox.mails,
        this.verdict.stepsTaken,
      );
      return withoutToken(review, this.token);
    });
  }

  hasPassed(): Promise<boolean> {
    return this.inTurn(async () => {
      await this.ensureOpened();
      this.applyStrictOnce();
      await this.checkMocks();
      return !this.verdict.hasFailed;
    });
  }

  finish(skipped: readonly Step[] = []): Promise<JourneyResult> {
    return this.inTurn(async () => {
      await this.ensureOpened();
      await this.checkMocks();
      return this.conclude(skipped);
    }).finally(() => this.close());
  }

  pause(skipped: readonly Step[] = []): Promise<JourneyResult> {
    return this.inTurn(async () => {
      await this.ensureOpened();
      const { mocks, observations, mailbox, mail, timeoutMs } = this.state;
      const { firstIndex } = this.verdict;
      if (mocks.awaitsHit && !this.verdict.hasFailed)
        observations.doubt('A mock has not been hit yet. Unless it is by the end, the journey fails.');
      const result = await this.conclude(skipped);
      // A server may send its mail after it has answered.
      const hasWritten =
        this.people.hasWrittenSince(firstIndex) || result.steps.some(({ step }) => goesPastPage(step));
      if (mailbox.mails.length > this.mailsAtLastReport) this.mailMayComeUntil = 0;
      else if (hasWritten) this.mailMayComeUntil = performance.now() + timeoutMs;
      this.mailsAtLastReport = mailbox.mails.length;
      if (this.state.environment.isLive) await mail.rest(this.mailMayComeUntil - performance.now());
      return result;
    });
  }

  resume({ planned, timeout, state: wanted, artifactDirectory }: NextSteps): Promise<void> {
    return this.inTurn(() => {
      const { state } = this;
      state.timeoutMs = timeout ?? state.setup.timeout ?? state.environment.settings.timeout;
      state.stateWanted = wanted ?? state.setup.state;
      state.artifactDirectory = artifactDirectory;
      return state.mail.take(addressesRead(withToken(planned, this.token)));
    });
  }

  get data(): Run['data'] {
    return this.state.environment.data;
  }

  get canGoOn(): boolean {
    const { people } = this;
    return (
      this.closing === undefined &&
      people.hasBegun &&
      !people.current.hasLostTab &&
      !people.sessions.hasFailed
    );
  }

  close(): Promise<void> {
    const { events, mailbox, environment } = this.state;
    this.closing ??= this.lastCall.then(async () => {
      environment.signal.removeEventListener('abort', this.onAbort);
      await events.emit({ type: 'closing', mails: mailbox.mails });
      try {
        this.people.leave();
      } finally {
        await this.release();
      }
    });
    return this.closing;
  }

  private readonly onAbort = (): void => {
    this.people.interrupt();
    // Whoever calls `close` or `finish` gets its error.
    this.close().catch(() => {});
  };

  private inTurn<T>(work: () => Promise<T>): Promise<T> {
    const isClosed = this.closing !== undefined;
    const result = this.lastCall.then(async () => {
      this.state.environment.signal.throwIfAborted();
      if (isClosed) throw new CannotRunError('The run has ended.');
      try {
        return await work();
      } catch (error) {
        await this.assertUndisturbed();
        throw error;
      }
    });
    this.lastCall = result.catch(() => {});
    return result;
  }

  /** Returns whether this call was the one that opened the first page. If that could not be done, every call says so. */
  private async ensureOpened(firstSteps: readonly Step[] = []): Promise<boolean> {
    const isFirst = this.opening === undefined;
    this.opening ??= this.runner.open(firstSteps);
    await this.opening;
    return isFirst;
  }

  private async conclude(skipped: readonly Step[]): Promise<JourneyResult> {
    const { people, verdict } = this;
    const { changes, mailbox, environment } = this.state;
    for (const step of skipped) verdict.addStep(withToken(step, this.token));
    const result = await verdict.conclude();
    if (!result.passed || result.ready === false || people.current.hasLostTab) await this.assertUndisturbed();
    if (!changes || !environment.isLive || !people.hasBegun) return result;
    const { changes: all } = await changes.take(
      people.current,
      people.currentCalls,
      mailbox.mails,
      verdict.stepsTaken,
    );
    // A notice that has been told of may be gone by the next call, and its check is still to hold.
    for (const target of changes.noticesOf(people.current))
      this.state.watches.addSighted({ kind: 'passing', target }, people.current.name);
    const told = fitting(all, LIMITS.changeCharacters);
    return {
      ...result,
      changes: told,
      ...(told.length < all.length && { changesLeftOut: all.length - told.length }),
    };
  }

  private applyStrictOnce(): void {
    if (!this.verdict.hasFailed) this.verdict.applyStrict();
  }

  private async checkMocks(): Promise<void> {
    const { mocks } = this.state;
    if (this.verdict.hasFailed || !mocks.awaitsHit) return;
    await this.people.settleAll();
    const unhit = mocks.firstUnhit();
    if (unhit) this.verdict.fail(unhit.index, unhit.failure);
  }

  /** A step that failed because we lost the browser, or were told to stop, says nothing about the app. */
  private async assertUndisturbed(): Promise<void> {
    this.state.environment.signal.throwIfAborted();
    const loss = this.people.hasBegun && (await this.people.current.lossOfBrowser());
    if (loss)
      throw new CannotRunError(
        `The browser ${loss} during the journey, so there is no verdict. Run it again.`,
      );
  }
}
