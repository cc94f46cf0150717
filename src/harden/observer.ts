/** Looks at one run from point to point. */

import type { Person } from '../browser/person.js';
import { withoutToken } from '../journey/unique.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { Reach } from '../lowdefy/mutations/reach.js';
import type { Mail } from '../mail/mail.js';
import type { MaskedRun } from '../project/masked-run.js';
import type { RunListener } from '../runner/events.js';
import type { CallTap } from './calls/call-tap.js';
import type { Fact, Trace } from './facts/fact.js';
import { APP_ERROR, callFacts, databaseFacts, downloadFacts, mailFacts } from './facts/outside-facts.js';
import { type Look, pageFacts } from './facts/page-facts.js';
import type { Glance } from './glance.js';

const READING_MS = 3000;

/** A page that cannot be read is no failure of the journey's. */
async function lookAt(person: Person): Promise<Look | undefined> {
  if (person.hasLostTab || person.isNavigating) return undefined;
  const reading = person.read(
    async (page) => ({
      scene: await page.scene(),
      title: page.title(),
      gauges: page.readGauges(),
      offers: page.survey.take({ holdsMessages: false }).offers,
      activity: page.reader.readActivity(),
    }),
    null,
    READING_MS,
  );
  return reading.catch(() => undefined);
}

export class Observer {
  readonly trace: Trace = [];
  private mails: readonly Mail[] = [];
  private hasErred = false;
  private readonly notices = new Map<Person, string[]>();

  constructor(
    private readonly tap: CallTap,
    private readonly token: string,
    private readonly index: AppIndex | undefined,
    /** Given for a clean run, which tells what the journey reaches. */
    private reach?: Reach,
    /** Without it, every point is looked at. */
    private readonly glance?: Glance,
  ) {
    reach?.begin();
  }

  readonly listener: RunListener = (event) => {
    if (event.type === 'block-reached') this.reach?.noteTouch(event.pageId, event.blockId);
    if (event.type === 'step-ended') this.mails = event.mails;
    if (event.type === 'remark' && event.remark.kind === 'app-error') this.hasErred = true;
  };

  noteServed(pageId: string): void {
    this.reach?.note('served', { pageId });
  }

  /** Adds the next point. Mail and the database may lag behind the page, so they are only read at the last. */
  async look(run: MaskedRun, { isLast = false } = {}): Promise<void> {
    const point = this.trace.length;
    if (this.glance?.wants(point) === false) {
      this.hasErred = false;
      this.trace.push(undefined);
      return;
    }
    const facts = await run.readUnmasked((person) => this.factsOf(person));
    if (facts && isLast) {
      facts.push(...withoutToken(mailFacts(this.mails), this.token));
      if (run.data && this.index)
        facts.push(...withoutToken(await databaseFacts(run.data, this.index), this.token));
    }
    this.trace.push(facts);
    this.glance?.note(point, facts);
    // What comes after the last point is not the journey's own.
    if (isLast) this.reach = undefined;
    if (this.reach) this.reach.step = this.trace.length;
  }

  private async factsOf(person: Person): Promise<Fact[] | undefined> {
    const look = await lookAt(person);
    const { hasErred } = this;
    this.hasErred = false;
    if (!look) return undefined;
    const { scene, activity } = look;
    const calls = await this.tap.callsOf(person.name);
    this.reach?.noteLook(person.name, scene, activity);
    for (const { site } of calls) if (site.ref) this.reach?.note('called', site.ref);
    // Whether an earlier notice is still there is a matter of timing.
    const earlier = this.notices.get(person) ?? [];
    const notices = scene.texts.filter(({ kind }) => kind === 'notice').map(({ text }) => text);
    this.notices.set(person, notices);
    const texts = scene.texts.filter(({ kind, text }) => kind !== 'notice' || !earlier.includes(text));
    const saved = person.downloads.ofLastAction.filter(({ fault }) => !fault).map(({ name }) => name);
    return [
      ...pageFacts(withoutToken({ ...look, scene: { ...scene, texts } }, this.token)),
      ...callFacts(calls.map((call) => ({ ...call, payload: withoutToken(call.payload, this.token) }))),
      ...downloadFacts(withoutToken(saved, this.token)),
      ...(hasErred ? [APP_ERROR] : []),
    ];
  }
}
