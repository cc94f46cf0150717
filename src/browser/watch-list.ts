import type { Watch, Watching } from '../protocol/messages.js';

export const keyOf = (watch: Watch): string => JSON.stringify(watch);

/** What the pages of a run are to watch for during the current action, and what each person has seen of it. */
export class WatchList {
  private round = 0;
  private watches = new Map<string, { watch: Watch; sightedBy: Set<string> }>();

  /** Call it before each action. */
  clear(): void {
    this.round += 1;
    this.watches = new Map();
  }

  add(watch: Watch): void {
    this.watches.set(keyOf(watch), { watch, sightedBy: new Set() });
  }

  addSighted(watch: Watch, person: string): void {
    if (!this.has(watch)) this.add(watch);
    this.noteSighting(keyOf(watch), person);
  }

  has(watch: Watch): boolean {
    return this.watches.has(keyOf(watch));
  }

  get watchesEveryMoment(): boolean {
    return [...this.watches.values()].some(({ watch }) => watch.kind === 'ever');
  }

  noteSighting(key: string, person: string): void {
    this.watches.get(key)?.sightedBy.add(person);
  }

  forPage(person: string): Watching {
    const watches = Array.from(this.watches, ([key, { watch, sightedBy }]) => ({
      key,
      watch,
      sighted: sightedBy.has(person),
    }));
    return { round: this.round, watches };
  }
}
