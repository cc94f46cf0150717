/** The things that can be tried with what a page offers. */

import { REMOVES } from '../authoring/draft.js';
import { quote } from '../base/text/wording.js';
import type { BlockHints } from '../lowdefy/config/hints.js';
import type { InputOffer, Offer, PressOffer, Survey } from '../protocol/survey.js';
import { SIGNS_OUT } from './guard.js';
import type { Role } from './roles.js';
import { type Site, withoutIds } from './site.js';
import { pickBelow } from './values.js';

/** In the order in which they are tried. What may undo the others comes last. */
export const TRIAL_KINDS = [
  'press',
  'empty form',
  'filled form',
  'input',
  'mail',
  'closer',
  'link',
  'removal',
] as const;

export interface Trial {
  /** The same wherever and whenever it would do the same. */
  id: string;
  kind: (typeof TRIAL_KINDS)[number];
  offer: Offer;
  hints?: BlockHints;
  /** Of a form. */
  inputKeys?: string[];
  /** Of a choice. With none, its options are yet to be read. */
  option?: string;
  /** Why it is only listed. */
  objection?: string;
}

const LONGEST_SHORT_LIST = 12;
const SENDS =
  /\b(save|submit|send|create|add|sign|log ?in|register|search|find|apply|order|book|pay|next|continue|ok|update|confirm|invite|post|subscribe|go)\b/i;

/** All of a short list, and one of a long one. */
export function optionsToTry(options: string[], identity: string): string[] {
  return options.length <= LONGEST_SHORT_LIST
    ? options
    : [options[pickBelow(LONGEST_SHORT_LIST, identity)] as string];
}

export const describeOffer = ({ name, blockId }: Offer): string =>
  blockId === undefined || blockId === name
    ? quote(name || 'a control with no name')
    : `${quote(name)} (block ${quote(blockId)})`;

function sendsForm(offer: PressOffer, hints: BlockHints | undefined): boolean {
  if (offer.form === undefined) return false;
  return offer.submits === true || (!offer.isInRow && (hints ? hints.takesInputs : SENDS.test(offer.name)));
}

export interface TrialContext {
  site: Site;
  url: string;
  role: Role;
  seed: number;
  /** Of the dropdowns that have been opened, by their trial's id. */
  optionsRead: Map<string, string[]>;
}

export function idOf(offer: Offer, { site, url, role }: TrialContext): string {
  const hints = site.hintsAt(url, offer.blockId);
  const href = offer.kind === 'press' && offer.isShared ? offer.href : undefined;
  if (href !== undefined) return `link ${withoutIds(href)}`;
  // With no config, nothing says which controls act alike for everybody.
  const who = hints?.readsUser || !site.index ? role.label : '';
  return [hints?.place ?? site.kindOfPage(url), offer.key, who].join(' ');
}

function pressTrials(offer: PressOffer, { forms }: Survey, around: TrialContext): Trial[] {
  const { site, url } = around;
  const hints = site.hintsAt(url, offer.blockId);
  const base = { id: idOf(offer, around), offer, hints };
  if (hints?.signsOut || SIGNS_OUT.test(offer.name))
    return [{ ...base, kind: 'press', objection: 'signs out' }];
  if (offer.href !== undefined)
    return [{ ...base, kind: 'link', objection: site.holds(offer.href) ? undefined : 'leaves the app' }];
  if (sendsForm(offer, hints)) {
    const kinds = offer.isDisabled ? (['filled form'] as const) : (['empty form', 'filled form'] as const);
    return kinds.map((kind) => ({
      ...base,
      id: `${base.id} ${kind}`,
      kind,
      inputKeys: forms[offer.form as number],
    }));
  }
  if (offer.isDisabled) return [];
  return [{ ...base, kind: offer.closes ? 'closer' : REMOVES.test(offer.name) ? 'removal' : 'press' }];
}

function inputTrials(offer: InputOffer, isInForm: boolean, around: TrialContext): Trial[] {
  const hints = around.site.hintsAt(around.url, offer.blockId);
  const base: Trial = { id: idOf(offer, around), kind: 'input', offer, hints };
  if (offer.isDisabled) return [];
  if (offer.kind === 'upload') return [{ ...base, objection: 'needs a file' }];
  if (offer.kind !== 'choice') return isInForm && !hints?.takesEnter ? [] : [base];
  const options = offer.options ?? around.optionsRead.get(base.id);
  if (!options) return [base];
  const isHeld = (option: string): number => Number(offer.held.includes(option));
  // What is chosen already is only a change once another has been.
  return optionsToTry(options, `${around.seed} ${base.id}`)
    .toSorted((one, other) => isHeld(one) - isHeld(other))
    .map((option) => ({ ...base, id: `${base.id} ${option}`, option }));
}

/** In the page's order. */
export function trialsOf(survey: Survey, around: TrialContext): Trial[] {
  const presses = new Map(
    survey.offers.map((offer) => [offer, offer.kind === 'press' ? pressTrials(offer, survey, around) : []]),
  );
  const inForms = new Set([...presses.values()].flat().flatMap(({ inputKeys = [] }) => inputKeys));
  return survey.offers.flatMap((offer) =>
    offer.kind === 'press' ? (presses.get(offer) ?? []) : inputTrials(offer, inForms.has(offer.key), around),
  );
}
