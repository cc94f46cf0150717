/** One exploration, from the plan to the findings and drafts. */

import { join } from 'node:path';
import { withAbort } from '../base/abort.js';
import { CannotRunError, InvalidInputError, NothingCanRunError, StepFailure } from '../base/errors.js';
import { isInside } from '../base/paths.js';
import { assertValid } from '../base/schema/validate.js';
import { suggest } from '../base/text/nearest.js';
import { count, firstLine, quote } from '../base/text/wording.js';
import type { Journey } from '../journey/schema.js';
import { inlineJourneySchema } from '../journey/schema.js';
import { gapHiding } from '../lowdefy/config/app-index.js';
import { plainPageId } from '../lowdefy/routes.js';
import { requireDataSet } from '../project/journey-data.js';
import type { Project } from '../project/project.js';
import type { RunSetup } from '../runner/environment.js';
import { selectInProject } from '../suite/select.js';
import type { Task } from './agenda.js';
import { type SavedDraft, writeDrafts } from './drafts.js';
import { Notebook } from './notebook.js';
import { DEFAULT_BUDGET_SECONDS, type ExploreOptions } from './options.js';
import { type Finding, Prover } from './proofs.js';
import { describeTask, planOpening, roam } from './roam.js';
import { findRoles, planVisits, type Role } from './roles.js';
import { Site, withoutIds } from './site.js';
import type { ExploreContext } from './visit.js';

export interface Exploration {
  findings: Finding[];
  drafts: SavedDraft[];
  /** What was left alone on purpose. */
  notTried: string[];
  notReached: string[];
  pages: string[];
  /** How many uses of controls there were. */
  tried: number;
  ranOutOfTime: boolean;
  /** Something seemed broken, and could not be run again to tell. */
  hasOpenDoubt: boolean;
  /** Everybody who explored was asked for a password in place of some page. */
  needsSignIn: boolean;
}

/** The rest of the budget is for proofs and drafts. */
const SHARE_FOR_ROAMING = 0.6;
export const DRAFTS_FOLDER = 'drafts';

/** Earlier drafts are not part of it until the user has moved them. */
function readSuite(project: Project): Journey[] {
  const drafts = join(project.journeysDirectory(), DRAFTS_FOLDER);
  return selectInProject(project, { paths: [] })
    .all.filter(({ path }) => !isInside(drafts, path))
    .flatMap(({ journeys }) => journeys.map(({ journey }) => journey))
    .filter(({ deprecated }) => !deprecated);
}

/** Bad input is refused here, before the app is started. */
function planOpenings(
  project: Project,
  notebook: Notebook,
  { pageIds, users, data }: ExploreOptions,
  suite: Journey[],
): void {
  const index = project.appIndex();
  const setupOf = ({ user }: Pick<Role, 'user'>, pageId: string): RunSetup => ({
    pageId,
    ...(data && { data }),
    ...(user && { user }),
  });
  const [set] = (users?.length ? users : [undefined]).flatMap((user) =>
    (pageIds.length > 0 ? pageIds : ['/']).map((pageId) => {
      const journey = { ...setupOf({ user }, pageId), steps: [] };
      assertValid(inlineJourneySchema, journey);
      return requireDataSet(journey, project.directory, () => index);
    }),
  );
  const roles = findRoles(users, index, set, suite);
  const listed = [...(index?.pages.values() ?? [])];
  const unlisted = pageIds.filter((id) => !index?.pages.has(id));
  const unknown = index && unlisted.find((id) => !gapHiding(index, 'page', id));
  if (unknown !== undefined)
    throw new InvalidInputError(
      `The app has no page ${quote(unknown)}.${suggest(
        unknown,
        listed.map(({ id }) => id),
        'Pages',
      )}`,
    );
  for (const { role, page, isOutsider } of planVisits(
    listed.filter(({ id }) => pageIds.length === 0 || pageIds.includes(id)),
    roles,
  ))
    planOpening(notebook, page.id, { role, setup: setupOf(role, page.id), isOutsider });
  for (const pageId of pageIds.length + listed.length > 0 ? unlisted : ['/'])
    for (const role of roles)
      planOpening(notebook, withoutIds(pageId), { role, setup: setupOf(role, pageId) });
}

const isAboutOneRun = (error: unknown): error is Error =>
  error instanceof StepFailure || (error instanceof CannotRunError && !(error instanceof NothingCanRunError));

/** A role that the app does not accept, or a page that crashes its tab, must not end the rest. */
async function tryTask(
  context: ExploreContext,
  task: Task,
  signal: AbortSignal,
  isInTime: () => boolean,
): Promise<Error | undefined> {
  try {
    await roam(context, task, signal, isInTime);
    return undefined;
  } catch (error) {
    if (!signal.aborted && !isAboutOneRun(error)) throw error;
    const why = signal.aborted ? '' : `: ${firstLine((error as Error).message)}`;
    context.notebook.notReached.add(describeTask(task) + why);
    return signal.aborted ? undefined : (error as Error);
  }
}

async function roamAll(
  context: ExploreContext,
  prover: Prover,
  signal: AbortSignal,
  until: number,
): Promise<void> {
  const { notebook, options } = context;
  const isInTime = (): boolean => performance.now() < until && !signal.aborted;
  let firstError: Error | undefined;
  while (isInTime()) {
    const task = notebook.agenda.takeNext();
    if (!task) break;
    // What is removed may be what a proof needs.
    const removes = task.trial?.kind === 'removal';
    if (removes) await prover.proveNew(signal);
    const { pages, tried, suspects, agenda } = notebook;
    options.onProgress?.(
      `${count(pages.size, 'page')}, ${tried} tried, ${agenda.tasks.length} to go, ${suspects.size} suspect · ${describeTask(task)}`,
    );
    const error = await tryTask(context, task, signal, isInTime);
    firstError ??= error;
  }
  for (const [pageId, why] of notebook.unopened)
    if (!notebook.pages.has(withoutIds(pageId)) && !notebook.pages.has(pageId)) notebook.notReached.add(why);
  // Finding nothing in an app that was never seen would be a false pass.
  if (notebook.pages.size + notebook.suspects.size > 0 || options.signal.aborted) return;
  throw new CannotRunError(
    `No page could be opened. ${firstError?.message ?? [...notebook.notReached, ...notebook.notTried][0] ?? 'The budget is too short.'}`,
  );
}

/** When it is interrupted, it returns what it has. */
export async function explore(project: Project, asked: ExploreOptions): Promise<Exploration> {
  const options = {
    ...asked,
    pageIds: asked.pageIds.map((id) => (project.appIndex() ? plainPageId(id) : id)),
  };
  const notebook = new Notebook();
  const suite = readSuite(project);
  planOpenings(project, notebook, options, suite);
  const roleCount = new Set(notebook.agenda.tasks.map(({ start }) => start.role)).size;
  project.warmUp();
  options.onProgress?.('Waiting for the app');
  const app = await project.ensureApp(
    options.signal,
    options.data === undefined ? undefined : await project.pointAtData(),
  );
  const context = { project, site: new Site(app.url, project.appIndex()), options, notebook };
  const budgetMs = (options.budget ?? DEFAULT_BUDGET_SECONDS) * 1000;
  const prover = new Prover(context);
  const drafts: SavedDraft[] = [];
  let ranOutOfTime = false;
  await withAbort(options.signal, async (controller) => {
    const { signal } = controller;
    const timer = setTimeout(() => controller.abort(new CannotRunError('The budget is spent.')), budgetMs);
    try {
      await roamAll(context, prover, signal, performance.now() + budgetMs * SHARE_FOR_ROAMING);
      await prover.proveNew(signal);
      if (!options.signal.aborted) prover.removeEarlierProofs();
      await writeDrafts(context, suite, drafts, signal).catch((error) => {
        if (!signal.aborted && !(error instanceof CannotRunError || error instanceof StepFailure))
          throw error;
        notebook.notReached.add('the remaining drafts were not checked, and so not saved');
      });
      ranOutOfTime = !options.signal.aborted && (signal.aborted || notebook.agenda.tasks.length > 0);
    } finally {
      clearTimeout(timer);
    }
  });
  const { notTried, notReached, agenda, pages, tried } = notebook;
  return {
    findings: prover.findings,
    drafts,
    notTried: [...notTried],
    notReached: [...new Set([...notReached, ...agenda.tasks.map(describeTask)])],
    pages: [...pages],
    tried,
    ranOutOfTime,
    hasOpenDoubt: prover.hasOpenDoubt,
    needsSignIn: notebook.rolesSentToSignIn.size === roleCount,
  };
}
