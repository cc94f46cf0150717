/** One run of an exploration: it takes steps, and notes what each of them shows. */

import { choosePins } from '../authoring/pins.js';
import { ReviewedRun, type StepReview } from '../authoring/reviewed-run.js';
import { StepFailure } from '../base/errors.js';
import type { PausedRequest } from '../browser/interception.js';
import type { Person } from '../browser/person.js';
import type { Change } from '../changes/change.js';
import { mayNeedArguments } from '../lowdefy/config/hints.js';
import type { Mail } from '../mail/mail.js';
import type { Project } from '../project/project.js';
import type { Remark } from '../protocol/messages.js';
import type { Scene } from '../protocol/scene.js';
import type { Survey } from '../protocol/survey.js';
import type { Step } from '../steps/index.js';
import type { Start, Taken } from './agenda.js';
import { type Attempted, brokenLink, brokenPage, type Fault, faultsOfRemarks, HAS_EFFECT } from './faults.js';
import { Guard, mayBreakPage, type Stop } from './guard.js';
import type { Candidate, Notebook, Suspect } from './notebook.js';
import type { ExploreOptions } from './options.js';
import type { Site } from './site.js';
import type { Trial, TrialContext } from './trials.js';

/** What all parts of one exploration share. */
export interface ExploreContext {
  project: Project;
  site: Site;
  options: ExploreOptions;
  notebook: Notebook;
}

/** What a step brought, as the guard and the survey saw it too. */
export interface GuardedReview extends StepReview {
  stops: Stop[];
  passed: PausedRequest[];
}

const NOTHING_OFFERED: Survey = {
  offers: [],
  forms: [],
  status: 0,
  hadQuietEffect: false,
  hasHeldMessage: false,
};
const FAILED_TO_FETCH = /Failed to fetch|Network Error/;
const HELD_MESSAGE: Stop = { reason: 'may write', label: 'a message on a WebSocket', isUnnoticed: false };

export async function openGuarded(
  { project, site, options }: ExploreContext,
  start: Start,
  signal: AbortSignal,
): Promise<[ReviewedRun, Guard]> {
  const guard = new Guard(site, options);
  return [await ReviewedRun.open(project, start.setup, { signal, gate: guard.gate }, []), guard];
}

export class Visit {
  survey = NOTHING_OFFERED;
  scene!: Scene;
  lastMail?: Mail;
  /** Of the steps taken, those that what is on screen seems to depend on. */
  shortWay: Taken[] = [];
  readonly taken: Taken[] = [];
  /** Something went wrong or was stopped, so that what follows would say little. */
  isOver = false;
  /** A request has been stopped, so an error may be of our making. */
  private isTainted = false;
  /** It grows until the first step that a journey could not repeat. */
  private draft?: Candidate;

  constructor(
    readonly context: ExploreContext,
    readonly start: Start,
    private readonly run: ReviewedRun,
    private readonly guard: Guard,
  ) {}

  private get isErrorPage(): boolean {
    return this.survey.status >= 400 && !this.scene.isLowdefy;
  }

  get trialContext(): TrialContext {
    const { site, options, notebook } = this.context;
    return {
      site,
      url: this.scene.url,
      role: this.start.role,
      seed: options.seed ?? 0,
      optionsRead: notebook.optionsRead,
    };
  }

  async open(): Promise<GuardedReview> {
    const { site, notebook, project } = this.context;
    const { setup, isOutsider } = this.start;
    const outcome = await this.complete(await this.run.opening());
    const { url } = outcome.scene;
    const page = site.pageAt(url);
    const lacksArguments = site.index && page && !setup.urlQuery && mayNeedArguments(site.index, page);
    const { status } = this.survey;
    const whyBroken =
      outcome.failure ?? (status >= 500 ? `it is answered with status ${status}.` : undefined);
    const faults = whyBroken
      ? [brokenPage({ site, url }, whyBroken)]
      : faultsOfRemarks(outcome, { site, url });
    this.isTainted = outcome.stops.some(mayBreakPage);
    if (!lacksArguments || whyBroken) notebook.add(this.suspectsOf(faults, url));
    else
      for (const { message } of this.isTainted ? [] : faults)
        notebook.notReached.add(
          `${setup.pageId} was opened with no query or input, so this is no finding. ${message}`,
        );
    this.isOver =
      whyBroken !== undefined || this.isErrorPage || faults.some(({ kind }) => kind === 'never-settles');
    const isRefused = site.pageIdAt(url) !== setup.pageId;
    const miss = this.isErrorPage
      ? `is answered with status ${status}`
      : isRefused && `leads to ${site.pageIdAt(url) ?? url}`;
    const asksForPassword = this.survey.offers.some(
      (offer) => offer.kind === 'field' && offer.field.type === 'password',
    );
    if (isRefused && asksForPassword && !isOutsider) notebook.rolesSentToSignIn.add(this.start.role.label);
    const isOnlyHome = setup.pageId === '/' && !asksForPassword && !this.isErrorPage;
    if (miss && !isOutsider && !isOnlyHome)
      notebook.unopened.set(setup.pageId as string, `${setup.pageId} ${miss}`);
    const wouldFail = faults.length > 0 && (lacksArguments || project.settings().strict);
    if (this.isOver || this.isTainted || wouldFail || (isOutsider && !isRefused)) return outcome;
    // That the page which was asked for is shown goes without saying.
    const opening = this.pinsOf(outcome).filter(({ expect }) => isRefused || !('url' in expect));
    this.draft = { start: this.start, setup, opening, steps: [] };
    notebook.candidates.push(this.draft);
    return outcome;
  }

  /** `trial` is what the step is a part of. A step that fails changes nothing here. */
  async take(planned: Omit<Taken, 'pins'>, trial?: Trial): Promise<GuardedReview> {
    const { site } = this.context;
    const attempted: Attempted = { site, url: this.scene.url, trial };
    const watched = trial?.offer.kind === 'press' && 'click' in planned.step ? [HAS_EFFECT] : [];
    const [step, review] = await this.run.takeEither(planned, watched);
    const outcome = await this.complete(review);
    if (outcome.failure !== undefined) {
      // It may have been taken in part.
      if (outcome.changes.length > 0 || !this.run.inner.canGoOn) this.draft = undefined;
      this.isOver ||= !this.run.inner.canGoOn;
      return outcome;
    }
    const taken: Taken = { ...planned, step, pins: [], pageId: site.pageIdAt(attempted.url) };
    this.taken.push(taken);
    this.shortWay = [...this.shortWay, taken];
    taken.pins = this.pinsOf(outcome);
    this.judge(taken, outcome, attempted);
    return outcome;
  }

  /** Takes the step before the last out of all that is kept, since the last one has undone it. */
  forgetOverwritten(): void {
    const stale = this.taken.at(-2);
    for (const steps of [this.taken, this.shortWay, this.draft?.steps ?? []])
      if (stale && steps.includes(stale)) steps.splice(steps.indexOf(stale), 1);
  }

  holds(check: Step, timeout: number): Promise<boolean> {
    return this.run.holds(check, timeout);
  }

  /** Takes in what has come since the last step, as a part of that step. */
  async lookAgain(): Promise<void> {
    const last = this.taken.at(-1);
    const { changes } = await this.complete(await this.run.look());
    last?.pins.push(...changes.filter(({ expect }) => 'email' in expect));
  }

  /** Undefined when the page could not be read. */
  async read<T>(reader: (person: Person) => Promise<T>): Promise<T | undefined> {
    const unlessUnread = (error: unknown): undefined => {
      if (!(error instanceof StepFailure)) throw error;
    };
    return this.run.inner.readUnmasked((person) => reader(person).catch(unlessUnread)).catch(unlessUnread);
  }

  /** The faults, put down to the last step. None when they may be of our own making. */
  suspectsOf(faults: Fault[], url: string, needsNoData = false): Suspect[] {
    const pageId = this.context.site.pageIdAt(url) ?? (this.start.setup.pageId as string);
    const way = { short: [...this.shortWay], long: [...this.taken] };
    return this.isTainted && !needsNoData
      ? []
      : faults.map((fault) => ({ ...fault, pageId, start: this.start, way, needsNoData }));
  }

  /** The last step is not for a draft, and nor is any that follows. */
  endDraft(): void {
    if (this.draft?.steps.at(-1) === this.taken.at(-1)) this.draft?.steps.pop();
    this.draft = undefined;
  }

  private judge(taken: Taken, outcome: GuardedReview, attempted: Attempted): void {
    const { site, url, trial } = attempted;
    const { notebook } = this.context;
    const stops = outcome.stops.filter(mayBreakPage);
    // In a run with no guard, this step might leave the app.
    if (outcome.stops.some(({ reason }) => reason === 'leaves the app')) this.draft = undefined;
    this.isTainted ||= stops.length > 0;
    const link = brokenLink(outcome, attempted, this.survey.status, outcome.passed);
    if (link)
      notebook.add(
        this.suspectsOf(
          [link],
          url,
          trial?.hints?.isLiteral ?? (trial?.kind === 'link' && !trial.offer.isInRow),
        ),
      );
    const faults = link ? [] : faultsOfRemarks(outcome, attempted);
    const hasMoved = site.pageIdAt(outcome.scene.url) !== site.pageIdAt(url);
    notebook.add(this.suspectsOf(faults, hasMoved ? outcome.scene.url : url));
    const hasErred =
      link !== undefined || outcome.remarks.some(({ kind }) => kind === 'app-error' || kind === 'unsettled');
    // With a mock, an empty form would seem to be accepted.
    if (stops.length > 0 && trial?.kind !== 'empty form') this.draftWithMock(taken, stops);
    else if (stops.length === 0 && !hasErred) this.draft?.steps.push(taken);
    if (stops.length === 0 && !hasErred) return;
    this.draft = undefined;
    this.isOver = true;
  }

  /** What a stopped form would have sent can still be pinned, with a mock in the server's place. */
  private draftWithMock(taken: Taken, [stop, second]: Stop[]): void {
    if (!stop?.name || second || stop.reason !== 'may write') return;
    const pins = taken.pins.filter(({ expect }) => 'calls' in expect).slice(0, 1);
    const mock: Taken = { step: { mock: { ...stop.name, response: {} } }, pins: [] };
    if (pins.length > 0) this.draft?.steps.push(mock, { ...taken, pins });
  }

  private pinsOf({ changes, scene }: StepReview): Change[] {
    return choosePins(
      this.taken.map(({ step }) => step),
      changes,
      scene,
    );
  }

  private async complete(review: StepReview): Promise<GuardedReview> {
    const { site, options, notebook } = this.context;
    this.scene = review.scene;
    this.lastMail = review.mails.at(-1) ?? this.lastMail;
    const holdsMessages = !options.allowWrites;
    const take = (person: Person): Promise<Survey> =>
      person.read((page, how) => page.survey.take(how), { holdsMessages });
    this.survey = (this.run.inner.canGoOn && (await this.read(take))) || NOTHING_OFFERED;
    const { stops, passed } = this.guard.take();
    if (this.survey.hasHeldMessage) stops.push(HELD_MESSAGE);
    const page = site.pageIdAt(this.scene.url);
    if (page !== undefined && !this.isErrorPage) notebook.pages.add(site.kindOfPage(this.scene.url));
    for (const { label, reason } of stops)
      notebook.notTried.add(`${page ?? this.start.setup.pageId}: ${label} ${reason}`);
    const isOfStop = ({ message }: Remark): boolean =>
      stops.some(
        ({ path, isUnnoticed }) =>
          isUnnoticed && ((path !== undefined && message.includes(path)) || FAILED_TO_FETCH.test(message)),
      );
    return { ...review, remarks: review.remarks.filter((remark) => !isOfStop(remark)), stops, passed };
  }
}
