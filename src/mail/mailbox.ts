import { Changes } from '../base/changes.js';
import { StepFailure } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { containsText, normalise } from '../base/text/matching.js';
import { quote } from '../base/text/wording.js';
import type { Mail } from './mail.js';
import { bestMatch } from './search.js';

export interface MailQuery {
  to: string;
  subject?: string;
}

const TOO_MUCH = 'more mail has arrived than is kept for one journey';

export function describeQuery({ to, subject }: MailQuery, amount = 'an email'): string {
  return `${amount} to ${quote(to)}${subject === undefined ? '' : ` with a subject containing ${quote(subject)}`}`;
}

const sizeOf = ({ to, subject, html = '', text, linkedText = '', textPart = '' }: Mail): number =>
  [...to, subject, html, text, linkedText, textPart].reduce((sum, { length }) => sum + length, 0);

function matchIn(mail: Mail, pattern: string, need: string): string | undefined {
  try {
    return bestMatch(mail, pattern);
  } catch {
    throw new StepFailure(
      need,
      `the pattern took more than ${LIMITS.patternMs} ms. Simplify its nested repeats`,
    );
  }
}

/** The mail that has arrived since one journey began. */
export class Mailbox {
  readonly mails: Mail[] = [];
  /** The addresses that the journey reads, in lower case. */
  readonly addresses: string[] = [];
  private readonly changes = new Changes();
  private closed = false;
  private characters = 0;
  /** Mails whose body has made room for newer ones. They can still be counted. */
  private readonly emptied = new WeakSet<Mail>();
  private dropped = 0;
  /** The recipients of the dropped mails. Once it is full, any address may have lost mail. */
  private readonly droppedTo = new Set<string>();

  constructor(private readonly catchUp: () => Promise<void>) {}

  deliver(mail: Mail): void {
    this.mails.push(mail);
    this.characters += sizeOf(mail);
    while (this.characters > LIMITS.mailCharacters && this.mails.length > 1)
      if (!this.emptyOne()) this.dropOne();
    if (this.mails.length > LIMITS.mails) this.dropOne();
    this.changes.notify();
  }

  close(): void {
    this.closed = true;
    this.changes.notify();
  }

  matching({ to, subject }: MailQuery): Mail[] {
    return this.mails.filter(
      (mail) => mail.to.includes(to.trim().toLowerCase()) && containsText(mail.subject, subject ?? ''),
    );
  }

  /** Why the matching mails cannot be counted, if some are gone. */
  whyUncountable(query: MailQuery, needsBodies: boolean): string | undefined {
    const isLost = this.droppedTo.has(query.to.trim().toLowerCase()) || this.droppedTo.size >= LIMITS.mails;
    return isLost || (needsBodies && this.matching(query).some((mail) => this.emptied.has(mail)))
      ? TOO_MUCH
      : undefined;
  }

  /** Resolves to whether `holds` became true in time. */
  async until(holds: () => boolean, timeoutMs?: number): Promise<boolean> {
    await this.catchUp();
    await this.changes.until(() => this.closed || holds(), timeoutMs);
    return holds();
  }

  async newest(query: MailQuery, timeoutMs: number): Promise<Mail> {
    await this.until(() => this.matching(query).length > 0, timeoutMs);
    const mail = this.matching(query).at(-1);
    if (!mail) throw new StepFailure(describeQuery(query), this.describeArrivals());
    if (this.emptied.has(mail)) throw new StepFailure(describeQuery(query), TOO_MUCH);
    return mail;
  }

  /** The best match of `pattern` in the newest matching mail, which may yet be on its way. */
  async extract(query: MailQuery, pattern: string, timeoutMs: number): Promise<string> {
    const need = `${describeQuery(query)} whose text matches /${pattern}/`;
    let tried: Mail | undefined;
    let found: string | undefined;
    const deadline = performance.now() + timeoutMs;
    const newest = (): Mail | undefined => this.matching(query).at(-1);
    while (!found && (await this.until(() => newest() !== tried, deadline - performance.now()))) {
      tried = newest();
      found = tried && matchIn(tried, pattern, need);
    }
    if (found) return found;
    if (!tried) throw new StepFailure(describeQuery(query), this.describeArrivals());
    if (this.emptied.has(tried)) throw new StepFailure(need, TOO_MUCH);
    throw new StepFailure(
      need,
      `nothing matches in ${quote(tried.subject)}, which reads ${quote(normalise(tried.text), 400)}`,
    );
  }

  describeArrivals(): string {
    if (this.mails.length === 0) return 'no mail has arrived since the journey began';
    const latest = this.mails
      .slice(-5)
      .map(({ to, subject }) => `${quote(subject, 80)} to ${to.slice(0, 3).join(', ')}`);
    const earlier = this.dropped + this.mails.length - latest.length;
    return `what arrived was ${latest.join('; ')}${earlier > 0 ? `; and ${earlier} earlier` : ''}`;
  }

  /** The oldest mail that may go, and one that the journey does not read if there is any. Never the newest. */
  private indexToGo(mayGo: (mail: Mail) => boolean): number {
    const older = this.mails.slice(0, -1);
    const unread = older.findIndex(
      (mail) => mayGo(mail) && !mail.to.some((address) => this.addresses.includes(address)),
    );
    return unread < 0 ? older.findIndex(mayGo) : unread;
  }

  private emptyOne(): boolean {
    const index = this.indexToGo((mail) => !this.emptied.has(mail));
    const mail = this.mails[index];
    if (!mail) return false;
    // A copy, since other mailboxes may hold the same mail.
    const envelope: Mail = { to: mail.to, subject: mail.subject, text: '' };
    this.characters -= sizeOf(mail) - sizeOf(envelope);
    this.emptied.add(envelope);
    this.mails[index] = envelope;
    return true;
  }

  private dropOne(): void {
    const index = this.indexToGo(() => true);
    for (const mail of this.mails.splice(index, 1)) {
      this.characters -= sizeOf(mail);
      this.dropped += 1;
      if (this.droppedTo.size < LIMITS.mails) for (const address of mail.to) this.droppedTo.add(address);
    }
  }
}
