import type { Finding } from '../base/errors.js';
import { show } from '../base/text/wording.js';

/** What a probe returns when it has not found what it seeks. The explanation may be costly, so it is only worked out after the deadline. */
export class Miss {
  constructor(private readonly diagnose: () => string | Finding) {}

  explain(): Finding {
    const finding = this.diagnose();
    return typeof finding === 'string' ? { seen: finding } : finding;
  }

  /** A copy whose failure names `expected` in place of the step's own words. */
  expecting(expected: string): Miss {
    return new Miss(() => ({ expected, ...this.explain() }));
  }
}

/** The question is at fault, or cannot be answered. It is no proof that something is absent. */
export class Unanswerable extends Miss {}

/** The deadline came in the middle of a look. What the look before it saw says more. */
export class CutShort extends Unanswerable {}

/** A miss that has a value to set against the expected one. */
export function foundInstead(value: unknown, hints: () => string[] = () => []): Miss {
  return new Miss(() => ({ seen: show(value, 300), found: { value: value ?? null }, hints: hints() }));
}
