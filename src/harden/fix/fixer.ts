/** Finds, for each survivor, a check that fails on it and holds twice on the app. */

import { isSame } from '../../authoring/loosen.js';
import { freeName } from '../../authoring/naming.js';
import type { Secrets } from '../../base/text/secrets.js';
import { count } from '../../base/text/wording.js';
import { ConfigMutant } from '../config-mutant.js';
import { hasPassed, type Lab } from '../lab.js';
import type { Mutant } from '../mutant.js';
import { indexOfPoint, movesOf } from '../points.js';
import { Subject, twiceOver } from '../subject.js';
import { type Addition, insertionsOf, stepsWith } from './additions.js';
import { type Candidate, candidatesFor } from './candidates.js';
import { copyUpTo, type Probe, refusalProbes } from './probes.js';
import type { SuiteFiles } from './suite-files.js';

/** Checks that are tried for one mutant in one set of journeys. */
const MOST_TRIES = 5;
const MOST_ORIGINS = 2;

/** One round. It changes no file. */
export class Fixer {
  private additions: Addition[] = [];
  private readonly refused = new Set<string>();
  private readonly tries = new Map<string, number>();
  private readonly proven = new Set<Subject>();
  /** By their steps. Each has had one clean run, and those in `steady` have had two. */
  private readonly probes = new Map<string, Subject>();
  private readonly steady = new Set<Subject>();

  constructor(
    private readonly lab: Lab,
    private readonly files: SuiteFiles,
    private readonly subjects: Subject[],
    /** The journeys that were not selected. */
    private readonly unselected: Subject[],
    private readonly secrets: Secrets,
    private readonly onProgress: (text: string) => void,
  ) {}

  private candidatesFor(mutant: Mutant, subjects: Subject[]): Candidate[] {
    return candidatesFor(mutant, subjects, {
      secrets: this.secrets,
      isPartOfSuite: this.unselected.length > 0,
    });
  }

  async findChecks(survivors: Mutant[]): Promise<Addition[]> {
    // One that changes little needs a check of its own, and that may well kill one that changes much.
    const sizeOf = (mutant: Mutant): number =>
      Math.max(...this.subjects.map((each) => mutant.evidenceOf(each).length));
    const needsData = ({ passes }: Mutant): number =>
      Number([...passes.keys()].every(({ hasData }) => hasData));
    let waiting = survivors.toSorted(
      (one, other) => needsData(one) - needsData(other) || sizeOf(one) - sizeOf(other),
    );
    while (waiting.length > 0) {
      for (const [done, mutant] of waiting.entries()) {
        this.onProgress(`Fixing ${done + 1} of ${count(waiting.length, 'survivor')} · ${mutant.change}`);
        if (!(await this.addCheck(mutant, this.subjects))) await this.addJourney(mutant);
      }
      waiting = await this.prove();
    }
    for (const mutant of survivors) for (const probe of this.probes.values()) mutant.passes.delete(probe);
    return this.additions;
  }

  /** The journeys that would get the check. Undefined unless it can go there, and should hold in them all. */
  private sharersOf({ subject, difference }: Candidate): Subject[] | undefined {
    const { files } = this;
    const slotIn = (each: Subject): number | undefined =>
      files.slotOf(each, indexOfPoint(each.steps, difference.point));
    const slot = slotIn(subject);
    if (slot === undefined) return undefined;
    if (subject.origin) return [subject];
    const rows = subject.file.journeys.filter(({ at }) => isSame(at, subject.loaded.at));
    const sharers = this.subjects.filter(
      (each) => rows.includes(each.loaded) && slotIn(each) === slot && each.baseline.backs(difference),
    );
    return sharers.length === rows.length ? sharers : undefined;
  }

  private async addCheck(mutant: Mutant, subjects: Subject[]): Promise<boolean> {
    const known = ({ subject, difference, check }: Candidate): Addition | undefined =>
      this.additions.find(
        (each) =>
          each.subjects.includes(subject) && each.point === difference.point && isSame(each.check, check),
      );
    const all = this.candidatesFor(mutant, subjects);
    const budget = `${mutant.change} ${JSON.stringify(mutant.place)} ${subjects[0]?.name}`;
    const tried = new Set<string>();
    for (const candidate of [...all.filter(known), ...all.filter((each) => !known(each))]) {
      const { subject, difference, check } = candidate;
      const tries = this.tries.get(budget) ?? 0;
      if (tries >= MOST_TRIES) break;
      const identity = identityOf(subject, check);
      const sharers = !tried.has(identity) && !this.refused.has(identity) && this.sharersOf(candidate);
      if (!sharers) continue;
      tried.add(identity);
      this.tries.set(budget, tries + 1);
      const added = known(candidate)
        ? []
        : [{ subjects: sharers, point: difference.point, check, kills: new Set<Mutant>() }];
      const killers = await this.failingAt(subject, [...this.additions, ...added], mutant);
      if (!killers?.length) continue;
      for (const { kills } of killers) kills.add(mutant);
      for (const addition of added.filter((each) => killers.includes(each))) {
        this.additions.push(addition);
        for (const sharer of sharers) this.proven.delete(sharer);
      }
      return true;
    }
    return false;
  }

  /** The additions at which a run fails; none when it fails elsewhere. Undefined when it passes. */
  private async failingAt(
    subject: Subject,
    additions: Addition[],
    mutant?: Mutant,
  ): Promise<Addition[] | undefined> {
    const insertions = insertionsOf(subject, additions);
    const steps = stepsWith(subject.steps, insertions);
    const attempt = await this.lab.run(subject, { mutant, steps, isLenient: mutant !== undefined });
    if (hasPassed(attempt)) return undefined;
    if (mutant && !attempt.isHarmed) return [];
    return insertions.find(({ step }) => step === steps[attempt.failure?.index ?? -1])?.additions ?? [];
  }

  /** Gives the mutants whose checks did not hold. */
  private async prove(): Promise<Mutant[]> {
    const revived = new Set<Mutant>();
    for (;;) {
      const unproven = new Set(
        this.additions.flatMap(({ subjects }) => subjects).filter((each) => !this.proven.has(each)),
      );
      if (unproven.size === 0) return [...revived];
      const runs = twiceOver([...unproven]);
      for (const [done, subject] of runs.entries()) {
        if (!unproven.has(subject)) continue;
        this.onProgress(`Proving the new checks, run ${done + 1} of ${runs.length} · ${subject.name}`);
        const failed = await this.failingAt(subject, this.additions);
        if (!failed) continue;
        // When a step of its own fails, any of the checks before it may have been in its way.
        const guilty =
          failed.length > 0 ? failed : this.additions.filter(({ subjects }) => subjects.includes(subject));
        this.additions = this.additions.filter((each) => !guilty.includes(each));
        for (const { subjects, check, kills } of guilty) {
          for (const mutant of kills) revived.add(mutant);
          for (const sharer of subjects) {
            this.refused.add(identityOf(sharer, check));
            unproven.delete(sharer);
          }
        }
      }
      for (const subject of unproven) this.proven.add(subject);
    }
  }

  private probesFor(mutant: Mutant): Probe[] {
    const origins = this.subjects
      .filter((subject) => mutant.pointIn(subject) !== undefined)
      .map((subject) => ({
        subject,
        length: (mutant.pointIn(subject) ?? 0) + (subject.loaded.journey.mocks ? 1000 : 0),
      }))
      .sort((one, other) => one.length - other.length)
      .map(({ subject }) => subject);
    const validations =
      mutant instanceof ConfigMutant ? mutant.mutations.filter((each) => each.validation) : [];
    const best = this.candidatesFor(mutant, this.subjects).find((each) => !this.sharersOf(each));
    return [
      ...origins
        .slice(0, MOST_ORIGINS)
        .flatMap((origin) => validations.flatMap((each) => refusalProbes(origin, each))),
      ...(best ? [copyUpTo(best.subject, best.difference.point, mutant.change)] : []),
    ];
  }

  private async addJourney(mutant: Mutant): Promise<void> {
    const begun = [...this.steady].filter((probe) =>
      this.additions.some(({ subjects }) => subjects.includes(probe)),
    );
    for (const probe of begun) if (await this.tryProbe(mutant, probe)) return;
    for (const plan of this.probesFor(mutant)) {
      if (await this.isKilledByTwin(mutant, plan)) return;
      const probe = await this.probeOf(plan);
      if (!begun.includes(probe) && (await this.tryProbe(mutant, probe))) return;
    }
  }

  /** An earlier `--fix` may have written this journey already, to where the selection does not reach. */
  private async isKilledByTwin(mutant: Mutant, { origin, steps }: Probe): Promise<boolean> {
    const moves = movesOf(steps);
    const twins = this.unselected.filter(
      (other) =>
        isSame(other.setup, origin.setup) && isSame(movesOf(other.steps).slice(0, moves.length), moves),
    );
    for (const twin of twins) {
      if (twin.fault || !(await this.passesCleanly(twin)) || mutant.pointIn(twin) === undefined) continue;
      const fails = async (): Promise<boolean> => {
        const { failure, isHarmed } = await this.lab.run(twin, { mutant });
        return failure !== undefined && isHarmed;
      };
      if (!((await fails()) && (await this.passesCleanly(twin)) && (await fails()))) continue;
      mutant.killer = twin;
      return true;
    }
    return false;
  }

  private async tryProbe(mutant: Mutant, probe: Subject): Promise<boolean> {
    if (probe.fault || mutant.pointIn(probe) === undefined || !mutant.isWorthARun(probe)) return false;
    if (!this.steady.has(probe) && !(await this.passesCleanly(probe))) return false;
    this.steady.add(probe);
    if (!mutant.passes.has(probe)) {
      const attempt = await this.lab.run(probe, { mutant, isTraced: true, isLenient: true });
      mutant.passes.set(probe, attempt.isHarmed ? probe.baseline.differencesOf(attempt.trace) : []);
    }
    return this.addCheck(mutant, [probe]);
  }

  /** It keeps no check of its origin's, but for those in a `_ref` that it takes whole. */
  private async probeOf({ origin, name, steps: all }: Probe): Promise<Subject> {
    const inRefs = this.files.refsAmong(all, origin).flatMap((item) => item.steps);
    const steps = all.filter((step) => inRefs.includes(step) || !('expect' in step || 'screenshot' in step));
    const { setup } = origin;
    const { tags } = origin.loaded.journey;
    const identity = JSON.stringify([setup, steps]);
    const known = this.probes.get(identity);
    if (known) return known;
    const taken = new Set([
      ...this.files.names,
      ...[...this.probes.values()].filter(({ fault }) => !fault).map((probe) => probe.name),
    ]);
    const journey = { name: freeName([name], taken), ...(tags && { tags }), ...setup, steps };
    const probe = new Subject(origin.file, { ...origin.loaded, journey }, origin);
    this.probes.set(identity, probe);
    await this.passesCleanly(probe);
    return probe;
  }

  private async passesCleanly(probe: Subject): Promise<boolean> {
    if (!hasPassed(await this.lab.run(probe, { isTraced: true }))) probe.fault = 'it fails';
    return !probe.fault;
  }
}

const identityOf = ({ identity }: Subject, check: unknown): string => JSON.stringify([identity, check]);
