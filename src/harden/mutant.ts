import type { Person } from '../browser/person.js';
import { writtenId } from '../lowdefy/mutations/reach.js';
import type { ConfigMutationKind } from '../protocol/mutation.js';
import type { Difference } from './facts/baseline.js';
import type { Subject } from './subject.js';

export type MutantKind = ConfigMutationKind | 'fail-call' | 'swallow-call' | 'empty-call';

export interface Place {
  /** Absolute. */
  path: string;
  line: number;
  column: number;
}

/** What a breakage needs to know of the run that it is in. */
export interface Victim {
  subject: Subject;
  appUrl: string;
  token: string;
  /** To be called once something has been broken. */
  onHarm(): void;
}

/** Its words and ids, with a list's ids as the config writes them. */
export const wordsOf = (text: string): string[] =>
  text.split(/[^\p{L}\p{N}_./$-]+/u).map((word) => writtenId(word));

export function tally(mutants: Pick<Mutant, 'status'>[]): { killed: number; survived: number } {
  const countOf = (wanted: Mutant['status']): number =>
    mutants.filter(({ status }) => status === wanted).length;
  return { killed: countOf('killed'), survived: countOf('survived') };
}

/** One way to break the app, and how the journeys have fared against it. */
export abstract class Mutant {
  killer?: Subject;
  /** The journeys that passed on it, with how their runs differed, where that was looked at. */
  readonly passes = new Map<Subject, Difference[]>();
  /** Those of them whose runs were not looked at to the end, since a kill was expected or a difference had been seen. */
  readonly halfSeen = new Set<Subject>();
  /** Those that passed half seen, and meet it again only to be looked at. */
  readonly recalled = new Set<Subject>();
  /** The journeys that gave no verdict on it, and why. */
  readonly doubts = new Map<Subject, string>();

  constructor(
    readonly kind: MutantKind,
    /** A clause that names its ids. */
    readonly change: string,
    public place: Place,
    /** The ids and paths that a check of it is likely to name. */
    readonly names: string[],
    /** A journey that kills one of a family is likely to kill the others. */
    readonly family: string,
  ) {}

  /** Where the journey first gets to it. Undefined when it never does. */
  abstract pointIn(subject: Subject): number | undefined;

  /** Gives what has to be done to each person of one run. */
  abstract prepare(victim: Victim): (person: Person) => Promise<void>;

  abstract isOnPage(pageId: string): boolean;

  /** False when the journey reaches it, but could not fail on it. */
  isWorthARun(_subject: Subject): boolean {
    return true;
  }

  /** Whether the journey relies on what it takes away: a block that a step acts on, or a refusal. */
  isReliedOnBy(_subject: Subject): boolean {
    return false;
  }

  /** Whether it is a bug that the journey should have seen, though its run looks the same. */
  isHeldAgainst(_subject: Subject): boolean {
    return false;
  }

  /** Whether that server error is the mutant itself. */
  causes(_trouble: string): boolean {
    return false;
  }

  /** The differences that every clean run so far bears out. */
  evidenceOf(subject: Subject): Difference[] {
    return (this.passes.get(subject) ?? []).flatMap(
      (difference) => subject.baseline.remainderOf(difference) ?? [],
    );
  }

  get isHeld(): boolean {
    return [...this.passes.keys()].some(
      (subject) => !subject.fault && (this.isHeldAgainst(subject) || this.evidenceOf(subject).length > 0),
    );
  }

  /** When no difference is left to hold it, the journeys that were only half seen have to meet it again. */
  reopenIfUnheld(): void {
    if (this.killer || this.isHeld || this.halfSeen.size === 0) return;
    for (const subject of this.halfSeen) {
      this.passes.delete(subject);
      this.recalled.add(subject);
    }
    this.halfSeen.clear();
  }

  get status(): 'killed' | 'survived' | 'unreached' {
    if (this.killer) return 'killed';
    return this.isHeld ? 'survived' : 'unreached';
  }

  /** Whether some text names one of its ids as a whole word, or something under it, such as a list's item. */
  isNamedIn(text: string): boolean {
    const words = wordsOf(text);
    return this.names.some((name) => words.some((word) => word === name || word.startsWith(`${name}.$`)));
  }
}
