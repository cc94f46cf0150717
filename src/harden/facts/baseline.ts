/** What all of a journey's clean runs agree on, and how a mutant's run differs from that. */

import { commonWords, isSame } from '../../authoring/loosen.js';
import type { Change } from '../../changes/change.js';
import type { Fact, Trace } from './fact.js';
import { textFact } from './page-facts.js';

export interface Difference {
  point: number;
  fact: Fact;
  /** The mutant's run has the fact, and no clean run has. Otherwise it lacks one that they all have. */
  isExtra: boolean;
  /** Of a text that it lacks: it has none of that shape either. */
  isGone?: boolean;
  /** Those that should tell the two apart, the smallest first. */
  checks: Change[];
}

type Facts = Map<string, Fact>;

const MOST_NEWCOMERS = 20;

const byKey = (facts: Fact[]): Facts => new Map(facts.map((fact) => [fact.key, fact]));
const likenessOf = ({ key, novelty }: Fact): string => novelty?.likeness ?? key;

function holds({ key, value, shown }: Fact, facts: Facts): boolean {
  if (facts.has(key)) return isSame(facts.get(key)?.value, value);
  const holdsPart = ({ shown: other }: Fact): boolean =>
    other !== undefined && other.blockId === shown?.blockId && other.text.includes(shown?.text ?? '');
  return shown?.isPart === true && [...facts.values()].some(holdsPart);
}

/** Of a text with an id or a number that is another in this run: the words that stay. */
function narrowed(fact: Fact, facts: Fact[], newcomers: Fact[]): Fact[] {
  const { shown } = fact;
  if (!shown) return [];
  const wordsShared = (other: Fact): string => commonWords(shown.text, other.shown?.text ?? '') ?? '';
  const twin =
    facts.find((other) => other.shown && likenessOf(other) === likenessOf(fact)) ??
    newcomers.find(
      (other) => other.shown?.blockId === shown.blockId && 2 * wordsShared(other).length > shown.text.length,
    );
  const text = twin && wordsShared(twin);
  if (!text) return [];
  const kind = fact.kind === 'notice' ? fact.kind : undefined;
  const part = textFact({ text, blockId: fact.shown?.blockId, isCut: true, kind });
  return [{ ...part, kind: fact.kind, novelty: fact.novelty }];
}

class PointBaseline {
  steady: Facts;
  /** The group of each likeness that any run has had. */
  private readonly seen: Map<string, string>;
  private readonly restlessGroups = new Set<string>();
  private hasOtherCounts = false;

  constructor(facts: Fact[]) {
    this.steady = byKey(facts);
    this.seen = PointBaseline.groupsOf(facts);
  }

  private static groupsOf(facts: Fact[]): Map<string, string> {
    return new Map(facts.flatMap((fact) => (fact.novelty ? [[likenessOf(fact), fact.novelty.group]] : [])));
  }

  get isRestless(): boolean {
    return this.restlessGroups.size > 0 || this.hasOtherCounts;
  }

  add(facts: Fact[]): void {
    const [now, groups] = [byKey(facts), PointBaseline.groupsOf(facts)];
    const newcomers = facts
      .filter((fact) => fact.shown && !this.seen.has(likenessOf(fact)))
      .slice(0, MOST_NEWCOMERS);
    const kept = [...this.steady.values()].flatMap((fact) => {
      if (holds(fact, now)) return fact;
      this.hasOtherCounts ||= ['copies', 'rows'].includes(fact.kind) && now.has(fact.key);
      return narrowed(fact, facts, newcomers);
    });
    this.steady = byKey(kept);
    for (const [likeness, group] of [...this.seen, ...groups]) {
      if (!this.seen.has(likeness) || !groups.has(likeness)) this.restlessGroups.add(group);
      this.seen.set(likeness, group);
    }
  }

  isNews(fact: Fact): boolean {
    const { novelty } = fact;
    return (
      novelty !== undefined && !this.seen.has(likenessOf(fact)) && !this.restlessGroups.has(novelty.group)
    );
  }
}

export class Baseline {
  firstPointWithNotice = Infinity;
  private readonly points: (PointBaseline | undefined)[] = [];
  private isEmpty = true;

  /** A point that some run could not read is never compared. One that a shorter run lacks stays as it is. */
  add(trace: Trace): void {
    for (const [point, facts] of trace.entries()) {
      if (!facts) this.points[point] = undefined;
      else if (this.isEmpty) this.points[point] = new PointBaseline(facts);
      else this.points[point]?.add(facts);
      if (facts?.some(({ kind }) => kind === 'notice'))
        this.firstPointWithNotice = Math.min(this.firstPointWithNotice, point);
    }
    this.isEmpty = false;
  }

  /** Whether the clean runs themselves differ in what they show, from this point on. */
  isRestlessFrom(point: number): boolean {
    return this.points.slice(point).some((each) => each?.isRestless);
  }

  differencesOf(trace: Trace): Difference[] {
    return trace.flatMap((facts, point) => this.differencesAt(point, facts));
  }

  differencesAt(point: number, facts: Fact[] | undefined): Difference[] {
    const clean = this.points[point];
    if (!facts || !clean) return [];
    const now = byKey(facts);
    const missing = [...clean.steady.values()].filter((fact) => !holds(fact, now));
    const extra = facts.filter((fact) => clean.isNews(fact));
    if (missing.length + extra.length === 0) return [];
    const pinsOf = (all: Iterable<Fact>): Set<string> =>
      new Set([...all].flatMap(({ pins }) => pins.map((pin) => JSON.stringify(pin))));
    const stillHolding = pinsOf(facts);
    const telling = (pins: Change[]): Change[] =>
      pins.filter((pin) => !stillHolding.has(JSON.stringify(pin)));
    const likenesses = new Set(facts.map(likenessOf));
    const isGone = (fact: Fact): boolean => fact.shown !== undefined && !likenesses.has(likenessOf(fact));
    return [
      ...missing.map((fact) => ({
        point,
        fact,
        isExtra: false,
        isGone: isGone(fact),
        checks: telling(fact.pins),
      })),
      ...extra.map((fact) => ({ point, fact, isExtra: true, checks: fact.novelty?.bans ?? [] })),
    ];
  }

  /** What is left of a difference after later clean runs. A text that is gone stays gone when the time in it has moved on. */
  remainderOf(difference: Difference): Difference | undefined {
    if (this.backs(difference)) return difference;
    const steady = difference.isGone ? this.points[difference.point]?.steady.values() : undefined;
    const fact = [...(steady ?? [])].find((each) => likenessOf(each) === likenessOf(difference.fact));
    return fact && { ...difference, fact, checks: fact.pins };
  }

  /** Whether a mutant's run would differ from this baseline in that way too. Later clean runs can end that. */
  backs({ point, fact, isExtra }: Difference): boolean {
    const clean = this.points[point];
    return clean !== undefined && (isExtra ? clean.isNews(fact) : holds(fact, clean.steady));
  }
}
