/** Takes one task from the agenda, and goes on from there for as long as the steps belong together. */

import { queryFor } from '../authoring/mail-steps.js';
import { NothingCanRunError } from '../base/errors.js';
import { readsArguments } from '../lowdefy/config/hints.js';
import type { Start, Task, Way } from './agenda.js';
import { attempt } from './attempt.js';
import type { Notebook } from './notebook.js';
import { describeOffer, TRIAL_KINDS, type Trial, trialsOf } from './trials.js';
import { type ExploreContext, openGuarded, Visit } from './visit.js';

const MOST_TRIALS = 14;

export function describeTask({ start: { setup, role }, trial }: Task): string {
  const page = setup.user === undefined ? setup.pageId : `${setup.pageId} as ${role.label}`;
  return trial ? `${page}: ${describeOffer(trial.offer)}` : `${page}`;
}

export function planOpening({ agenda }: Notebook, kindOfPage: string, start: Start): void {
  const id = `open ${kindOfPage} ${Object.keys(start.setup.urlQuery ?? {})} ${start.role.label}`;
  agenda.see(id, { start, way: { short: [], long: [] } });
}

function mailTrial({ lastMail, context, scene }: Visit): Trial[] {
  const links = (lastMail?.linkedText ?? lastMail?.text)?.match(/https?:\/\/[^\s<>\]]+/g) ?? [];
  if (!lastMail || scene.url.startsWith('about:') || !links.some((link) => context.site.holds(link)))
    return [];
  const name = `the mail ${queryFor(lastMail).subject ?? ''}`;
  return [{ id: name, kind: 'mail', offer: { kind: 'press', key: name, name, role: 'link' } }];
}

/** Puts what is new on the agenda, and returns all that is on screen. */
function takeStock(visit: Visit): Trial[] {
  const { start, scene, survey, context } = visit;
  const { site, notebook, options } = context;
  const page = site.pageIdAt(scene.url);
  const isMail = scene.url.startsWith('about:');
  const isLeftOut = site.index && options.pageIds.length > 0 && !options.pageIds.includes(page ?? '');
  if (!isMail && (page === undefined || isLeftOut)) return [];
  const trials = [...trialsOf(survey, visit.trialContext), ...mailTrial(visit)];
  const way: Way = { short: visit.shortWay, long: [...visit.taken] };
  for (const trial of trials) {
    const waiting = notebook.agenda.taskOf(trial.id);
    if (waiting && way.short.length < waiting.way.short.length && visit.taken.length === 0)
      notebook.agenda.put(trial.id, { start, way, trial });
    if (notebook.agenda.hasSeen(trial.id) || (!trial.hints && notebook.isRenamedTooOften(trial.id, way)))
      continue;
    notebook.agenda.see(trial.id, trial.objection ? undefined : { start, way, trial });
    if (trial.objection)
      notebook.notTried.add(`${page ?? 'a mail'}: ${describeOffer(trial.offer)} ${trial.objection}`);
  }
  return trials;
}

/** Another page is explored from its own address where it can be, which keeps proofs and drafts short. */
function endsAtNewPage(visit: Visit, { offer }: Trial, from: string): boolean {
  const { site } = visit.context;
  const { url } = visit.scene;
  const page = site.pageIdAt(url);
  if (page === undefined || page === site.pageIdAt(from) || !site.holds(from)) return false;
  const listed = site.pageAt(url);
  // With a query or an input, it may show controls that it does not show without.
  if (listed && readsArguments(listed)) takeStock(visit);
  if (listed) return true;
  if (offer.kind !== 'press' || offer.href === undefined) return false;
  planOwnOpening(visit);
  return true;
}

/** Of the page that is shown. */
function planOwnOpening({
  context: { site, notebook },
  scene: { url },
  start: { role, setup },
}: Visit): void {
  const { urlQuery: _, ...rest } = setup;
  planOpening(notebook, site.kindOfPage(url), { role, setup: { ...rest, ...site.startAt(url) } });
}

const isForm = ({ kind }: Trial): boolean => kind.endsWith('form');
const byKind = (one: Trial, other: Trial): number =>
  TRIAL_KINDS.indexOf(one.kind) - TRIAL_KINDS.indexOf(other.kind);

/** A list whose options have been read since has a trial for each of them. */
const isSameOrOption = (id: string, trial: Trial): boolean =>
  id === trial.id || id.startsWith(`${trial.id} `);

/** Returns false when the way does not lead to the task's trial. */
async function follow(visit: Visit, { way, trial }: Task): Promise<boolean> {
  for (const taken of way.short)
    if (visit.isOver || (await visit.take(taken)).failure !== undefined) return false;
  return !trial || (!visit.isOver && takeStock(visit).some(({ id }) => isSameOrOption(id, trial)));
}

async function wander(visit: Visit, task: Task, isInTime: () => boolean): Promise<void> {
  const { agenda, notReached } = visit.context.notebook;
  const { remarks } = await visit.open();
  if (visit.isOver && remarks.some(({ kind }) => kind === 'unsettled'))
    notReached.add(`${describeTask(task)}: the page did not settle, so its controls were not tried`);
  if (visit.isOver || task.start.isOutsider) return;
  const { site } = visit.context;
  const landed = site.pageIdAt(visit.scene.url);
  if (!task.trial && !site.index && landed !== undefined && landed !== task.start.setup.pageId)
    return planOwnOpening(visit);
  const atOpening = new Set(takeStock(visit).map(({ offer }) => offer.key));
  if (!(await follow(visit, task))) {
    const { short, long } = task.way;
    if (task.trial && long.length > short.length)
      agenda.put(task.trial.id, { ...task, way: { short: long, long } });
    else notReached.add(`${describeTask(task)} was not there a second time`);
    return;
  }
  const repeats: [string, Task][] = [];
  const done: Trial[] = [];
  /** What has come into view belongs to the steps so far. What was there from the start only joins its own kind. */
  const belongs = (trial: Trial): boolean =>
    !atOpening.has(trial.offer.key) ||
    done.length === 0 ||
    (!isForm(trial) &&
      done.every(
        ({ kind, offer }) =>
          atOpening.has(offer.key) && (kind === trial.kind || (kind === 'press' && trial.kind === 'link')),
      ));
  const pick = (trials: Trial[]): Trial | undefined => {
    const fitting = trials
      .filter((trial) => agenda.taskOf(trial.id) && trial.kind !== 'removal' && belongs(trial))
      .sort(byKind);
    return fitting.find(({ offer }) => !atOpening.has(offer.key)) ?? fitting[0];
  };
  const onScreen = takeStock(visit);
  let trial = onScreen.find(({ id }) => id === task.trial?.id) ?? pick(onScreen);
  while (trial) {
    const own = agenda.taskOf(trial.id) ?? task;
    const from = visit.scene.url;
    agenda.strike(trial.id);
    if (atOpening.has(trial.offer.key)) visit.shortWay = [];
    else if (own.start === task.start) visit.shortWay = own.way.short;
    const result = await attempt(visit, trial);
    if (result === 'again') repeats.push([trial.id, own]);
    if (result === 'failed') notReached.add(`${describeTask({ ...task, trial })} could not be used`);
    done.push(trial);
    if (visit.isOver || endsAtNewPage(visit, trial, from)) break;
    const trials = takeStock(visit);
    trial = done.length < MOST_TRIALS && isInTime() ? pick(trials) : undefined;
  }
  for (const [id, repeat] of repeats) agenda.put(id, repeat);
}

export async function roam(
  context: ExploreContext,
  task: Task,
  signal: AbortSignal,
  isInTime: () => boolean,
): Promise<void> {
  const [run, guard] = await openGuarded(context, task.start, signal);
  try {
    await wander(new Visit(context, task.start, run, guard), task, isInTime);
  } catch (error) {
    // The page itself was stopped: it signs out, or leads out of the app.
    const stop = error instanceof NothingCanRunError ? guard.take().stops.at(-1) : undefined;
    if (!stop) throw error;
    context.notebook.notTried.add(`${describeTask(task)}: ${stop.label} ${stop.reason}`);
  } finally {
    await run.close();
  }
}
