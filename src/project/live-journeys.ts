import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { listOf, quote } from '../base/text/wording.js';
import type { InlineRow } from '../journey/inline.js';
import type { Journey } from '../journey/schema.js';
import type { JourneyResult } from '../runner/result.js';
import { requireDataSet } from './journey-data.js';
import { endedError, type LiveCall, LiveJourney } from './live-journey.js';
import { assertNamesExist } from './named-files.js';
import type { Project } from './project.js';

const MOST_REMEMBERED = 1000;

/** The live journeys of one engine. */
export class LiveJourneys {
  idleMs = LIMITS.liveIdleMinutes * 60_000;
  /** The one that has rested longest comes first. */
  private readonly open = new Map<string, { live: LiveJourney; timer?: NodeJS.Timeout }>();
  private readonly whyEnded = new Map<string, string>();

  async start(
    project: Project,
    rows: InlineRow<Journey>[],
    call: LiveCall,
  ): Promise<{ live: LiveJourney; result: JourneyResult }> {
    const [{ name, journey }] = rows as [InlineRow<Journey>];
    if (name !== undefined)
      throw new InvalidInputError(
        'A journey with "cases" or a list of users is several runs, so it cannot be kept.',
      );
    // Bad input must not cost another journey its place.
    assertNamesExist(project, journey);
    requireDataSet(journey, project.directory, () => project.appIndex());
    this.makeRoom();
    const { steps, ...setup } = journey;
    const live = new LiveJourney(project, setup, (rested) => this.onRest(rested));
    this.open.set(live.id, { live });
    return { live, result: await live.start(steps, call) };
  }

  /** Throws unless it is open and has no call running. */
  find(id: string): LiveJourney {
    const [live, reason] = [this.open.get(id)?.live, this.whyEnded.get(id)];
    live?.assertFree();
    if (live) return live;
    if (reason !== undefined) throw endedError(id, reason);
    const known =
      this.open.size > 0
        ? `Open now: ${listOf([...this.open.keys()])}.`
        : 'None is open. Start one with "keep": true.';
    throw new InvalidInputError(`The live journey ${quote(id)} is unknown to this server. ${known}`);
  }

  async close(): Promise<void> {
    await Promise.allSettled(Array.from(this.open.values(), ({ live }) => live.end('the runner was closed')));
  }

  private makeRoom(): void {
    if (this.open.size < LIMITS.liveJourneys) return;
    const oldest = [...this.open.values()].find(({ live }) => !live.isBusy);
    if (!oldest)
      throw new CannotRunError(
        `${LIMITS.liveJourneys} live journeys are open, and all are busy. Send this one again when one has been answered.`,
      );
    oldest.live.end(`at most ${LIMITS.liveJourneys} are open, and it had been idle longest`).catch(() => {});
  }

  private onRest(live: LiveJourney): void {
    clearTimeout(this.open.get(live.id)?.timer);
    this.open.delete(live.id);
    if (live.whyEnded === undefined) {
      const expire = (): unknown =>
        live.isBusy || live.end(`it was idle for ${LIMITS.liveIdleMinutes} minutes`).catch(() => {});
      this.open.set(live.id, { live, timer: setTimeout(expire, this.idleMs).unref() });
      return;
    }
    this.whyEnded.set(live.id, live.whyEnded);
    for (const id of this.whyEnded.keys()) if (this.whyEnded.size > MOST_REMEMBERED) this.whyEnded.delete(id);
  }
}
