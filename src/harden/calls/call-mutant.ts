import type { ForgedAnswer, PausedRequest } from '../../browser/interception.js';
import type { Person } from '../../browser/person.js';
import { Mutant, type Place, type Victim } from '../mutant.js';
import type { Subject } from '../subject.js';
import { FAILURE, replayed } from './answers.js';
import { type CallSite, siteOf } from './call-site.js';
import type { CallUse } from './call-tap.js';

export const CALL_CHANGES = {
  'fail-call': 'fails',
  'swallow-call': 'never reaches the server, but is answered as before',
  'empty-call': 'comes back empty',
};

export type CallMutantKind = keyof typeof CALL_CHANGES;

/** What a page sends as it opens is taken for a read, which a replay could not change. */
export function canBreak(kind: CallMutantKind, { point, answers, emptyAnswers }: CallUse): boolean {
  if (kind === 'swallow-call') return answers.length > 0 && point > 0;
  return kind === 'fail-call' || emptyAnswers.length > 0;
}

/** Breaks one call, each time that it is made. */
export class CallMutant extends Mutant {
  constructor(
    override readonly kind: CallMutantKind,
    private readonly site: CallSite,
    place: Place,
  ) {
    super(kind, `${site.label} ${CALL_CHANGES[kind]}`, place, [site.id], site.key);
  }

  pointIn({ calls }: Subject): number | undefined {
    const use = calls.get(this.site.key);
    return use && canBreak(this.kind, use) ? use.point : undefined;
  }

  prepare({ subject, appUrl, token, onHarm }: Victim): (person: Person) => Promise<void> {
    const { answers, emptyAnswers } = subject.calls.get(this.site.key) as CallUse;
    const recorded = this.kind === 'empty-call' ? emptyAnswers : answers;
    let made = 0;
    const saboteur = (request: PausedRequest, body?: string): ForgedAnswer | undefined => {
      if (siteOf(request, body, { url: appUrl })?.key !== this.site.key) return undefined;
      onHarm();
      const answer = recorded[Math.min(made++, recorded.length - 1)];
      if (this.kind === 'fail-call' || !answer) return FAILURE;
      return { ...replayed(answer, token), reachesServer: this.kind === 'empty-call' };
    };
    return (person) => person.setSaboteur(saboteur);
  }

  isOnPage(pageId: string): boolean {
    return this.site.ref?.pageId === pageId;
  }

  /** Where each run adds to the app's data, a write that is lost cannot be told from the runs before. */
  override isHeldAgainst(subject: Subject): boolean {
    return this.kind === 'swallow-call' && subject.baseline.isRestlessFrom(this.pointIn(subject) ?? 0);
  }

  override causes(trouble: string): boolean {
    return this.kind === 'fail-call' && trouble.startsWith(`${this.site.key}\n`);
  }
}
