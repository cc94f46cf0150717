/** Decides which journeys can be trusted, and which mutants they kill. */

import { count } from '../base/text/wording.js';
import type { Difference } from './facts/baseline.js';
import { type Attempt, hasPassed, type Lab, type Plan, whyNotPassed } from './lab.js';
import { isAlmostSureKiller, likeliestKiller } from './likeliest-killer.js';
import { type Mutant, tally } from './mutant.js';
import { pointOfIndex } from './points.js';
import { byDatabase, type Subject, twiceOver } from './subject.js';

/** After so many kills in a row, a journey has to show that it can still pass. */
const MOST_UNCONFIRMED_KILLS = 20;
const MOST_DIFFERENCES = 400;

/** How a journey has behaved against the mutants. */
interface Conduct {
  kills: Set<Mutant>;
  /** Those since its last pass. A mutant may have spoilt the app's data, and then it would fail on anything. */
  unconfirmed: Mutant[];
  /** Those that it failed on after timers had been skipped. */
  hurried: Set<Mutant>;
  needsRealTime: boolean;
  /** It has failed and then passed on one mutant. */
  isErratic: boolean;
  /** Mutants have run since its last clean run that was traced. */
  isStale: boolean;
}

export class Judge {
  /** A journey stopped passing on the way, so some mutants may have gone untried. */
  hasLostJourney = false;
  private readonly admitted = new Set<string>();
  private readonly conducts = new Map<Subject, Conduct>();

  constructor(
    private readonly lab: Lab,
    private readonly onProgress: (text: string) => void,
    private readonly onLeftOut: (subject: Subject) => void,
    /** `--fix` needs to know how every journey's run differs, and not only that one does. */
    private readonly tracesAll: boolean,
  ) {}

  get trusted(): Subject[] {
    return [...this.conducts.keys()].filter(({ fault }) => !fault);
  }

  /** A journey is trusted once it has passed twice. */
  async admit(subjects: Subject[]): Promise<void> {
    for (const subject of subjects) this.admitted.add(subject.identity);
    const firsts = new Map<Subject, Attempt>();
    for (const [done, subject] of twiceOver(subjects).entries()) {
      this.onProgress(`Clean run ${done + 1} of ${2 * subjects.length} · ${subject.name}`);
      const attempt = await this.lab.run(subject, { isTraced: true });
      const first = firsts.get(subject);
      if (!first) firsts.set(subject, attempt);
      else if (hasPassed(first) && hasPassed(attempt))
        this.conducts.set(subject, {
          kills: new Set(),
          unconfirmed: [],
          hurried: new Set(),
          needsRealTime: false,
          isErratic: false,
          isStale: false,
        });
      else this.leaveOut(subject, [first, attempt]);
    }
  }

  /** Whether it has had its clean runs here, be it trusted or left out. */
  hasAdmitted({ identity }: Subject): boolean {
    return this.admitted.has(identity);
  }

  /** For a journey that has been rewritten, once the new one has had its clean runs. */
  replace(old: Subject, successor: Subject, mutants: Mutant[]): void {
    // A draft has had no conduct, and a successor that is left out gets none.
    const [before, after] = [this.conducts.get(old), this.conducts.get(successor)];
    if (before && after)
      Object.assign(after, { hurried: before.hurried, needsRealTime: before.needsRealTime });
    this.conducts.delete(old);
    this.hasLostJourney ||= successor.fault !== undefined;
    for (const mutant of mutants) {
      mutant.passes.delete(old);
      if (mutant.killer === old) mutant.killer = successor.fault ? undefined : successor;
      if (mutant.killer === successor) this.conductOf(successor).kills.add(mutant);
    }
  }

  /** Goes on until every mutant has met every journey that could kill it, and every kill is confirmed. */
  async judgeAll(mutants: Mutant[]): Promise<void> {
    for (;;) {
      const openFor = (among: Subject[]): Mutant[] => mutants.filter((mutant) => this.isOpen(mutant, among));
      const group = byDatabase(this.trusted).find((among) => openFor(among).length > 0);
      if (!group) return;
      const open = openFor(group);
      for (const [done, mutant] of open.entries()) {
        const { killed, survived } = tally(mutants);
        const standing = `${killed} killed, ${survived} survived`;
        this.onProgress(`Mutant ${done + 1} of ${open.length} · ${standing} · ${mutant.change}`);
        await this.judge(mutant, group);
        mutant.reopenIfUnheld();
      }
      // What a survivor's run showed may only have been the data drifting.
      const isWitness = (subject: Subject): boolean =>
        mutants.some((mutant) => !mutant.killer && mutant.evidenceOf(subject).length > 0);
      const owing = group.filter((subject) => {
        const { unconfirmed, isStale } = this.conductOf(subject);
        return !subject.fault && (unconfirmed.length > 0 || (isStale && isWitness(subject)));
      });
      for (const [done, subject] of owing.entries()) {
        this.onProgress(`Confirming ${done + 1} of ${count(owing.length, 'journey')} · ${subject.name}`);
        await this.stillPasses(subject, { isTraced: isWitness(subject) });
      }
      for (const mutant of mutants) mutant.reopenIfUnheld();
    }
  }

  /** Whether some journey has yet to meet it. */
  isOpen(mutant: Mutant, among = this.trusted): boolean {
    return this.waitingFor(mutant, among).length > 0;
  }

  /** For a run that has lost its app: the last failures may have been the app going down. */
  withdrawUnconfirmed(): void {
    for (const conduct of this.conducts.values()) reopen(conduct, conduct.unconfirmed);
  }

  private conductOf(subject: Subject): Conduct {
    return this.conducts.get(subject) as Conduct;
  }

  private waitingFor(mutant: Mutant, among: Subject[]): Subject[] {
    if (mutant.killer) return [];
    const hasMet = (subject: Subject): boolean => mutant.passes.has(subject) || mutant.doubts.has(subject);
    return among.filter(
      (subject) => !subject.fault && !hasMet(subject) && mutant.pointIn(subject) !== undefined,
    );
  }

  private async judge(mutant: Mutant, among: Subject[]): Promise<void> {
    const killsOf = (subject: Subject): Set<Mutant> => this.conductOf(subject).kills;
    for (;;) {
      const subject = likeliestKiller(mutant, this.waitingFor(mutant, among), killsOf);
      if (!subject) return;
      if (mutant.isWorthARun(subject)) await this.try(mutant, subject);
      else mutant.passes.set(subject, []);
    }
  }

  /** A failure that the mutant does not explain has to come again, and one with another cause in sight needs a clean run between. */
  private async try(mutant: Mutant, subject: Subject): Promise<void> {
    const conduct = this.conductOf(subject);
    conduct.isStale = true;
    const first = await this.meet(mutant, subject);
    if (hasPassed(first)) return;
    if (mutant.recalled.has(subject)) {
      mutant.doubts.set(subject, `"${subject.name}" passed on it, and then failed: ${whyNotPassed(first)}`);
      return;
    }
    const point = pointOfIndex(subject.steps, first.failure?.index ?? -1);
    const lateness = point - (mutant.pointIn(subject) ?? 0);
    const isSuspect = !first.isHarmed || first.hasTrouble || first.failure?.index === -1 || conduct.isErratic;
    const isExplained = [0, 1].includes(lateness) || mutant.isNamedIn(JSON.stringify(first.failure ?? ''));
    if (!isSuspect && isExplained) return this.noteKill(mutant, subject);
    if (isSuspect && !(await this.stillPasses(subject, { isTraced: false }))) return;
    const second = await this.meet(mutant, subject);
    if (hasPassed(second)) {
      const wasRushed = first.skipping === 'in-vain' && conduct.needsRealTime;
      if (first.failure && !wasRushed) this.noteErratic(subject, [first, second]);
    } else if (second.failure && second.isHarmed) await this.noteKill(mutant, subject);
    else mutant.doubts.set(subject, `"${subject.name}" broke for another reason: ${whyNotPassed(second)}`);
  }

  /** One run on the mutant. A pass is noted. */
  private async meet(mutant: Mutant, subject: Subject): Promise<Attempt> {
    // Looking at each point costs time. A kill needs no look, and one difference is enough to hold a mutant.
    const needsWholeLook = mutant.recalled.size > 0;
    const expectsKill = !needsWholeLook && isAlmostSureKiller(mutant, subject);
    const isTraced = this.tracesAll || !(mutant.isHeld || expectsKill);
    const isGlance = !this.tracesAll && !needsWholeLook;
    const attempt = await this.run(subject, { mutant, isTraced, isGlance });
    if (!hasPassed(attempt)) return attempt;
    const differences = fewOf(subject.baseline.differencesOf(attempt.trace));
    const conduct = this.conductOf(subject);
    // This pass confirms no hurried kill: the mutant may have taken away the timer that was skipped.
    conduct.unconfirmed = conduct.unconfirmed.filter((each) => conduct.hurried.has(each));
    if (!isTraced || (isGlance && differences.length > 0)) mutant.halfSeen.add(subject);
    if (attempt.isHarmed) mutant.passes.set(subject, differences);
    else mutant.doubts.set(subject, `it took no effect in "${subject.name}"`);
    return attempt;
  }

  /**
   * A step that fails need not wait for a toast to close. The clean runs that confirm kills skip timers too,
   * so a journey that depends on one shows it. From then on it runs in real time, also on the mutants before.
   */
  private async run(subject: Subject, plan: Plan): Promise<Attempt> {
    const conduct = this.conductOf(subject);
    const attempt = await this.lab.run(subject, { ...plan, skipsTimers: !conduct.needsRealTime });
    if (attempt.skipping === 'none') return attempt;
    if (attempt.skipping === 'in-vain' && plan.mutant) {
      conduct.hurried.add(plan.mutant);
      return attempt;
    }
    conduct.needsRealTime = true;
    reopen(
      conduct,
      [...conduct.hurried].filter(({ killer }) => killer === subject),
    );
    return this.lab.run(subject, plan);
  }

  private async noteKill(mutant: Mutant, subject: Subject): Promise<void> {
    const { kills, unconfirmed } = this.conductOf(subject);
    mutant.killer = subject;
    kills.add(mutant);
    if (unconfirmed.push(mutant) >= MOST_UNCONFIRMED_KILLS)
      await this.stillPasses(subject, { isTraced: false });
  }

  /** The mutant may have caused a race. If it happens again, the journey is taken to be flaky. */
  private noteErratic(subject: Subject, attempts: Attempt[]): void {
    const conduct = this.conductOf(subject);
    if (conduct.isErratic) this.leaveOut(subject, attempts);
    conduct.isErratic = true;
    reopen(conduct, [...conduct.kills]);
  }

  private async stillPasses(subject: Subject, { isTraced }: { isTraced: boolean }): Promise<boolean> {
    const conduct = this.conductOf(subject);
    const first = await this.run(subject, { isTraced });
    const attempts = hasPassed(first) ? [] : [first, await this.run(subject, { isTraced })];
    // A browser that was lost says nothing about the journey.
    if (attempts.length === 0 || (!first.failure && attempts.some(hasPassed))) {
      Object.assign(conduct, { unconfirmed: [], isStale: conduct.isStale && !isTraced });
      return true;
    }
    const isFlaky = attempts.some(hasPassed);
    reopen(conduct, isFlaky ? [...conduct.kills] : conduct.unconfirmed);
    this.leaveOut(subject, attempts, 'it has begun to fail with no mutant, perhaps on data that one spoilt');
    return false;
  }

  private leaveOut(subject: Subject, attempts: Attempt[], failing = 'it fails with no mutant'): void {
    const lead = attempts.some(hasPassed) ? 'it is flaky' : failing;
    subject.fault = `${lead} (${whyNotPassed(attempts.find((each) => !hasPassed(each)) as Attempt)})`;
    this.hasLostJourney ||= this.conducts.has(subject);
    this.onLeftOut(subject);
  }
}

function reopen(conduct: Conduct, mutants: Mutant[]): void {
  for (const mutant of mutants) {
    mutant.killer = undefined;
    conduct.kills.delete(mutant);
  }
  conduct.unconfirmed = conduct.unconfirmed.filter((mutant) => !mutants.includes(mutant));
}

/** A page that is another page differs in everything. Each kind of fact keeps its earliest, so that memory stays flat. */
function fewOf(differences: Difference[]): Difference[] {
  const places = new Map<string, number>();
  const placed = differences.map((difference) => {
    const kind = `${difference.fact.kind} ${difference.isExtra}`;
    places.set(kind, (places.get(kind) ?? 0) + 1);
    return { difference, place: places.get(kind) as number };
  });
  return placed
    .sort((one, other) => one.place - other.place)
    .slice(0, MOST_DIFFERENCES)
    .map(({ difference }) => difference);
}
