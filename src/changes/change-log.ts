/** Keeps each person's last scene, so that it can tell what has changed since. */

import type { Person } from '../browser/person.js';
import type { CallLog } from '../lowdefy/call-log.js';
import type { Mail } from '../mail/mail.js';
import type { Scene, SceneText } from '../protocol/scene.js';
import type { Target } from '../protocol/target.js';
import type { Step } from '../steps/index.js';
import { callChanges } from './call-changes.js';
import type { Review } from './change.js';
import { changesBetween, NO_PAGE } from './changes-between.js';
import { targetOfText } from './sight-changes.js';

const READING_MS = 2000;

/** One person's page, calls and downloads at the last look. */
interface Moment {
  scene: Scene;
  calls: number;
  downloads: number;
  /** Those that the look before it did not find. */
  notices?: SceneText[];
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

  /** Since the last look at this person. `taken` are all the steps so far. */
  async take(person: Person, log: CallLog, allMails: Mail[], taken: readonly Step[]): Promise<Review> {
    const before = this.moments.get(person) ?? { scene: NO_PAGE, calls: 0, downloads: 0 };
    const { scene, downloads } = await this.begin(person, log);
    const saved =
      downloads > before.downloads ? person.downloads.ofLastAction.filter(({ fault }) => !fault) : [];
    const mails = allMails.filter((mail) => !this.toldMails.has(mail));
    for (const mail of mails) this.toldMails.add(mail);
    const calls = await callChanges(log, { from: before.calls }, scene);
    const traffic = { calls, mails, downloads: saved.map(({ name }) => name) };
    return { changes: changesBetween(before.scene, scene, traffic, taken), scene, mails };
  }

  /** The targets of the notices that came with the changes last taken. */
  noticesOf(person: Person): Target[] {
    return (this.moments.get(person)?.notices ?? []).map(targetOfText);
  }
}
