/** Filling a form, and leaving it empty. */

import { shortest } from '../authoring/draft.js';
import type { InputOffer } from '../protocol/survey.js';
import { choose, inputNow, optionsOf, tick, type, work } from './inputs.js';
import { optionsToTry, type Trial } from './trials.js';
import { wrongValuesFor } from './values.js';
import type { Visit } from './visit.js';

/** Each is another submit, with the options that the form has not been sent with. */
const MOST_ROUNDS = 4;

/** A choice or a tick may have added to them. */
function inputsOf(visit: Visit, { offer, inputKeys = [] }: Trial): InputOffer[] {
  const button = visit.survey.offers.find(({ key }) => key === offer.key);
  const keys = (button?.kind === 'press' && visit.survey.forms[button.form ?? -1]) || inputKeys;
  return keys.flatMap((key) => inputNow(visit, key) ?? []).filter(({ isDisabled }) => !isDisabled);
}

/**
 * The first round fills in everything, and later ones only what they must, with other options.
 * Returns whether another round would send something new.
 */
export async function fillForm(visit: Visit, trial: Trial): Promise<boolean> {
  const { notebook, options, site } = visit.context;
  // What one role has sent, the next need not.
  const formId = trial.hints?.place ?? trial.id;
  const form = notebook.forms.get(formId) ?? { sent: new Set<string>(), rounds: 0 };
  notebook.forms.set(formId, form);
  const round = form.rounds++;
  const done = new Set<string>();
  const next = (): InputOffer | undefined => inputsOf(visit, trial).find(({ key }) => !done.has(key));
  let hasMore = false;
  for (let input = next(); input && !visit.isOver; input = next()) {
    done.add(input.key);
    const marks = { isOptional: !input.isInvalid };
    // Only a config tells all of a form's rules beforehand.
    const isNew = !form.sent.has(input.key);
    const isWanted = isNew || input.isInvalid || !site.index;
    form.sent.add(input.key);
    if (input.kind === 'choice') {
      const { key, held } = input;
      const all = optionsToTry(await optionsOf(visit, input), `${options.seed ?? 0} ${key}`);
      const unsent = all.filter((option) => !form.sent.has(`${key} ${option}`));
      const option =
        unsent.findLast((each) => !held.includes(each)) ?? unsent[0] ?? (isWanted ? all[0] : undefined);
      form.sent.add(`${key} ${option}`);
      hasMore ||= unsent.length > 1;
      if (option !== undefined && !held.includes(option)) await choose(visit, input, option, marks);
    } else if (isWanted && input.kind !== 'upload') {
      hasMore ||= isNew && marks.isOptional && site.index !== undefined;
      if (input.kind === 'field') await type(visit, input, marks, round);
      else if (input.held.length === 0) await tick(visit, input, marks);
    }
  }
  // An input that went wrong has kept the form from being sent, so there must be another round.
  return visit.isOver ? form.rounds < 2 * MOST_ROUNDS : hasMore && form.rounds < MOST_ROUNDS;
}

/** Only the fields that hold something, as those of a form for editing do. */
export async function emptyForm(visit: Visit, trial: Trial): Promise<void> {
  const isText = (input: InputOffer): boolean =>
    input.kind === 'field' && /^(text|textarea|email|tel|url)$/.test(input.field.type);
  for (const input of inputsOf(visit, trial).filter((each) => isText(each) && each.held.length > 0))
    if (!visit.isOver)
      await work(visit, input, (aim) => ({ clear: shortest(aim) }), { isOptional: true, worth: undefined });
}

/** For a form that shows its complaints by now. */
export async function breakRules(visit: Visit, trial: Trial): Promise<void> {
  for (const input of inputsOf(visit, trial)) {
    const hints = visit.context.site.hintsAt(visit.scene.url, input.blockId);
    const [value] = input.kind === 'field' && hints ? wrongValuesFor(input.field, hints) : [];
    if (value !== undefined && !visit.isOver)
      await work(visit, input, (aim) => ({ fill: { ...aim, value } }), {
        isOptional: true,
        worth: { points: 1, variant: 'wrong' },
      });
  }
}
