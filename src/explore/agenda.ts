import type { PinnedStep } from '../authoring/draft.js';
import type { RunSetup } from '../runner/environment.js';
import type { Role } from './roles.js';
import { TRIAL_KINDS, type Trial } from './trials.js';

export interface Start {
  role: Role;
  setup: RunSetup;
  /** The access rules keep this role out. */
  isOutsider?: boolean;
}

/** A step that was taken. */
export interface Taken extends PinnedStep {
  /** What follows it may do without it. */
  isOptional?: boolean;
  /** Of the page that it was taken on. */
  pageId?: string;
  /** How much a draft gains by having it, and what tells it apart from other uses of its control. */
  worth?: { points: number; variant: string };
}

/** The steps after which something is on screen. */
export interface Way {
  /** Those that seem to matter. */
  short: Taken[];
  /** All that were taken. */
  long: Taken[];
}

/** Something that is yet to be done. With no trial, it is the opening of a page. */
export interface Task {
  start: Start;
  way: Way;
  trial?: Trial;
}

const rankOf = ({ way, trial }: Task): number =>
  trial
    ? (trial.kind === 'removal' ? 1000 : 0) + way.short.length * 10 + TRIAL_KINDS.indexOf(trial.kind)
    : -1;

/** What has been seen, and what of it has not been tried. */
export class Agenda {
  private readonly seen = new Set<string>();
  private readonly waiting = new Map<string, Task>();

  get tasks(): Task[] {
    return [...this.waiting.values()];
  }

  /** Returns whether it is new. */
  see(id: string, task?: Task): boolean {
    if (this.seen.has(id)) return false;
    this.seen.add(id);
    if (task) this.waiting.set(id, task);
    return true;
  }

  hasSeen(id: string): boolean {
    return this.seen.has(id);
  }

  taskOf(id: string): Task | undefined {
    return this.waiting.get(id);
  }

  /** Also for one that was taken, and is to be tried again. */
  put(id: string, task: Task): void {
    this.waiting.set(id, task);
  }

  strike(id: string): void {
    this.waiting.delete(id);
  }

  /** Every page is opened before any is searched in depth. */
  takeNext(): Task | undefined {
    let best: [string, Task] | undefined;
    for (const entry of this.waiting) if (!best || rankOf(entry[1]) < rankOf(best[1])) best = entry;
    if (best) this.strike(best[0]);
    return best?.[1];
  }
}
