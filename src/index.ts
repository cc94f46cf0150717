/** The library. All that is exported here keeps working in later releases. */

import { withAbort } from './base/abort.js';
import { assertValid } from './base/schema/validate.js';
import { checkInline, readInline } from './journey/inline.js';
import { inlineJourneySchema, type Journey } from './journey/schema.js';
import { Engine } from './project/engine.js';
import type { LiveCall } from './project/live-journey.js';
import { optionsSchema, type RunnerOptions } from './project/settings.js';
import type { Outline } from './protocol/outline.js';
import type { RunListener } from './runner/events.js';
import type { JourneyResult, StepResult } from './runner/result.js';
import type { Step } from './steps/index.js';

export { CannotRunError, InvalidInputError } from './base/errors.js';
export type { Failure, JourneyResult, Screenshot, StepResult, Warning } from './runner/result.js';
export type { Journey, Outline, RunnerOptions, Step };

export interface RunOptions {
  signal?: AbortSignal;
  onStep?(step: StepResult): void;
}

/** A journey whose tabs stay open. Its calls reject with `InvalidInputError` while it is busy, and once it has ended. */
export interface LiveJourney {
  /** Of the steps that it was opened with. */
  readonly result: JourneyResult;
  /** Takes more steps from where it is, whether or not the last ones passed. */
  run(steps: Step[], options?: RunOptions): Promise<JourneyResult>;
  /** What is on the acting person's page. */
  look(): Promise<Outline>;
  /** As `run`, and then it ends. A mock that was never hit fails it. */
  finish(steps?: Step[], options?: RunOptions): Promise<JourneyResult>;
  /** Ends it with no result. */
  close(): Promise<void>;
}

export interface Runner {
  /** A failed journey is a result. It rejects with `InvalidInputError`, `CannotRunError` or the signal's reason. */
  run(journey: Journey, options?: RunOptions): Promise<JourneyResult>;
  /** As `run`, but the tabs stay open for more steps, and each result has `changes`. */
  open(
    journey: Omit<Journey, 'steps'> & Partial<Pick<Journey, 'steps'>>,
    options?: RunOptions,
  ): Promise<LiveJourney>;
  /** Stops the browser, and the app if the runner started it. */
  close(): Promise<void>;
}

export interface ValidationProblem {
  message: string;
  path: (string | number)[];
}

/** Everything that is wrong with a journey; nothing when it is valid. It needs no browser. */
export function validateJourney(journey: unknown): ValidationProblem[] {
  return checkInline(inlineJourneySchema, journey).problems.map(({ message, path }) => ({ message, path }));
}

function asCall<T>({ signal, onStep }: RunOptions = {}, work: (call: LiveCall) => Promise<T>): Promise<T> {
  return withAbort(signal, (controller) => {
    // The run drops a listener's errors, but one from the caller's own code is to reach the caller.
    const listener: RunListener = (event) => {
      try {
        if (event.type === 'step-ended') onStep?.(event.result);
      } catch (error) {
        controller.abort(error);
      }
    };
    return work({ signal: controller.signal, listeners: [listener] });
  });
}

/** A runner keeps its browser warm until it is closed. */
export function createRunner(options: RunnerOptions = {}): Runner {
  assertValid(optionsSchema, options);
  const engine = new Engine(options);
  return {
    async run(journey, options) {
      const rows = readInline(inlineJourneySchema, journey);
      return asCall(options, (call) => engine.project().runRows(rows, call));
    },
    async open(journey, options) {
      const rows = readInline(inlineJourneySchema, { steps: [], ...journey });
      const { live, result } = await asCall(options, (call) =>
        engine.live.start(engine.project(), rows, call),
      );
      return {
        result,
        run: (steps, more) => asCall(more, (call) => live.resume({ steps }, call)),
        finish: (steps, more) => asCall(more, (call) => live.resume({ steps }, { ...call, keep: false })),
        async look() {
          let outline: Outline | undefined;
          await live.resume({ state: false }, {}, async (run) => {
            outline = await run.look();
          });
          return outline as Outline;
        },
        close: () => live.end('it was closed'),
      };
    },
    close: () => engine.close(),
  };
}

/** Runs one journey, with a browser of its own. */
export async function runJourney(journey: Journey, options: RunnerOptions = {}): Promise<JourneyResult> {
  const runner = createRunner(options);
  try {
    return await runner.run(journey);
  } finally {
    await runner.close();
  }
}
