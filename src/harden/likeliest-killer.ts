/** Which journey should meet a mutant next. The order changes the time that a run takes, and never a verdict. */

import { writtenId } from '../lowdefy/mutations/reach.js';
import type { Step } from '../steps/index.js';
import { type Mutant, wordsOf } from './mutant.js';
import type { Subject } from './subject.js';

/** The blocks, calls and state paths that the runs so far have shown it to change. */
function changedBy(mutant: Mutant): string[] {
  const differences = [...mutant.passes.values()].flat();
  return differences.flatMap(({ fact: { about } }) => (about === undefined ? [] : writtenId(about)));
}

/** With no keys, since a block may be called `title` or `text` too. */
const valuesIn = (steps: Step[]): string => JSON.stringify(steps).replace(/"\w+":/g, '');

/** A guess from its first signs. A wrong one costs a run. */
export const isAlmostSureKiller = (mutant: Mutant, subject: Subject): boolean =>
  mutant.isReliedOnBy(subject) || (mutant.kind === 'drop-block' && mutant.isNamedIn(valuesIn(subject.steps)));

/** Of those that are as likely as each other, the quickest. */
export function likeliestKiller(
  mutant: Mutant,
  waiting: Subject[],
  killsOf: (subject: Subject) => Set<Mutant>,
): Subject | undefined {
  const changed = changedBy(mutant);
  const likelihoodOf = (subject: Subject): number => {
    const checks = valuesIn(subject.steps.filter((step) => 'expect' in step));
    const signs = [
      mutant.isReliedOnBy(subject),
      mutant.isNamedIn(mutant.kind === 'drop-block' ? valuesIn(subject.steps) : checks),
      wordsOf(checks).some((word) => changed.includes(word)),
      [...killsOf(subject)].some(({ family }) => family === mutant.family),
      // One that only ends up there has little left to fail on.
      (mutant.pointIn(subject) ?? 0) < subject.lastPoint ||
        mutant.isOnPage(subject.loaded.journey.pageId ?? ''),
    ];
    return signs.reduce((sum, holds) => 2 * sum + Number(holds), 0);
  };
  return waiting
    .map((subject) => ({ subject, likelihood: likelihoodOf(subject) }))
    .sort(
      (one, other) => other.likelihood - one.likelihood || one.subject.durationMs - other.subject.durationMs,
    )[0]?.subject;
}
