import { existsSync } from 'node:fs';
import { Changes } from '../base/changes.js';
import { CannotRunError } from '../base/errors.js';
import { listOf, messageOf, quote } from '../base/text/wording.js';
import { MAIL_PORT_VARIABLE, mailFolderOf } from '../lowdefy/mail-settings.js';
import type { Mail, MailSource } from './mail.js';
import { watchMailFolder } from './mail-folder.js';
import { SPOOL_VARIABLE } from './mail-spool.js';
import { Mailbox } from './mailbox.js';

/** Takes an app's mail while journeys run, and gives each journey its share. */
export class PostOffice {
  private readonly mailboxes = new Set<Mailbox>();
  private readonly changes = new Changes();
  /** A source, or the reason that there is none. */
  private source?: Promise<MailSource | string>;
  private closing: Promise<unknown> = Promise.resolve();
  private holders = 0;

  constructor(
    private readonly port: string | undefined,
    private readonly configDirectory: string,
  ) {}

  newMailbox(): Mailbox {
    return new Mailbox(async () => {
      const source = await this.source;
      if (typeof source !== 'string') await source?.catchUp();
    });
  }

  /**
   * Runs `work` with a mailbox for `addresses`. The port is held even when it reads no mail, since
   * the app may send some; and only meanwhile, so that another run can have it.
   */
  async withMailbox<T>(
    addresses: string[],
    signal: AbortSignal,
    work: (mailbox: Mailbox) => Promise<T>,
    mailbox = this.newMailbox(),
  ): Promise<T> {
    this.holders += 1;
    this.source ??= this.closing.then(() => this.openSource());
    const source = await this.source;
    const onAbort = (): void => {
      mailbox.close();
      this.changes.notify();
    };
    signal.addEventListener('abort', onAbort);
    try {
      await this.reserve(mailbox, addresses, signal);
      return await work(mailbox);
    } finally {
      signal.removeEventListener('abort', onAbort);
      this.mailboxes.delete(mailbox);
      this.changes.notify();
      await this.release(source);
    }
  }

  /** Gives an open mailbox more addresses to read, once no other mailbox reads them. Two open runs could each
   * wait for the other's address, so they give `limitMs`. */
  async reserve(mailbox: Mailbox, addresses: string[], signal: AbortSignal, limitMs?: number): Promise<void> {
    const added = addresses.filter((address) => !mailbox.addresses.includes(address));
    if (added.length > 0) {
      const source = await this.source;
      if (typeof source === 'string') throw new CannotRunError(`This journey reads mail, but ${source}`);
      await source?.catchUp();
    }
    // Two journeys that read one address at once would read each other's mail.
    const isFree = (): boolean => signal.aborted || !added.some((address) => this.isRead(address));
    while (!isFree()) {
      if (!(await this.changes.until(isFree, limitMs)))
        throw new CannotRunError(
          `Another run is still reading the mail to ${listOf(added)}. Finish that one first.`,
        );
    }
    signal.throwIfAborted();
    mailbox.addresses.push(...added);
    this.mailboxes.add(mailbox);
  }

  /** Lets other mailboxes have its addresses. It still gets the mail that nobody reads. */
  unreserve(mailbox: Mailbox): void {
    mailbox.addresses.length = 0;
    this.changes.notify();
  }

  private isRead(address: string): boolean {
    return [...this.mailboxes].some(({ addresses }) => addresses.includes(address));
  }

  private deliver(mail: Mail): void {
    const claimed = mail.to.some((address) => this.isRead(address));
    for (const mailbox of this.mailboxes) {
      // Mail that nobody reads goes to all, so that a failure can say what did arrive.
      if (!claimed || mail.to.some((address) => mailbox.addresses.includes(address))) mailbox.deliver(mail);
    }
  }

  private async release(source: MailSource | string): Promise<void> {
    this.holders -= 1;
    if (this.holders > 0) return;
    this.source = undefined;
    if (typeof source !== 'string') this.closing = source.close();
    await this.closing;
  }

  private async openSource(): Promise<MailSource | string> {
    const deliver = (mail: Mail): void => this.deliver(mail);
    const spool = process.env[SPOOL_VARIABLE];
    if (spool) return watchMailFolder(spool, deliver);
    if (this.port === undefined) {
      return `${MAIL_PORT_VARIABLE} is not set. Set it, in the shell or the app's .env, to the port on 127.0.0.1 that the app sends mail to.`;
    }
    const port = Number(this.port);
    if (!Number.isInteger(port) || port < 1 || port > 65535) {
      return `${MAIL_PORT_VARIABLE} is ${quote(this.port)}. Set it to a port number from 1 to 65535.`;
    }

    try {
      return await (await import('./smtp-sink.js')).startSmtpSink(port, deliver);
    } catch (error) {
      const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
      const folder = mailFolderOf(this.configDirectory);
      if (taken && existsSync(folder)) return watchMailFolder(folder, deliver);
      const cause = taken ? 'is already in use' : `cannot be opened (${messageOf(error)})`;
      return `the mail port ${port} ${cause}. Stop what holds it, or set ${MAIL_PORT_VARIABLE} to a free port, both for the app and for this run.`;
    }
  }
}
