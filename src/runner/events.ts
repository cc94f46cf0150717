import type { ValueSides } from '../base/errors.js';
import type { Person } from '../browser/person.js';
import type { Mail } from '../mail/mail.js';
import type { Remark } from '../protocol/messages.js';
import type { Target } from '../protocol/target.js';
import type { Step } from '../steps/index.js';
import type { Failure, StepResult } from './result.js';

export type RunEvent =
  /** Somebody has a browser, and has opened nothing yet. */
  | { type: 'person-added'; person: Person }
  /** Somebody starts with a session whose sign-in showed and called these addresses. */
  | { type: 'session-used'; visited: string[] }
  | { type: 'first-page-opened'; person: Person }
  | { type: 'step-started'; index: number; step: Step; person: Person }
  /** `failedTarget` is what a failed step was about on the page. `mails` are all that have arrived. */
  | { type: 'step-ended'; result: StepResult; person: Person; failedTarget?: Target; mails: readonly Mail[] }
  /** A failure with all its clues, which are known by the next step or by the end. */
  | { type: 'failure-explained'; failure: Failure; valueSides: ValueSides }
  /** Something was noticed that may become a warning. */
  | { type: 'remark'; remark: Remark }
  /** Text that is meant for a password input, or is in one. */
  | { type: 'password-seen'; text: string }
  /** Input landed in this block. Only sent with the `coverage` setting. */
  | { type: 'block-reached'; pageId: string; blockId: string }
  /** A page is about to jump to its next long timer. Only sent in a trial that `skipsTimers`. */
  | { type: 'time-skipped' }
  /** The run is over, however it ended. Its people have not left yet. */
  | { type: 'closing'; mails: Mail[] };

/**
 * The run waits for a listener, except on `remark`, `password-seen`, `block-reached` and `time-skipped`, so a listener
 * must not wait for the run. It has no say in the verdict: its errors are dropped.
 */
export type RunListener = (event: RunEvent) => unknown;

export class RunEvents {
  private readonly listeners = new Set<RunListener>();

  on(listener: RunListener): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** One listener after another, in the order in which they were added. The first is called at once. */
  async emit(event: RunEvent): Promise<void> {
    for (const listener of this.listeners) {
      try {
        await listener(event);
      } catch {
        // A report that cannot be made says nothing about the app.
      }
    }
  }
}
