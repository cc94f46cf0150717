import { hold, type Lent } from '../base/hold.js';
import type { Mailbox } from './mailbox.js';
import type { PostOffice } from './post-office.js';

/** One run's mailbox, which keeps its mail while the run gives up the port and takes it again. */
export class MailHold {
  readonly mailbox: Mailbox;
  private lent?: Lent<Mailbox>;
  private releasing?: Promise<void>;
  private lingering?: NodeJS.Timeout;

  constructor(
    private readonly office: PostOffice,
    private readonly signal: AbortSignal,
  ) {
    this.mailbox = office.newMailbox();
  }

  /** Waits until nobody else reads these addresses. */
  async take(addresses: string[]): Promise<void> {
    const { office, mailbox, signal } = this;
    clearTimeout(this.lingering);
    await this.releasing;
    if (this.lent) await office.reserve(mailbox, addresses, signal);
    else this.lent = await hold<Mailbox>((use) => office.withMailbox(addresses, signal, use, mailbox));
  }

  /** For work that may read the same addresses. */
  async lendingAddresses<T>(work: () => Promise<T>): Promise<T> {
    const addresses = [...this.mailbox.addresses];
    this.office.unreserve(this.mailbox);
    const result = await work();
    await this.take(addresses);
    return result;
  }

  /** Frees the addresses at once, and the port after `lingerMs`. */
  async rest(lingerMs: number): Promise<void> {
    this.office.unreserve(this.mailbox);
    if (lingerMs > 0) this.lingering = setTimeout(() => this.release().catch(() => {}), lingerMs).unref();
    else await this.release();
  }

  async release(): Promise<void> {
    clearTimeout(this.lingering);
    this.releasing = this.lent?.release() ?? this.releasing;
    this.lent = undefined;
    await this.releasing;
  }
}
