/** From a timeline to steps, each with the checks that pin what it did. */

import type { Draft, PinnedStep } from '../authoring/draft.js';
import { isSame } from '../authoring/loosen.js';
import { choosePins } from '../authoring/pins.js';
import { type Change, kindOf } from '../changes/change.js';
import type { Step } from '../steps/index.js';
import type { Passwords } from './passwords.js';
import type { Entry, Moment, Timeline } from './timeline.js';
import { type StepSources, toSteps } from './to-steps.js';

export class Drafter {
  /** The draft is made anew after each message, and most of it has not changed. */
  private readonly known = new WeakMap<Moment, WeakMap<Moment, Promise<Change[]>>>();

  constructor(
    private readonly timeline: Timeline,
    private readonly passwords: Passwords,
    private readonly around: Omit<StepSources, 'mails'>,
  ) {}

  /** The entries that are steps or checks. */
  async meantEntries(): Promise<Entry[]> {
    const { entries } = this.timeline;
    const meant: Entry[] = [];
    for (const [index, entry] of [...entries].entries()) {
      const last = entry.intents.at(-1);
      if (entry.isUndone || !(last || entry.check)) continue;
      const end = entries
        .slice(index + 1)
        .find(({ intents, isUndone }) => intents.length > 0 || isUndone)?.from;
      if (
        last?.isDoubtful &&
        !last.looksMeant &&
        (await this.changes(entry.from, end ?? this.timeline.now(), [])).length === 0
      )
        continue;
      if (last?.kind === 'fill' && last.opensItself && meant.at(-1)?.intents.at(-1)?.isDoubtful) meant.pop();
      meant.push(entry);
    }
    return meant;
  }

  async draft(): Promise<Omit<Draft, 'setup'>> {
    const meant = await this.meantEntries();
    const { entries, mails } = this.timeline;
    const [opening, steps]: [Change[], PinnedStep[]] = [[], []];
    for (const entry of meant) {
      const { check, intents, from } = entry;
      const pins = steps.at(-1)?.pins ?? opening;
      if (check && !pins.some((pin) => isSame(pin, check))) pins.push(...this.passwords.withoutThem([check]));
      const own = intents.flatMap((intent) =>
        toSteps(intent, { ...this.around, mails: mails.slice(0, from.mails) }),
      );
      const [last, intent] = [own.at(-1), intents.at(-1)];
      if (!last || !intent) continue;
      const later = entries.slice(entries.indexOf(entry) + 1);
      const next = later.find((each) => each.intents.length > 0 && (each.isUndone || meant.includes(each)));
      steps.push(...own);
      const taken = steps.map(({ step }) => step);
      last.pins = await this.pinsOf(from, next?.from ?? this.timeline.now(), taken);
      if (last.pins.length === 0 && intent.kind === 'click' && intent.ticks !== undefined)
        last.pins = [{ expect: { value: { ...intent.aim, equals: intent.ticks } } }];
      const leaving = later.find((each) => !each.check);
      if (intent.kind !== 'fill' || !leaving || leaving === next) continue;
      const early = await this.changes(from, leaving.from, taken);
      last.pinsOnceLeft = last.pins.filter((pin) => !early.some((change) => kindOf(change) === kindOf(pin)));
    }
    return { opening, steps };
  }

  private async pinsOf(from: Moment, to: Moment, taken: Step[]): Promise<Change[]> {
    return choosePins(taken, this.passwords.withoutThem(await this.changes(from, to, taken)), to.scene);
  }

  private changes(from: Moment, to: Moment, taken: Step[]): Promise<Change[]> {
    if (taken.length === 0) return this.timeline.changes(from, to, taken);
    const byEnd = this.known.get(from) ?? new WeakMap();
    this.known.set(from, byEnd);
    const changes = byEnd.get(to) ?? this.timeline.changes(from, to, taken);
    byEnd.set(to, changes);
    return changes;
  }
}
