/** New journeys, made from the start of one that is there, for what no check in that one could kill. */

import { clip, quote } from '../../base/text/wording.js';
import { writtenId } from '../../lowdefy/mutations/reach.js';
import type { ConfigMutation } from '../../protocol/mutation.js';
import type { Step } from '../../steps/index.js';
import { indexOfPoint, movesOf } from '../points.js';
import type { Subject } from '../subject.js';

export interface Probe {
  origin: Subject;
  name: string;
  steps: Step[];
}

const ENTERING = ['fill', 'select', 'clear', 'upload', 'type'];
const LONGEST_VALUE = 500;

function numbersIn(value: unknown): number[] {
  if (typeof value === 'number') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(numbersIn) : [];
}

/** Guesses. A run shows which of them the rule refuses. */
function wrongValuesFor({ block, validation }: ConfigMutation): (string | number)[] {
  const limits = numbersIn(validation?.rule);
  const [lowest, highest] = limits.length > 0 ? [Math.min(...limits), Math.max(...limits)] : [0, 0];
  const type = block?.type ?? '';
  if (/Number|Slider/.test(type))
    return [
      highest + 1,
      lowest - 1,
      ...limits
        .toSorted((a, b) => a - b)
        .slice(1, -1)
        .map((limit) => limit - 1),
    ];
  if (type === 'DateSelector') return ['2001-01-01', '2099-01-01'];
  if (!/Text|Password|Phone|AutoComplete/.test(type)) return [];
  return ['zq', 'Not valid, #1!', 'z'.repeat(Math.min(highest || LONGEST_VALUE, LONGEST_VALUE) + 1)];
}

/** Each sends the form in a state that the validation may refuse. The shortest comes first. */
export function refusalProbes(origin: Subject, mutation: ConfigMutation): Probe[] {
  const { kind, ref, validation: { actions = [], blockIds = [] } = {} } = mutation;
  const { reach, steps } = origin;
  const [sending] = actions
    .map((action) => ({ action, point: reach.stepRunning(action) ?? 0 }))
    .filter(({ point }) => point > 0)
    .sort((one, other) => one.point - other.point);
  if (!sending) return [];
  const { action, point } = sending;
  const before = steps.slice(0, indexOfPoint(steps, point - 1));
  const [moves, trigger] = [movesOf(before), movesOf(steps)[point - 1] as Step];
  const touching = (ids: string[]): Step[] =>
    reach.touches
      .filter(({ pageId, blockId }) => pageId === ref.pageId && ids.includes(writtenId(blockId)))
      .flatMap(({ step }) => moves[step - 1] ?? []);
  const ruled = touching(blockIds);
  const isEntry = (step: Step): boolean => ruled.includes(step) || ENTERING.some((key) => key in step);
  const filling = moves.slice(moves.findLastIndex((step) => !isEntry(step)) + 1);
  const ownId = (kind === 'skip-validate' ? blockIds[0] : ref.blockId) ?? '';
  const blockId = ownId.replaceAll('$', '0');
  const probe = (when: string, dropped: Step[], ...added: Step[]): Probe => ({
    origin,
    name: `${ref.pageId}: ${action.blockId} refuses ${when}`,
    steps: [...before.filter((step) => !dropped.includes(step)), ...added, trigger],
  });
  const wrong = (kind === 'skip-rule' ? wrongValuesFor(mutation) : []).map((value) =>
    probe(`${typeof value === 'number' ? value : quote(value, 20)} in ${blockId}`, touching([ownId]), {
      fill: { blockId, value },
    }),
  );
  return [
    probe('an empty form', [...filling, ...ruled]),
    ...wrong,
    probe(`an empty ${blockId}`, touching([ownId])),
    probe(`an empty ${blockId}`, touching([ownId]), { clear: blockId }),
  ];
}

/** For a point at which the journey itself cannot be changed. */
export function copyUpTo(origin: Subject, point: number, change: string): Probe {
  const { name, steps } = origin;
  return {
    origin,
    name: `${clip(name, 80)}: notices when ${change.replaceAll('`', '')}`,
    steps: steps.slice(0, indexOfPoint(steps, point)),
  };
}
