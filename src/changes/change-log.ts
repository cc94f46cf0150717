/** What steps changed, as the fewest expectations that pin it. */

import type { Person } from '../browser/person.js';
import type { CallLog } from '../lowdefy/call-log.js';
import type { Mail } from '../mail/mail.js';
import type { Scene, SceneText } from '../protocol/scene.js';
import type { Target } from '../protocol/target.js';
import type { Step } from '../steps/index.js';
import { callChanges } from './call-changes.js';
import type { Change } from './change.js';
import { arrivalChanges, sightChanges, targetOfText } from './sight-changes.js';
import { stateChanges } from './state-changes.js';

const NO_PAGE: Scene = { url: 'about:blank', isLowdefy: false, blocks: [], texts: [] };
const READING_MS = 2000;
const MOST_MAILS = 3;
const SHORTEST_ENTRY = 3;

/** One person's page, calls and downloads at the last look. */
interface Moment {
  scene: Scene;
  calls: number;
  downloads: number;
  /** Those that the look before it did not find. */
  notices?: SceneText[];
}

function entriesOf(steps: readonly Step[]): string[] {
  const entryOf = (step: Step): unknown =>
    'fill' in step ? step.fill.value : 'select' in step ? step.select.value : 'type' in step && step.type;
  return steps
    .flatMap(entryOf)
    .filter((value): value is string => typeof value === 'string' && value.length >= SHORTEST_ENTRY);
}

function urlChanges(before: URL, after: URL): Change[] {
  const address = ({ pathname, search, hash }: URL): string => pathname + search + hash;
  const hasMoved = after.protocol.startsWith('http') && after.href !== before.href;
  return hasMoved ? [{ expect: { url: { contains: address(after) } } }] : [];
}

export class ChangeLog {
  private readonly moments = new Map<Person, Moment>();
  private readonly toldMails = new WeakSet<Mail>();

  /** What is there now is not news. */
  async begin(person: Person, log: CallLog): Promise<Moment> {
    const canBeRead = !person.hasLostTab && !person.isNavigating;
    const read =
      canBeRead && (await person.read((page) => page.scene(), null, READING_MS).catch(() => false as const));
    const scene = read || (this.moments.get(person)?.scene ?? NO_PAGE);
    const known = new Set(this.moments.get(person)?.scene.texts.map(({ text }) => text));
    const notices = scene.texts.filter(({ text, kind }) => kind === 'notice' && !known.has(text));
    const moment = { scene, calls: log.calls.length, downloads: person.downloads.begun, notices };
    this.moments.set(person, moment);
    return moment;
  }

  /** Since the last look at this person, the most telling first. `taken` are all the steps so far. */
  async take(person: Person, log: CallLog, mails: Mail[], taken: readonly Step[]): Promise<Change[]> {
    const before = this.moments.get(person) ?? { scene: NO_PAGE, calls: 0, downloads: 0 };
    const { scene, downloads } = await this.begin(person, log);
    const [from, to] = [new URL(before.scene.url), new URL(scene.url)];
    const isSamePage = from.origin === to.origin && from.pathname === to.pathname;
    const saved =
      downloads > before.downloads ? person.downloads.ofLastAction.filter(({ fault }) => !fault) : [];
    return [
      ...urlChanges(from, to),
      ...(await callChanges(log, before.calls, scene)),
      ...this.mailChanges(mails),
      ...saved.map(({ name }): Change => ({ expect: { download: { name } } })),
      ...(isSamePage ? sightChanges : arrivalChanges)(before.scene, scene, entriesOf(taken)),
      ...(isSamePage && scene.state !== undefined ? stateChanges(before.scene.state, scene.state) : []),
    ];
  }

  /** The targets of the notices that came with the changes last taken. */
  noticesOf(person: Person): Target[] {
    return (this.moments.get(person)?.notices ?? []).map(targetOfText);
  }

  private mailChanges(mails: Mail[]): Change[] {
    const fresh = mails.filter((mail) => !this.toldMails.has(mail));
    for (const mail of fresh) this.toldMails.add(mail);
    return fresh
      .slice(0, MOST_MAILS)
      .flatMap(({ to: [to], subject }) =>
        to ? { expect: { email: { to, ...(subject.trim() && { subject }) } } } : [],
      );
  }
}
