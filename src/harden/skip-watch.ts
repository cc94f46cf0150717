import type { RunListener } from '../runner/events.js';

/**
 * What came of running a page's long timers early, when a step waited for nothing else.
 * `in-vain`: that step still failed, and the page asked the server nothing, so it would have failed in real time too.
 * `mattered`: the run may have gone another way than in real time.
 */
export type Skipping = 'none' | 'in-vain' | 'mattered';

export class SkipWatch {
  private step = -1;
  private firstSkipAt?: number;
  private hasAskedSince = false;

  readonly listener: RunListener = (event) => {
    if (event.type === 'step-started') this.step = event.index;
    if (event.type === 'time-skipped') this.firstSkipAt ??= this.step;
    if (event.type === 'person-added')
      event.person.watchNetwork({
        onRequest: () => {
          this.hasAskedSince ||= this.firstSkipAt !== undefined;
        },
      });
  };

  /** `failedAt` is the step that the run failed at. */
  skippingOf(failedAt: number | undefined): Skipping {
    if (this.firstSkipAt === undefined) return 'none';
    return failedAt === this.firstSkipAt && !this.hasAskedSince ? 'in-vain' : 'mattered';
  }
}
