import { containsText } from '../base/text/matching.js';
import { withPlace } from '../lowdefy/causes/places.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { Remark } from '../protocol/messages.js';
import type { ActionLog } from '../steps/step.js';
import type { Warning } from './warning.js';

/** `isTold`: it was in an earlier result. */
type Observation = Remark & { index: number; person?: string; isTold?: boolean };

const FAIL_WHEN_STRICT: Remark['kind'][] = ['app-error', 'ambiguous-target', 'stale-request'];
const WARNINGS = [...FAIL_WHEN_STRICT, 'unsettled', 'doubtful', 'dialog', 'user-unverified'];
const isWarning = (kind: string): kind is Warning['kind'] => WARNINGS.includes(kind);
const MOST_OF_A_KIND_PER_STEP = 5;
const MOST_KEPT = 200;

/** What was noticed along one journey, by step. */
export class Observations implements ActionLog {
  /** The step that is running. */
  index = -1;
  lastAction = -1;
  private actor = 'main';
  private expectedErrors: string[] = [];
  private readonly kept: Observation[] = [];
  private readonly leftOut = new Map<Observation, number>();

  constructor(
    private readonly appIndex: () => AppIndex | undefined,
    private readonly onRemark: (remark: Remark) => void,
  ) {}

  /** The running step was an action, and has happened. */
  markAction(person: string): void {
    this.actor = person;
    this.lastAction = this.index;
  }

  expectError(text: string): void {
    this.expectedErrors.push(text);
  }

  forgetExpectedErrors(): void {
    this.expectedErrors = [];
  }

  errorsOfLastAction(): string[] {
    const isError = ({ index, kind, person, isLate }: Observation): boolean =>
      !isLate &&
      index >= this.lastAction &&
      person === this.actor &&
      (kind === 'app-error' || kind === 'expected-error');
    return this.kept.filter(isError).map(({ message }) => message);
  }

  unexpectedErrors(): string[] {
    return this.kept
      .filter(
        ({ index, kind, person }) =>
          kind === 'app-error' && index >= this.lastAction && person === this.actor,
      )
      .map(({ message }) => message);
  }

  /** The uncaught error with this text comes from an earlier action, so no step can have expected it. */
  markLate(text: string, person: string): void {
    const uncaught = this.kept.findLast(
      (each) =>
        each.person === person &&
        ['app-error', 'expected-error'].includes(each.kind) &&
        each.message.includes(text.slice(0, 200)),
    );
    if (uncaught) Object.assign(uncaught, { kind: 'app-error', isLate: true });
  }

  /** For a person whose first page is opened anew. */
  forgetOpening(person: string): void {
    this.kept.splice(0, Infinity, ...this.kept.filter((each) => each.person !== person));
  }

  doubt(message: string): void {
    this.add({ kind: 'doubtful', message }, this.actor);
  }

  add({ about, ...told }: Remark, person: string): void {
    if (about) told.message = withPlace(told.message, this.appIndex(), about);
    const isExpected =
      told.kind === 'app-error' &&
      !told.isLate &&
      this.expectedErrors.some((text) => containsText(told.message, text));
    const notice: Remark = isExpected ? { ...told, kind: 'expected-error' } : told;
    const alike = this.kept.filter(
      ({ index, kind, isTold }) => !isTold && index === this.index && kind === notice.kind,
    );
    const last = alike.at(-1);
    if (alike.some(({ message }) => message === notice.message)) return;
    this.onRemark({ ...notice, about });
    if (last && (alike.length >= MOST_OF_A_KIND_PER_STEP || this.kept.length >= MOST_KEPT)) {
      this.leftOut.set(last, (this.leftOut.get(last) ?? 0) + 1);
    } else this.kept.push({ index: this.index, person, ...notice });
  }

  /** What fails the running step under `strict`. */
  strictViolation(): Observation | undefined {
    return this.kept.find(
      ({ index, kind, isTold }) => !isTold && index === this.index && FAIL_WHEN_STRICT.includes(kind),
    );
  }

  /** What may explain a failure. */
  sinceLastAction(): string[] {
    const explains = ({ index, kind }: Observation): boolean =>
      kind !== 'user-unverified' && index >= this.lastAction;
    return [...new Set(this.kept.filter(explains).map(({ message }) => message))];
  }

  takeWarnings(): Warning[] {
    return this.kept
      .filter(({ isTold }) => !isTold)
      .flatMap((observation) => {
        observation.isTold = true;
        const { index, kind, message } = observation;
        const more = this.leftOut.get(observation);
        return isWarning(kind)
          ? { index, kind, message: more ? `${message} (${more} more of this kind left out.)` : message }
          : [];
      });
  }
}
