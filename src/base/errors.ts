import { sentence } from './text/wording.js';

/** The input is malformed. The message names the cause and the place. */
export class InvalidInputError extends Error {
  override readonly name = 'InvalidInputError';
}

/** There is no verdict, because something that the journey needs is missing. The message says what to do. */
export class CannotRunError extends Error {
  override readonly name = 'CannotRunError';
}

/** No journey can run: there is no browser, or no app. */
export class NothingCanRunError extends CannotRunError {}

/** What a live journey ran on is no longer there. The message is a clause that says why. */
export class OutdatedError extends CannotRunError {}

/** What a step needs: in words, and as a value where it has one. */
export interface Need {
  words: string;
  value?: unknown;
}

/** What a step saw in place of what it needed. */
export interface Finding {
  /** Replaces the step's own words for what was needed. */
  expected?: string;
  /** What was seen, in words; or, with `found`, how the value reads in a sentence. */
  seen: string;
  found?: { value: unknown };
  hints?: string[];
  /** It was given before the timeout, since nothing could change any more. */
  endedEarly?: boolean;
}

/** Whether each side of a failure is a value, or words that describe one. Both may be strings. */
export interface ValueSides {
  expected: boolean;
  actual: boolean;
}

/** A step did not get what it needed. This is a verdict, unlike the errors above. */
export class StepFailure extends Error {
  readonly expected: unknown;
  readonly actual: unknown;
  readonly hints: string[];
  readonly endedEarly: boolean;
  readonly valueSides: ValueSides;

  constructor(
    need: Need | string,
    finding: Finding | string,
    /** The paths of a visual check's pictures. */
    readonly images?: Record<string, string>,
  ) {
    const { words, ...rest } = typeof need === 'string' ? { words: need } : need;
    const {
      expected,
      seen,
      found,
      hints = [],
      endedEarly = false,
    }: Finding = typeof finding === 'string' ? { seen: finding } : finding;
    super(
      found ? `Expected ${words} but found ${seen}.` : sentence(`Expected ${expected ?? words}: ${seen}`),
    );
    this.expected = 'value' in rest ? rest.value : (expected ?? words);
    this.actual = found ? found.value : seen;
    this.hints = hints;
    this.endedEarly = endedEarly;
    this.valueSides = { expected: 'value' in rest, actual: found !== undefined };
  }
}
