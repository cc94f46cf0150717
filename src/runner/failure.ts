import { StepFailure } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import type { Secrets } from '../base/text/secrets.js';
import { clip } from '../base/text/wording.js';
import { TabSilent } from '../browser/errors.js';
import { targetOf } from '../journey/mentions.js';
import { fitLeads, type Lead } from '../lowdefy/causes/lead.js';
import type { Target } from '../protocol/target.js';
import type { Step } from '../steps/index.js';
import type { Failure } from './result.js';

const LONGEST_DIAGNOSIS = 1500;
const LEAST_FOR_LEADS = 600;
const ENDED_EARLY =
  '\nIt ended early, since nothing could change any more: no request, timer, animation, socket, worker or frame was left.';

/** Throws on any error that is no verdict about the app. */
export function toStepFailure(error: unknown): StepFailure {
  if (error instanceof TabSilent) return new StepFailure('the page to answer', error.message);
  if (error instanceof StepFailure) return error;
  throw error;
}

/** What a step is about on the page. A state path is the id of its input block, when it has one. */
export function subjectOf(step: Step): Target | undefined {
  return 'expect' in step && 'state' in step.expect ? { blockId: step.expect.state.path } : targetOf(step);
}

export const blockOfStep = (step: Step): string | undefined => subjectOf(step)?.blockId;

/** The start of a value that is too large for a result, as text. Undefined when it fits. */
function excerptOf(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value : JSON.stringify(value ?? null);
  return text.length > LIMITS.valueCharacters ? clip(text, LIMITS.valueCharacters) : undefined;
}

/** `clues` are what else was noticed. Each is told once. Leads get the room that is left. Secrets are masked before anything is cut. */
export function describeFailure(
  failure: StepFailure,
  clues: string[],
  secrets?: Secrets,
  findLeads: (said: string) => Lead[] = () => [],
): Pick<Failure, 'expected' | 'actual' | 'message'> & Pick<StepFailure, 'valueSides'> {
  const fresh = clues.filter(
    (line, at) => !failure.message.includes(line) && clues.findIndex((other) => other.includes(line)) === at,
  );
  const sides = [failure.expected, failure.actual].map((side) => secrets?.hideIn(side, true) ?? side);
  const [expected, actual] = sides.map(excerptOf);
  const hide = (text: string): string => secrets?.hide(text) ?? text;
  const said = [failure.message, ...failure.hints, ...fresh].join('\n');
  const leads = findLeads(said);
  const ending = failure.endedEarly ? ENDED_EARLY : '';
  const room = LONGEST_DIAGNOSIS - ending.length;
  const message = clip(hide(said), room - (leads.length > 0 ? LEAST_FOR_LEADS : 0));
  return {
    expected: expected ?? sides[0] ?? null,
    actual: actual ?? sides[1] ?? null,
    message: [message, ...fitLeads(leads, room - message.length).map(hide)].join('\n') + ending,
    valueSides: {
      expected: failure.valueSides.expected && !expected,
      actual: failure.valueSides.actual && !actual,
    },
  };
}
