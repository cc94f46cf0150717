import type { Fix } from './fix/save.js';
import type { Mutant, MutantKind, Place } from './mutant.js';
import type { Subject } from './subject.js';

/** Why a mutant is neither killed nor a survivor. */
export const REASONS = {
  unreached: 'no journey gets there',
  unseen: 'no check could see a change',
  unshown: 'nothing that the journeys open shows that a write was lost',
  untried: 'the run ended too soon',
};

export interface MutantResult {
  kind: MutantKind;
  status: Mutant['status'];
  description: string;
  place: Place;
  /** The journey's name. */
  killedBy?: string;
  /** Of one that is `unreached`. */
  reason?: string;
}

export interface LeftOut {
  name: string;
  place: Place;
  reason: string;
}

/** Every report is made from this alone. Its texts have no secrets. */
export interface Hardening {
  /** Killed over reached. */
  score: number;
  mutants: MutantResult[];
  /** How many are not counted only because their runs gave no verdict. */
  doubtful: number;
  leftOut: LeftOut[];
  /** Only with `fix`. */
  fixes?: Fix[];
  /** Why the score cannot be relied on. */
  incomplete?: string;
  /** How many times a journey was run. */
  runs: number;
  /** For the text of a file that a report shows. */
  hideSecrets(text: string): string;
}

function whyNotCounted({ kind, doubts, passes }: Mutant, subjects: Subject[]): string {
  const [doubt] = doubts.values();
  const met = subjects.filter((subject) => passes.has(subject));
  if (doubt !== undefined || met.length === 0) return doubt ?? REASONS.unreached;
  // A data set's database shows every write, and a page that no journey opens may show this one.
  return kind === 'swallow-call' && !met.some(({ hasData }) => hasData) ? REASONS.unshown : REASONS.unseen;
}

/** `isOpen`: some journey has yet to meet it. */
export function resultOf(mutant: Mutant, subjects: Subject[], isOpen: boolean): MutantResult {
  const { kind, change: description, place, killer } = mutant;
  const status = isOpen ? 'unreached' : mutant.status;
  if (status !== 'unreached') return { kind, status, description, place, killedBy: killer?.name };
  return {
    kind,
    status,
    description,
    place,
    reason: isOpen ? REASONS.untried : whyNotCounted(mutant, subjects),
  };
}

export const withStatus = (
  { mutants }: Pick<Hardening, 'mutants'>,
  wanted: Mutant['status'],
): MutantResult[] => mutants.filter(({ status }) => status === wanted);
