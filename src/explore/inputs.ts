/** Working one input, as a person who wants it accepted would. */

import { shortest } from '../authoring/draft.js';
import { codeIn } from '../authoring/mail-steps.js';
import type { Aim, InputOffer, Offer } from '../protocol/survey.js';
import type { Step } from '../steps/index.js';
import type { Taken } from './agenda.js';
import { idOf, type Trial } from './trials.js';
import { valuesFor } from './values.js';
import type { Visit } from './visit.js';

type Field = Extract<InputOffer, { kind: 'field' }>;
type Choice = Extract<InputOffer, { kind: 'choice' }>;

const MOST_VALUES = 4;
const SEARCHES = /search|filter|query|\bfind\b|\bq\b/i;
const WANTS_CODE = /code|otp|token|\bpin\b/i;

export const isSearch = (offer: Offer): boolean =>
  offer.kind === 'field' && SEARCHES.test(`${offer.field.type} ${offer.field.hints}`);

/** The input as the last survey has it. */
export const inputNow = ({ survey }: Visit, key: string): InputOffer | undefined =>
  survey.offers.find((offer): offer is InputOffer => offer.key === key && offer.kind !== 'press');

/** `member` says which of the rows, and -1 is the last. */
export function aimAt(
  visit: Visit,
  { key }: Offer,
  how: { member?: number; option?: string; byPlace?: boolean } = {},
): Promise<Aim | undefined> {
  return visit.read((person) =>
    person.read((page, request) => page.survey.aim(request), { key, member: 1, ...how }),
  );
}

/** A dropdown is opened the first time, to see what it has. */
export async function optionsOf(visit: Visit, offer: Choice): Promise<string[]> {
  const { optionsRead } = visit.context.notebook;
  const id = idOf(offer, visit.trialContext);
  const known = offer.options ?? optionsRead.get(id);
  if (known) return known;
  const read = await visit.read(async (person) => {
    await person.act('its options', (page, key) => page.survey.readOptions(key), offer.key);
    return person.read((page) => page.survey.takeOptions(), null);
  });
  await visit.lookAgain();
  optionsRead.set(id, read ?? []);
  return read ?? [];
}

/** Returns whether the step was taken. */
export async function work(
  visit: Visit,
  offer: InputOffer,
  stepFor: (aim: Aim) => Step,
  marks: Partial<Taken>,
  option?: string,
): Promise<boolean> {
  const aim = await aimAt(visit, offer, { option });
  if (!aim) return false;
  const trial: Trial = {
    id: idOf(offer, visit.trialContext),
    kind: 'input',
    offer,
    option,
    hints: visit.context.site.hintsAt(visit.scene.url, offer.blockId),
  };
  const { failure } = await visit.take(
    { step: stepFor(aim), label: offer.name, worth: { points: 1, variant: option ?? '' }, ...marks },
    trial,
  );
  return failure === undefined;
}

export function choose(
  visit: Visit,
  offer: Choice,
  option: string,
  marks: Partial<Taken> = {},
): Promise<boolean> {
  const stepFor = (aim: Aim): Step =>
    offer.isClicked ? { click: shortest(aim) } : { select: { ...aim, value: option } };
  return work(visit, offer, stepFor, marks, option);
}

export const tick = (visit: Visit, offer: InputOffer, marks: Partial<Taken> = {}): Promise<boolean> =>
  work(visit, offer, (aim) => ({ fill: { ...aim, value: String(offer.held.length === 0) } }), marks);

/** A word from the page's own rows, so that a search finds something. */
function wordToFind({ scene }: Visit): string[] {
  const grid = scene.blocks.find(({ rows }) => rows);
  const texts = scene.texts.filter(
    ({ kind, blockId }) => kind === undefined && (!grid || blockId === grid.id),
  );
  const words = texts
    .slice(Math.floor(texts.length / 2))
    .flatMap(({ text }) => /^\p{Lu}\p{Ll}{3,}(?= \p{Lu})/u.exec(text) ?? []);
  return words.slice(0, 1);
}

/** Tries values until the field accepts one. Returns whether it holds any. */
export async function type(
  visit: Visit,
  offer: Field,
  marks: Partial<Taken> = {},
  round = 0,
): Promise<boolean> {
  const { site, options } = visit.context;
  const fromEmail = visit.lastMail && WANTS_CODE.test(offer.field.hints) ? codeIn(visit.lastMail) : undefined;
  if (fromEmail) return work(visit, offer, (aim) => ({ fill: { ...aim, fromEmail } }), marks);
  const identity = `${options.seed ?? 0} ${round} ${offer.key}`;
  const isEnd =
    / \d$/.test(offer.key) ||
    /\b(end|until|to|due|return|out)\b/i.test(offer.field.hints.replace(/[_.]/g, ' '));
  const values = valuesFor(
    offer.field,
    site.hintsAt(visit.scene.url, offer.blockId),
    identity,
    isEnd ? 7 : 0,
  );
  let isFilled = false;
  for (const value of [...(isSearch(offer) ? wordToFind(visit) : []), ...values].slice(0, MOST_VALUES)) {
    if (await work(visit, offer, (aim) => ({ fill: { ...aim, value } }), marks)) {
      if (isFilled) visit.forgetOverwritten();
      isFilled = true;
      if (!inputNow(visit, offer.key)?.isInvalid) break;
    }
    if (visit.isOver) break;
  }
  return isFilled;
}
