/** The checks that are to go into a journey, and its steps with them. */

import { isSame } from '../../authoring/loosen.js';
import { groupBy } from '../../base/values/group-by.js';
import { isRecord } from '../../base/values/plain.js';
import type { Change } from '../../changes/change.js';
import type { Step } from '../../steps/index.js';
import type { Mutant } from '../mutant.js';
import { indexOfPoint } from '../points.js';
import type { Subject } from '../subject.js';

export interface Addition {
  /** All the rows of a table of cases, since they share their steps. */
  subjects: Subject[];
  point: number;
  check: Change;
  kills: Set<Mutant>;
}

/** A step that is to go before the journey's own step of this index. */
export interface Insertion {
  index: number;
  step: Step;
  /** Those that it stands for. A reload that leads to a check has none. */
  additions: Addition[];
}

/** Undefined when both give a value for one key. */
function joined(one: unknown, other: unknown): unknown {
  if (!isRecord(one) || !isRecord(other)) return isSame(one, other) ? one : undefined;
  const entries = Object.entries({ ...one, ...other }).map(([key, value]) => [
    key,
    key in one && key in other ? joined(one[key], other[key]) : value,
  ]);
  return entries.some(([, value]) => value === undefined) ? undefined : Object.fromEntries(entries);
}

/** Of a check of a payload that counts nothing: the keys by which it names its call. */
function namingOf(step: Step): string | undefined {
  const calls = 'expect' in step && 'calls' in step.expect ? step.expect.calls : {};
  return 'payload' in calls && !('count' in calls) ? Object.keys(calls).join() : undefined;
}

/** The keys of one call's payload make one check. */
function stepsAtPoint(additions: Addition[], index: number): Insertion[] {
  const insertions: Insertion[] = [];
  for (const addition of additions) {
    const { check } = addition;
    const isOfSameCall = ({ step }: Insertion): boolean =>
      namingOf(check) !== undefined &&
      namingOf(step) === namingOf(check) &&
      joined(step, check) !== undefined;
    const same = insertions.find(isOfSameCall);
    if (!same) insertions.push({ index, step: check, additions: [addition] });
    else Object.assign(same, { step: joined(same.step, check), additions: [...same.additions, addition] });
  }
  return insertions;
}

/** In the order in which they will stand. */
export function insertionsOf(subject: Subject, all: Addition[]): Insertion[] {
  const { steps, lastPoint, epilogue } = subject;
  const own = all.filter(({ subjects }) => subjects.includes(subject));
  const byPoint = groupBy(own, ({ point }) => point);
  return Array.from({ length: Math.max(-1, ...byPoint.keys()) + 1 }, (_, point): Insertion[] => {
    const index = indexOfPoint(steps, point);
    const move = epilogue[point - lastPoint - 1];
    return [
      ...(move ? [{ index, step: move, additions: [] }] : []),
      ...stepsAtPoint(byPoint.get(point) ?? [], index),
    ];
  }).flat();
}

export const stepsWith = (steps: Step[], insertions: Insertion[]): Step[] =>
  insertions.reduceRight((all, { index, step }) => all.toSpliced(index, 0, step), steps);

export const killedBy = (insertions: Insertion[]): Mutant[] => [
  ...new Set(insertions.flatMap(({ additions }) => additions).flatMap(({ kills }) => [...kills])),
];

/** The rows of a table of cases have one list of steps, which gains each check once. */
export function oncePerList(changes: Map<Subject, Insertion[]>): [Subject, Insertion[]][] {
  const lists = groupBy(changes, ([subject]) =>
    subject.origin ? subject : JSON.stringify(subject.loaded.at),
  );
  return [...lists.values()].flatMap((rows) => rows.slice(0, 1));
}
