import type { Secrets } from '../base/text/secrets.js';
import type { Person } from '../browser/person.js';
import type { Review } from '../changes/change.js';
import type { App } from '../dev-server/app-server.js';
import type { Outline } from '../protocol/outline.js';
import { type RunEvent, RunEvents, type RunListener } from '../runner/events.js';
import type { JourneyResult, StepResult } from '../runner/result.js';
import type { NextSteps, Run } from '../runner/run.js';
import type { Step } from '../steps/index.js';
import {
  addUntypedPasswords,
  maskChanges,
  maskError,
  maskFailure,
  maskReading,
  maskResult,
  maskStep,
} from './masking.js';

/**
 * The run as every door gets it: results, events, readings and errors come out masked.
 * A password is only known as one once its step has found the input, which is after `step-started`.
 */
export class MaskedRun implements Run {
  private readonly events = new RunEvents();

  constructor(
    private readonly run: Run,
    readonly app: App,
    /** The run adds the passwords that it meets. */
    private readonly secrets: Secrets,
  ) {
    run.on((event) =>
      event.type === 'password-seen' ? secrets.add(event.text) : this.events.emit(this.maskEvent(event)),
    );
  }

  on(listener: RunListener): () => void {
    return this.events.on(listener);
  }

  async step(step: Step, following?: readonly Step[]): Promise<StepResult> {
    return maskStep(await this.maskingErrors(this.run.step(step, following)), this.secrets);
  }

  async look(): Promise<Outline> {
    return this.secrets.hideIn(await this.maskingErrors(this.run.look()));
  }

  async read<T>(reader: (person: Person) => Promise<T>): Promise<T> {
    return maskReading(await this.readUnmasked(reader), this.secrets);
  }

  /** For data that is stored to be loaded again, which a mask would spoil. It must not go into an answer. */
  readUnmasked<T>(reader: (person: Person) => Promise<T>): Promise<T> {
    return this.maskingErrors(this.run.read(reader));
  }

  async review(): Promise<Review> {
    const { changes, ...rest } = await this.maskingErrors(this.run.review());
    return { ...this.secrets.hideIn(rest), changes: maskChanges(changes, this.secrets) };
  }

  hasPassed(): Promise<boolean> {
    return this.maskingErrors(this.run.hasPassed());
  }

  finish(skipped?: readonly Step[]): Promise<JourneyResult> {
    return this.maskingResult(this.run.finish(skipped));
  }

  pause(skipped?: readonly Step[]): Promise<JourneyResult> {
    return this.maskingResult(this.run.pause(skipped));
  }

  resume(next: NextSteps): Promise<void> {
    return this.maskingErrors(this.run.resume(next));
  }

  /** What is read from it is not masked. */
  get data(): Run['data'] {
    return this.run.data;
  }

  get canGoOn(): boolean {
    return this.run.canGoOn;
  }

  close(): Promise<void> {
    return this.run.close();
  }

  private async maskingResult(call: Promise<JourneyResult>): Promise<JourneyResult> {
    const result = await this.maskingErrors(call);
    addUntypedPasswords(result.steps, this.secrets);
    return { ...maskResult(result, this.secrets), app: this.app };
  }

  private maskingErrors<T>(call: Promise<T>): Promise<T> {
    return call.catch((error) => {
      throw maskError(error, this.secrets);
    });
  }

  private maskEvent(event: RunEvent): RunEvent {
    const { secrets } = this;
    switch (event.type) {
      case 'step-started':
        return { ...event, step: secrets.hideIn(event.step) };
      case 'step-ended':
        addUntypedPasswords([event.result], secrets);
        return { ...event, result: maskStep(event.result, secrets) };
      case 'failure-explained':
        return { ...event, failure: maskFailure(event.failure, secrets) };
      case 'remark':
        return { ...event, remark: { ...event.remark, message: secrets.hide(event.remark.message) } };
      case 'closing':
        return { ...event, mails: secrets.hideIn(event.mails) };
      default:
        return event;
    }
  }
}
