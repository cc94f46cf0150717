/** A hardening as JSON, and as text for a terminal. */

import { pathFrom } from '../../base/paths.js';
import { count } from '../../base/text/wording.js';
import { groupBy } from '../../base/values/group-by.js';
import { toLine } from '../../journey/to-yaml.js';
import { nearPath } from '../../report/list.js';
import { oneLine, type Paint } from '../../report/text.js';
import type { Fix } from '../fix/save.js';
import { type Place, tally } from '../mutant.js';
import { type Hardening, type MutantResult, REASONS, withStatus } from '../result.js';

/** Mutants that are not counted for one of these reasons are not listed one by one. */
const UNLISTED = [REASONS.unreached, REASONS.unseen, REASONS.untried];

export const sentenceOf = ({ description }: MutantResult): string =>
  `No journey notices when ${description}.`;

/** Rounded down, so that it never reads as a score that it misses. */
export const describeScore = ({ score }: Hardening): string =>
  (Math.floor(score * 100 + 1e-9) / 100).toFixed(2);

export function describeTotals(hardening: Hardening): string {
  const { killed, survived } = tally(hardening.mutants);
  return `${killed} killed and ${survived} survived, of ${count(killed + survived, 'mutant')} reached.`;
}

export function describeUncounted(hardening: Hardening): string[] {
  const known: string[] = Object.values(REASONS);
  const byReason = groupBy(withStatus(hardening, 'unreached'), ({ reason = '' }) =>
    known.includes(reason) ? reason : 'a run gave no verdict',
  );
  return [...byReason].map(
    ([reason, { length }]) => `${count(length, 'mutant')} not counted, since ${reason}.`,
  );
}

/** Its paths start from `directory`. */
export function toJson(
  { score, mutants, leftOut, fixes, incomplete }: Hardening,
  directory: string,
): { mutants: { status: string }[] } & Record<string, unknown> {
  const locate = ({ path, line }: Place): string => `${pathFrom(directory, path)}:${line}`;
  return {
    score,
    mutants: mutants.map(({ status, description, place, ...rest }) => ({
      status,
      description,
      location: locate(place),
      ...rest,
    })),
    leftOut: leftOut.map(({ name, place, reason }) => ({ name, location: locate(place), reason })),
    fixes: fixes?.map(({ path, name, checks, kills, journey, unwritten }) => ({
      file: pathFrom(directory, path),
      name,
      ...(journey ? { journey } : { checks }),
      kills,
      unwritten,
    })),
    incomplete,
  };
}

function describeFix({ path, name, checks, kills, journey, unwritten }: Fix, paint: Paint): string {
  const [label, what] = [
    unwritten ? paint('yellow', 'UNSAVED') : paint('green', journey ? 'NEW' : 'FIXED'),
    unwritten ? `, since ${unwritten}` : '',
  ];
  return [
    `${label}  ${oneLine(name)}  ${paint('dim', oneLine(nearPath(path) + what))}`,
    ...(journey?.steps ?? checks.map(({ step }) => step)).map((step) => `      + ${oneLine(toLine(step))}`),
    ...kills.map((description) => `      ${paint('dim', oneLine(`For when ${description}.`))}`),
  ].join('\n');
}

function adviceFor({ fixes, incomplete }: Hardening): string {
  if (!fixes) return 'To add the checks that would kill them, give --fix.';
  if (incomplete) return 'The search for checks may not have ended. Run --fix again.';
  return fixes.some(({ unwritten }) => unwritten)
    ? 'The checks that are marked UNSAVED are not in their files.'
    : 'No check was found for the survivors. Write theirs by hand.';
}

function describeVerdict(hardening: Hardening, paint: Paint): string {
  const { mutants, incomplete } = hardening;
  if (mutants.every(({ status }) => status === 'unreached'))
    return paint('yellow', 'No mutant was counted, so nothing was measured.');
  const colour = incomplete || withStatus(hardening, 'survived').length > 0 ? 'yellow' : 'green';
  return `${paint(colour, `Score ${describeScore(hardening)}`)}: ${describeTotals(hardening)}`;
}

export function describeHardening(hardening: Hardening, paint: Paint): string {
  const { fixes, leftOut, incomplete } = hardening;
  const survivors = withStatus(hardening, 'survived');
  const placed = (text: string, { path, line }: Place): string =>
    `${oneLine(text)}\n      ${paint('dim', oneLine(`${nearPath(path)}:${line}`))}`;
  return [
    (fixes ?? []).map((fix) => describeFix(fix, paint)),
    survivors.map((mutant) => placed(sentenceOf(mutant), mutant.place)),
    withStatus(hardening, 'unreached')
      .filter(({ reason = '' }) => !UNLISTED.includes(reason))
      .map(
        ({ description, reason, place }) =>
          `${paint('yellow', 'UNKNOWN')}  ${placed(`${description}: ${reason}`, place)}`,
      ),
    leftOut.map(
      ({ name, place, reason }) => `${paint('yellow', 'LEFT OUT')}  ${placed(`${name}: ${reason}`, place)}`,
    ),
    [
      ...describeUncounted(hardening),
      describeVerdict(hardening, paint),
      ...(survivors.length > 0 ? [adviceFor(hardening)] : []),
      ...(incomplete ? [paint('red', oneLine(incomplete))] : []),
    ],
  ]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}
