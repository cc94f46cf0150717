/** Chooses the few candidates that add most to what the suite already does. */

import { readPath } from '../base/values/path.js';
import type { Journey } from '../journey/schema.js';
import { type Target, toTarget } from '../protocol/target.js';
import type { Step } from '../steps/index.js';
import type { Taken } from './agenda.js';
import type { Candidate } from './notebook.js';

const MOST_FOR_A_PAGE = 8;
const ENTRIES = ['fill', 'select', 'type'];

const verbOf = (step: Step): string => Object.keys(step)[0] as string;
const targetOf = (step: Step): Target & { value?: string } =>
  toTarget(Object.values(step)[0] as string | Target);
const inAnyRow = (blockId?: string): string | undefined => blockId?.replace(/\.\d+(?=\.|$)/g, '.$');

/** Read from its steps, without running it. */
function mentionsPage({ pageId, steps }: Journey, id: string): boolean {
  const named = steps.flatMap((step) =>
    ['goto', 'goto.pageId', 'expect.url.contains'].map((path) => readPath(step, path)),
  );
  return [pageId, ...named].some(
    (each) => typeof each === 'string' && each.replace(/^\/(?=.)|\?.*/g, '') === id,
  );
}

function isSameControl({ step, label }: Taken, other: Step): boolean {
  const [own, theirs] = [targetOf(step), targetOf(other)];
  const part = ({ text, column, control }: Target): string | undefined => text ?? column ?? control;
  if (
    own.blockId !== undefined &&
    inAnyRow(own.blockId) === inAnyRow(theirs.blockId) &&
    part(own) === part(theirs)
  )
    return true;
  return [own.text, own.label, label].some(
    (name) => name !== undefined && [theirs.text, theirs.label].includes(name),
  );
}

function isInJourney(taken: Taken, journey: Journey): boolean {
  const { step, pageId = '', worth } = taken;
  const fits = (other: Step, index: number): boolean => {
    if (verbOf(other) !== verbOf(step) || !isSameControl(taken, other)) return false;
    const isFilled = journey.steps.slice(0, index).some((earlier) => ENTRIES.includes(verbOf(earlier)));
    if (worth?.variant.endsWith(' form')) return isFilled === (worth.variant === 'filled form');
    return !('select' in step) || step.select.value === targetOf(other).value;
  };
  return mentionsPage(journey, pageId) && journey.steps.some(fits);
}

/** What a step proves, or the opening of a page. */
interface Fact {
  id: string;
  points: number;
  /** How many of the candidate's steps it needs. */
  length: number;
}

function factsOf({ start, setup, opening, steps }: Candidate, suite: Journey[]): Fact[] {
  const pageId = setup.pageId ?? '';
  const isKnown = (journey: Journey): boolean =>
    start.isOutsider
      ? journey.pageId === pageId && JSON.stringify(journey.user) === JSON.stringify(setup.user)
      : mentionsPage(journey, pageId);
  const opens =
    opening.length > 0 && !suite.some(isKnown)
      ? [{ id: `${pageId} ${start.isOutsider}`, points: 1, length: 0 }]
      : [];
  const does = steps.flatMap((taken, index) => {
    const { step, pins, label, worth } = taken;
    if (!worth || pins.length === 0 || suite.some((journey) => isInJourney(taken, journey))) return [];
    const { blockId, column } = targetOf(step);
    const id = [taken.pageId, verbOf(step), inAnyRow(blockId), column ?? label, worth.variant].join(' ');
    return { id, points: worth.points, length: index + 1 };
  });
  return [...opens, ...does];
}

/** Hands out the candidate that adds most, until none adds much. */
export class Cover {
  private readonly facts: Map<Candidate, Fact[]>;
  private readonly covered = new Set<string>();
  private readonly counts = new Map<string | undefined, number>();

  constructor(candidates: Candidate[], suite: Journey[]) {
    this.facts = new Map(candidates.map((candidate) => [candidate, factsOf(candidate, suite)]));
  }

  /** The steps at its end that add nothing are left out. `length` is how many of its steps held when it ran again. */
  takeNext():
    | { candidate: Candidate; isWorthKeeping(length: number): boolean; keep(length: number): void }
    | undefined {
    const newFacts = (facts: Fact[]): Fact[] =>
      [...new Map(facts.toReversed().map((fact) => [fact.id, fact])).values()].filter(
        ({ id }) => !this.covered.has(id),
      );
    const gainOf = (facts: Fact[]): number => newFacts(facts).reduce((sum, { points }) => sum + points, 0);
    const [best] = [...this.facts]
      .filter(([{ setup }]) => (this.counts.get(setup.pageId) ?? 0) < MOST_FOR_A_PAGE)
      .map(([candidate, facts]) => ({ candidate, facts, gain: gainOf(facts) }))
      .sort((one, other) => other.gain - one.gain);
    if (!best || best.gain < 1) return undefined;
    const { candidate, facts } = best;
    this.facts.delete(candidate);
    const needed = Math.max(
      ...newFacts(facts)
        .filter(({ points }) => points > 0)
        .map(({ length }) => length),
    );
    const held = (length: number): Fact[] => facts.filter((fact) => fact.length <= length);
    return {
      candidate: { ...candidate, steps: candidate.steps.slice(0, needed) },
      isWorthKeeping: (length) => gainOf(held(length)) >= 1,
      keep: (length) => {
        for (const { id } of held(length)) this.covered.add(id);
        this.counts.set(candidate.setup.pageId, (this.counts.get(candidate.setup.pageId) ?? 0) + 1);
      },
    };
  }
}
