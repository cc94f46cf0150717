import { InvalidInputError, NothingCanRunError, StepFailure } from '../base/errors.js';
import { parse } from '../base/schema/validate.js';
import { listOf } from '../base/text/wording.js';
import { TabSilent } from '../browser/errors.js';
import { PageUnreachable } from '../browser/navigation.js';
import { findProjectFile } from '../journey/project-files.js';
import { hasPage } from '../lowdefy/config/find.js';
import { DirectCalls } from '../lowdefy/direct-calls.js';
import { PageNotBuilt } from '../lowdefy/page-builds.js';
import { pageUrl } from '../lowdefy/routes.js';
import { STEPS, type Step, stepSchema } from '../steps/index.js';
import { Memory } from '../steps/memory.js';
import { dispatch, type StepContext, type StepDefinition } from '../steps/step.js';
import { runBeforeEach } from './before-each.js';
import { subjectOf, toStepFailure } from './failure.js';
import { FIRST_PERSON, type People } from './people.js';
import type { StepResult } from './result.js';
import type { RunState } from './run-state.js';
import { SignInFailure } from './sessions.js';
import type { Verdict } from './verdict.js';

const definitionOf = (step: Step): [StepDefinition, unknown] =>
  dispatch(STEPS, parse(stepSchema, step) as object);

/** The steps before the next action. They may judge the last one. */
export function untilNextAction(steps: readonly Step[]): readonly Step[] {
  const next = steps.findIndex((step) => dispatch(STEPS, step)[0].isAction);
  return next < 0 ? steps : steps.slice(0, next);
}

/** Opens the first page and runs single steps. What fails goes to the verdict. */
export class StepRunner {
  readonly memory: Memory;
  private readonly direct: DirectCalls;

  constructor(
    private readonly state: RunState,
    private readonly people: People,
    private readonly verdict: Verdict,
  ) {
    this.memory = new Memory(state.environment.secrets);
    this.direct = new DirectCalls(state.environment.app.url);
  }

  /** `first` is the step that is about to run, with those that follow it. */
  async open(first: readonly Step[]): Promise<void> {
    const { people, verdict } = this;
    const { settings, app, signal, data } = this.state.environment;
    const reset = async (): Promise<void> => {
      if (settings.beforeEach)
        await runBeforeEach(settings.beforeEach, app.directory, app.url, signal, data?.environment);
    };
    try {
      await (data ? data.apartFromApp(reset) : reset());
      await people.sessions.prepare();
    } catch (error) {
      return verdict.fail(-1, toStepFailure(error));
    }
    await this.prepareChecks(-1, untilNextAction(first));
    await this.loadFirstPage({ hasSteps: first.length > 0 });
    await this.assertDataIsUsed();
    await people.restoreCheckpoint?.().catch((error) => verdict.fail(-1, toStepFailure(error)));
    // A review tells of the opening too.
    if (this.state.environment.isLive) await this.state.changes?.begin(people.current, people.currentCalls);
    verdict.applyStrict();
    await this.state.events.emit({ type: 'first-page-opened', person: people.current });
  }

  /** Fills in `result`. `checks` are the steps between this one and the next action. With a `fault`, it fails untried. */
  async run(result: StepResult, checks: readonly Step[], fault?: StepFailure): Promise<void> {
    const { people, verdict } = this;
    const { events, observations, environment, mailbox } = this.state;
    const { index, step } = result;
    const [definition, input] = definitionOf(step);
    await events.emit({ type: 'step-started', index, step, person: people.current });
    const start = performance.now();
    environment.signal.throwIfAborted();
    observations.index = index;
    try {
      if (fault) throw fault;
      if (definition.isAction) await this.prepareChecks(index, checks);
      await people.currentBuilds.guard(
        async () => definition.run(input, this.contextFor(index)),
        !(definition.isAction || 'task' in step || 'mock' in step),
      );
      if (definition.isAction) {
        observations.markAction(people.current.name);
        await people.verifyUserLate();
      }
      result.status = 'ok';
      verdict.applyStrict();
    } catch (error) {
      verdict.fail(index, toStepFailure(error));
    }
    await this.assertDataIsUsed();
    result.durationMs = Math.round(performance.now() - start);
    const failedTarget = result.status === 'failed' ? subjectOf(step) : undefined;
    await events.emit({
      type: 'step-ended',
      result,
      person: people.current,
      failedTarget,
      mails: mailbox.mails,
    });
  }

  /** Asked after each step, so that an app on a real database is not made to write to it again and again. */
  private async assertDataIsUsed(): Promise<void> {
    const { environment, mocks } = this.state;
    await environment.data?.assertUsed((name) =>
      this.people.callsOfAll(name).some(({ status, path }) => status === 200 && !mocks.hasAnswered(path)),
    );
  }

  private async loadFirstPage({ hasSteps }: { hasSteps: boolean }): Promise<void> {
    const { verdict } = this;
    try {
      const { busy = [], note } = (await this.people.switchTo(FIRST_PERSON)) ?? {};
      const unsettled =
        busy.length > 0 && `The first page did not settle. It was busy with: ${listOf(busy)}.`;
      if (unsettled) verdict.opening.ready = false;
      if (note || unsettled) verdict.opening.note = [note, unsettled].filter(Boolean).join(' ');
    } catch (error) {
      if (error instanceof PageNotBuilt || error instanceof SignInFailure) return verdict.fail(-1, error);
      if (error instanceof PageUnreachable) {
        throw new NothingCanRunError(
          `The app at ${this.state.environment.app.url} could not be reached (${error.actual}). Start it, or give its address with --url.`,
        );
      }
      if (!(error instanceof StepFailure || error instanceof TabSilent)) throw error;
      // With no steps, nothing else would notice a page that has hung or crashed.
      if (!hasSteps) verdict.fail(-1, new StepFailure('the first page to open', error.message));
      const cause = error instanceof StepFailure ? error.actual : error.message;
      verdict.opening = { ready: false, note: `The first page did not settle: ${cause}.` };
    }
  }

  /** A check such as `expect.effect` has to start watching before the action that it judges. */
  private async prepareChecks(action: number, checks: readonly Step[]): Promise<void> {
    const { people } = this;
    const { observations, watches } = this.state;
    observations.forgetExpectedErrors();
    watches.clear();
    if (action >= 0) people.current.downloads.beginAction();
    for (const [definition, input] of checks.map(definitionOf))
      await definition.beforeAction?.(input, this.contextFor(action));
    // A page only starts to watch when it is called, and an action need not call it before it begins.
    if (watches.watchesEveryMoment) await people.flushNoticesOfAll();
  }

  private contextFor(index: number): StepContext {
    const { people, verdict } = this;
    const { timeoutMs, mailbox, baselines, observations, mocks, watches, environment } = this.state;
    const { app, journeysDirectory, signal } = environment;
    return {
      index,
      timeoutMs,
      signal,
      person: people.current,
      calls: people.currentCalls,
      wasCalled: (name) => people.callsOfAll(name).length > 0,
      actions: observations,
      mailbox,
      baselines,
      mocks,
      watches,
      app,
      direct: this.direct,
      memory: this.memory,
      tasks: environment.settings.tasks ?? {},
      isLive: environment.isLive === true,
      opensPages: people.opensPages,
      notice: (remark) => observations.add(remark, people.current.name),
      asCaller: (as, use) => people.asCaller(as, use),
      data: environment.data,
      assertDataIsUsed: () => this.assertDataIsUsed(),
      filePath(name) {
        const found = findProjectFile([app.directory, journeysDirectory], name);
        if ('fault' in found) throw new InvalidInputError(found.fault);
        return found.path;
      },
      hasPage: (url) => hasPage(app.index(), app.url, url),
      async actAs(name) {
        people.current.warnIfBusy((await people.switchTo(name))?.busy ?? []);
      },
      pageUrl: (pageId, urlQuery) => pageUrl(app.url, pageId, urlQuery),
      keepScreenshot: (name, png) => verdict.keepScreenshot(name, png),
    };
  }
}
