/** Carries out one trial. */

import { shortest } from '../authoring/draft.js';
import { queryFor } from '../authoring/mail-steps.js';
import { CannotRunError } from '../base/errors.js';
import { entriesOf } from '../changes/changes-between.js';
import type { Aim, PressOffer } from '../protocol/survey.js';
import type { Step } from '../steps/index.js';
import type { Taken } from './agenda.js';
import { deadControl, HAS_EFFECT } from './faults.js';
import { breakRules, emptyForm, fillForm } from './forms.js';
import { aimAt, choose, inputNow, isSearch, optionsOf, tick, type } from './inputs.js';
import { type Trial, trialsOf } from './trials.js';
import { MAIL_ADDRESS } from './values.js';
import type { GuardedReview, Visit } from './visit.js';

/** `again`: it has more to show, from a fresh start. */
export type Result = 'done' | 'again' | 'failed';

const EFFECT_WAIT_MS = 2000;
const MAIL_WAIT_MS = 1000;
/** These rightly do nothing while there is nothing to do it to. */
const MAY_BE_IDLE =
  /\b(reset|clear|undo|redo|cancel|prev(ious)?|back|first|refresh|reload|today|all|apply|print|copy|top)\b|^\W*$/i;

const POINTS: Record<Trial['kind'], number> = {
  'filled form': 5,
  'empty form': 3,
  removal: 3,
  press: 1,
  input: 1,
  mail: 1,
  closer: 0.4,
  link: 0.4,
};

async function press(
  visit: Visit,
  trial: Trial,
  marks: Partial<Taken> = {},
): Promise<GuardedReview | undefined> {
  const { notebook, site } = visit.context;
  const offer = trial.offer as PressOffer;
  const isRemoval = trial.kind === 'removal';
  const member = !offer.isInRow
    ? 0
    : isRemoval
      ? -1
      : notebook.rowFor(site.kindOfPage(visit.scene.url), offer.key);
  // What a removal is aimed at by its text is gone in the next run.
  const aim = await aimAt(visit, offer, { member, byPlace: isRemoval });
  if (!aim) return undefined;
  const byPlace =
    offer.isInRow && !isRemoval ? await aimAt(visit, offer, { member, byPlace: true }) : undefined;
  const click = (at: Aim): Step => ({ click: shortest(at) });
  const { self: _, ...target } = aim;
  const steps = offer.opensMenu
    ? { step: { open: shortest(target) }, fallback: click(aim) }
    : { step: click(aim), fallback: byPlace && click(byPlace) };
  const worth = {
    points: offer.isShared && trial.kind === 'link' ? 0 : POINTS[trial.kind],
    variant: trial.inputKeys ? trial.kind : '',
  };
  const outcome = await visit.take({ ...steps, label: offer.name, worth, ...marks }, trial);
  return outcome.failure === undefined ? outcome : undefined;
}

async function didNothing(visit: Visit, { changes, remarks, stops }: GuardedReview): Promise<boolean> {
  const isQuiet = changes.length + remarks.length + stops.length === 0 && !visit.survey.hadQuietEffect;
  return (
    isQuiet &&
    'click' in (visit.taken.at(-1) as Taken).step &&
    !(await visit.holds(HAS_EFFECT, EFFECT_WAIT_MS))
  );
}

/** With no config, a control may only have had nothing to do. So its form is filled and its neighbour used, and it gets another chance. */
async function staysDead(visit: Visit, trial: Trial): Promise<boolean> {
  const presses = trialsOf(visit.survey, visit.trialContext).filter(
    ({ kind, objection }) => kind === 'press' && !objection,
  );
  const at = presses.findIndex(({ id }) => id === trial.id);
  const neighbour = at < 0 ? undefined : (presses[at + 1] ?? presses[at - 1]);
  if (!trial.inputKeys) await fillForm(visit, { ...trial, id: `${trial.id} once more` });
  if (neighbour && !visit.isOver) await press(visit, neighbour);
  if (visit.isOver || !visit.survey.offers.some(({ key }) => key === trial.offer.key)) return true;
  const outcome = await press(visit, trial);
  return !outcome || didNothing(visit, outcome);
}

async function checkForLife(visit: Visit, trial: Trial, outcome: GuardedReview): Promise<void> {
  const { hints, kind } = trial;
  const { mayBeInert, name, href, isInDialog } = trial.offer as PressOffer;
  const isExcused =
    mayBeInert ||
    kind === 'empty form' ||
    href?.includes('#') ||
    (hints ? hints.mayDoNothing : MAY_BE_IDLE.test(name) && !(isInDialog && /^cancel$/i.test(name)));
  if (isExcused || !(await didNothing(visit, outcome))) return;
  visit.endDraft();
  const suspects = visit.suspectsOf([deadControl(trial)], visit.scene.url, hints?.isLiteral);
  if (hints || (await staysDead(visit, trial))) visit.context.notebook.add(suspects);
  // What was used to give it something to do is yet to be tried in its own right.
  visit.isOver ||= !hints;
}

/** A server may send its mail after it has answered. */
async function awaitMail(visit: Visit, { passed, mails }: GuardedReview): Promise<void> {
  const hasGivenAddress = entriesOf(visit.taken.map(({ step }) => step)).includes(MAIL_ADDRESS);
  const isLikely = hasGivenAddress && !visit.lastMail && passed.some(({ method }) => method !== 'GET');
  if (!isLikely || mails.length > 0 || !visit.context.options.allowWrites) return;
  try {
    if (await visit.holds({ expect: { email: { to: MAIL_ADDRESS } } }, MAIL_WAIT_MS)) await visit.lookAgain();
  } catch (error) {
    // There is no mail port.
    if (!(error instanceof CannotRunError)) throw error;
  }
}

async function tryPress(visit: Visit, trial: Trial): Promise<Result> {
  const hasMore = trial.kind === 'filled form' && (await fillForm(visit, trial));
  if (trial.kind === 'empty form') await emptyForm(visit, trial);
  // An input has gone wrong. The next round leaves it out, if it may.
  if (visit.isOver) return hasMore ? 'again' : 'done';
  const outcome = await press(visit, trial);
  if (!outcome) return 'failed';
  if (outcome.stops.some(({ isUnnoticed }) => !isUnnoticed)) return 'done';
  if (!visit.isOver) await checkForLife(visit, trial, outcome);
  if (trial.kind === 'filled form' && !visit.isOver) await awaitMail(visit, outcome);
  if (trial.kind === 'empty form' && outcome.scene.texts.some(({ kind }) => kind === 'complaint'))
    await breakRules(visit, trial);
  return hasMore ? 'again' : 'done';
}

async function tryInput(visit: Visit, trial: Trial): Promise<boolean> {
  const { option, hints } = trial;
  const offer = inputNow(visit, trial.offer.key);
  if (offer?.kind === 'choice') {
    if (option !== undefined) return offer.held.includes(option) || choose(visit, offer, option);
    await optionsOf(visit, offer);
    return true;
  }
  if (offer?.kind !== 'field') return offer !== undefined && tick(visit, offer);
  if (!(await type(visit, offer))) return false;
  // Outside a form, a field that has set nothing off may be waiting for Enter.
  const isWaiting =
    !hints &&
    visit.taken.at(-1)?.pins.every(({ expect }) => 'state' in expect) &&
    (isSearch(offer) || offer.field.type === 'text');
  if (!visit.isOver && (hints?.takesEnter || isWaiting))
    await visit.take(
      { step: { press: 'Enter' }, label: offer.name, worth: { points: 1, variant: 'Enter' } },
      trial,
    );
  return true;
}

export async function attempt(visit: Visit, trial: Trial): Promise<Result> {
  visit.context.notebook.tried += 1;
  if (trial.kind === 'input') return (await tryInput(visit, trial)) ? 'done' : 'failed';
  if (trial.kind !== 'mail') return tryPress(visit, trial);
  const opened = visit.lastMail && (await visit.take({ step: { email: queryFor(visit.lastMail) } }));
  // That a mail is shown is no news.
  visit.taken.at(-1)?.pins.splice(0, opened?.failure === undefined ? Infinity : 0);
  return opened && opened.failure === undefined ? 'done' : 'failed';
}
