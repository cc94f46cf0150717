import type { Draft } from '../authoring/draft.js';
import { Agenda, type Start, type Taken, type Way } from './agenda.js';
import type { Fault } from './faults.js';

/** A fault that was seen once, with the steps that led to it. */
export interface Suspect extends Fault {
  pageId: string;
  start: Start;
  way: Way;
  /** It stands even though a request was stopped on the way. */
  needsNoData?: boolean;
}

/** One run, as far as it went well. */
export interface Candidate extends Draft {
  start: Start;
  steps: Taken[];
}

const MOST_RENAMINGS = 4;

const needed = ({ way }: Suspect): number => way.short.filter(({ isOptional }) => !isOptional).length;

/** All that an exploration has learnt. */
export class Notebook {
  readonly agenda = new Agenda();
  readonly suspects = new Map<string, Suspect>();
  readonly candidates: Candidate[] = [];
  readonly notTried = new Set<string>();
  readonly notReached = new Set<string>();
  /** Why a page did not show for some role, by its id. Another role may still reach it. */
  readonly unopened = new Map<string, string>();
  readonly rolesSentToSignIn = new Set<string>();
  readonly pages = new Set<string>();
  /** Of the dropdowns that had to be opened to tell. */
  readonly optionsRead = new Map<string, string[]>();
  /** For each form, the inputs and options that it has been given, and how often it was sent. */
  readonly forms = new Map<string, { sent: Set<string>; rounds: number }>();
  tried = 0;
  private readonly renamings = new Map<string, Set<object>>();
  private readonly rowControls = new Map<string, string[]>();

  /** Of those with one cause, the one with the shortest way is kept. */
  add(suspects: Suspect[]): void {
    for (const suspect of suspects) {
      const known = this.suspects.get(suspect.cause);
      if (!known || needed(suspect) < needed(known)) this.suspects.set(suspect.cause, suspect);
    }
  }

  /** A control such as "Like (4)" has a new name after each press. Those that are there together are all different. */
  isRenamedTooOften(id: string, survey: object): boolean {
    const family = id.replace(/\d+/g, '#');
    const surveys = this.renamings.get(family) ?? new Set();
    this.renamings.set(family, surveys);
    if (surveys.size < MOST_RENAMINGS) surveys.add(survey);
    return !surveys.has(survey);
  }

  /** Each control of a page's rows gets a row of its own, so that a draft that edits one does not break a draft that reads it. */
  rowFor(page: string, key: string): number {
    const keys = this.rowControls.get(page) ?? [];
    this.rowControls.set(page, keys);
    return keys.includes(key) ? keys.indexOf(key) + 1 : keys.push(key);
  }
}
