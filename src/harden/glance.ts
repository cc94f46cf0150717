import type { Baseline } from './facts/baseline.js';
import type { Fact } from './facts/fact.js';

/** The fewest looks that tell whether a mutant changes a run: from where it is reached, up to the first difference. */
export class Glance {
  hasSeenDifference = false;
  private readonly firstPoint: number;

  constructor(
    private readonly baseline: Baseline,
    reachedAt: number,
  ) {
    // A notice that lingers from a point that was passed over would look like the mutant's doing.
    this.firstPoint = Math.min(reachedAt, baseline.firstPointWithNotice);
  }

  wants(point: number): boolean {
    return point >= this.firstPoint && !this.hasSeenDifference;
  }

  note(point: number, facts: Fact[] | undefined): void {
    this.hasSeenDifference ||= this.baseline.differencesAt(point, facts).length > 0;
  }
}
