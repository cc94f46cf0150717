/** Puts the proven checks into their files. */

import { isSame } from '../../authoring/loosen.js';
import { groupBy } from '../../base/values/group-by.js';
import type { Journey } from '../../journey/schema.js';
import type { Step } from '../../steps/index.js';
import { Subject } from '../subject.js';
import { type Addition, insertionsOf, killedBy, oncePerList, stepsWith } from './additions.js';
import { asSaved } from './as-saved.js';
import type { SuiteFiles } from './suite-files.js';

/** What one journey has gained, or would gain. */
export interface Fix {
  path: string;
  name: string;
  /** Each goes before the step that had this index. */
  checks: { index: number; step: Step }[];
  /** The descriptions of the mutants that the checks were made for. */
  kills: string[];
  /** Set when the journey is new: all of it. */
  journey?: Journey;
  /** Why it is not in the file. */
  unwritten?: string;
}

export interface Saved {
  fixes: Fix[];
  /** Journeys that now take more steps than any clean run has seen, each with the one that it replaces. */
  grown: Map<Subject, Subject>;
}

/** `suite` are all the journeys in play. Those in a file that is written are brought up to date. */
export function saveAdditions(
  additions: Addition[],
  suite: Subject[],
  files: SuiteFiles,
  refusal?: string,
): Saved {
  const saved: Saved = { fixes: [], grown: new Map() };
  const changed = new Set(additions.flatMap(({ subjects }) => subjects));
  for (const [path, subjects] of groupBy(changed, (subject) => files.pathOf(subject))) {
    const changes = new Map(subjects.map((subject) => [subject, insertionsOf(subject, additions)]));
    const fixes = oncePerList(changes).map(([subject, insertions]) => ({
      path,
      name: subject.name,
      checks: insertions.map(({ index, step }) => ({ index, step: asSaved(step, subject.file) })),
      kills: killedBy(insertions).map(({ change }) => change),
      journey: subject.origin && files.savedJourney(subject, insertions),
    }));
    const file =
      refusal ??
      files.write(
        path,
        changes,
        fixes.flatMap(({ journey }) => journey ?? []),
      );
    saved.fixes.push(...fixes.map((fix) => (typeof file === 'string' ? { ...fix, unwritten: file } : fix)));
    if (typeof file === 'string') continue;
    for (const subject of new Set([...suite.filter((each) => each.file.path === path), ...subjects])) {
      const insertions = changes.get(subject) ?? [];
      const journey = { ...subject.loaded.journey, steps: stepsWith(subject.steps, insertions) };
      const loaded = file.journeys.find((each) => isSame(each.journey, journey)) ?? subject.loaded;
      const hasGrown = subject.origin || insertions.some((each) => each.additions.length === 0);
      if (hasGrown) saved.grown.set(new Subject(file, loaded), subject);
      Object.assign(subject, { file, loaded });
      files.names.add(subject.name);
      for (const mutant of killedBy(insertions)) mutant.killer = subject;
    }
  }
  return saved;
}
