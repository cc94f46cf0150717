/** The checks that might kill a survivor, the best first. */

import { isSame } from '../../authoring/loosen.js';
import { withoutPassingValues, withoutTallies } from '../../authoring/varying.js';
import { findProblems } from '../../base/schema/validate.js';
import type { Secrets } from '../../base/text/secrets.js';
import { mapTexts } from '../../base/values/map-texts.js';
import type { Change } from '../../changes/change.js';
import { entriesOf } from '../../changes/changes-between.js';
import { writtenId } from '../../lowdefy/mutations/reach.js';
import { stepSchema } from '../../steps/index.js';
import type { Difference } from '../facts/baseline.js';
import { WEIGHTS } from '../facts/fact.js';
import type { Mutant } from '../mutant.js';
import { indexOfPoint } from '../points.js';
import type { Subject } from '../subject.js';

export interface Candidate {
  subject: Subject;
  difference: Difference;
  check: Change;
  /** The lower, the better. */
  cost: number;
}

const SHORTEST_ENTRY = 3;
/** In the app's data, such a key would be read as ours once it is in a file. */
const OPERATOR = /"_(ref|var|case|env|unique|remembered)":/;

/** What the journey has typed, chosen or put in its address by that point. */
function enteredBy({ steps, loaded }: Subject, point: number): string[] {
  const query = Object.values(loaded.journey.urlQuery ?? {}).filter((value) => typeof value === 'string');
  return [...query, ...entriesOf(steps.slice(0, indexOfPoint(steps, point)))];
}

function costOf(mutant: Mutant, subject: Subject, difference: Difference, check: Change): number {
  const { point, fact, isExtra } = difference;
  const text = JSON.stringify(check);
  const entered = enteredBy(subject, point);
  const echoes = entered.some((entry) => entry.length >= SHORTEST_ENTRY && text.includes(entry));
  const isOwn = mutant.names[0] === writtenId(fact.about);
  const adjustments = [
    isOwn ? -30 : 0,
    // A check of what was entered shows that the app took it, and the more so where little is left at its default.
    echoes ? -10 - Math.min(entered.length, 20) / 5 : 0,
    isExtra ? (isOwn ? 4 : 15) : 0,
    point > subject.lastPoint ? 40 : 0,
    fact.value === null || text.includes(':null') ? 10 : 0,
    Math.abs(point - (mutant.pointIn(subject) ?? 0)) / 2,
    text.length / 40,
    subject.lastPoint / 100,
    // To try it, the app has to be started on another database.
    subject.hasData ? 15 : 0,
  ];
  return adjustments.reduce((sum, each) => sum + each, WEIGHTS[fact.kind]);
}

/** Without what will be another tomorrow. A secret may only stand where the journey itself gives it. */
function usable(check: Change, entered: string[], secrets: Secrets): Change[] {
  const lasting = withoutPassingValues(check, entered);
  if (!lasting || OPERATOR.test(JSON.stringify(lasting)) || findProblems(stepSchema, lasting).length > 0)
    return [];
  const rest = mapTexts(lasting, (text) => (entered.includes(text) ? '' : text));
  return JSON.stringify(secrets.hideIn(rest, true)) === JSON.stringify(rest) ? [lasting] : [];
}

export function candidatesFor(
  mutant: Mutant,
  subjects: Subject[],
  { secrets, isPartOfSuite }: { secrets: Secrets; isPartOfSuite: boolean },
): Candidate[] {
  // The journeys that were not run may add to the same data, so a count or a total is the last resort.
  const isRisky = ({ hasData }: Subject, check: Change): boolean =>
    isPartOfSuite && !hasData && ('count' in check.expect || !isSame(withoutTallies(check), check));
  const all = subjects.flatMap((subject) =>
    mutant.evidenceOf(subject).flatMap((difference) =>
      difference.checks
        .flatMap((check) => usable(check, enteredBy(subject, difference.point), secrets))
        // The second form of a check is only wanted when the first has failed.
        .map((check, form) => ({
          subject,
          difference,
          check,
          cost: costOf(mutant, subject, difference, check) + 5 * form + (isRisky(subject, check) ? 80 : 0),
        })),
    ),
  );
  return all.sort((one, other) => one.cost - other.cost);
}
