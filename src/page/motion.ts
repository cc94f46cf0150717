/** Animations that a script drives, as jQuery's are. They follow the clock, so they cannot be finished early. */

import { BACKGROUND, currentCause, latestAction } from './causes.js';
import { observePage } from './dom.js';

const LONGEST_MS = 1000;
/** No animation leaves more than this between two of its steps. */
export const LONGEST_STEP_MS = 35;

/** These were still moving when their time was up, and are not waited for again. */
const endless = new WeakSet<Node>();

/** Watches, for one settling, for styles that a loop keeps changing. */
export class MotionWatch {
  private readonly since = performance.now();
  private movedAt = Number.NEGATIVE_INFINITY;
  private frameBegunAt = this.since;
  private readonly observer = new MutationObserver((records) => this.note(records));

  constructor() {
    if (latestAction() > 0) observePage(this.observer, { attributeFilter: ['style'] });
  }

  beginFrame(): void {
    this.frameBegunAt = performance.now();
  }

  get isMoving(): boolean {
    return this.movedAt >= Math.min(this.frameBegunAt, performance.now() - LONGEST_STEP_MS);
  }

  stop(): void {
    this.observer.disconnect();
  }

  private note(records: MutationRecord[]): void {
    if (currentCause() !== BACKGROUND) return;
    const moved = records.map(({ target }) => target).filter((target) => !endless.has(target));
    if (performance.now() - this.since > LONGEST_MS) for (const target of moved) endless.add(target);
    else if (moved.length > 0) this.movedAt = performance.now();
  }
}
