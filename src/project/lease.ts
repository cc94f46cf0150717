import { OutdatedError } from '../base/errors.js';
import { hold, type Lent } from '../base/hold.js';
import type { RunData } from '../data/run-data.js';
import type { App } from '../dev-server/app-server.js';

/** A turn in the queue, and an app that is not restarted meanwhile. */
export interface Turn {
  app: App;
  mailPort?: string;
  builtAt?: string;
  data?: RunData;
  signal: AbortSignal;
}

/** `kept` is the data of the run's earlier turns. */
export type Lend = (
  signal: AbortSignal | undefined,
  use: (turn: Turn) => Promise<void>,
  kept?: RunData,
) => Promise<void>;

/** A run's turns. A live journey takes one for each call, so that it holds up nobody in between. */
export class Lease {
  private readonly controller = new AbortController();
  /** Aborts with the turn that is held at the time. */
  readonly signal = this.controller.signal;
  private first?: Turn;
  private held?: Lent<Turn>;

  constructor(private readonly lend: Lend) {}

  async take(callerSignal?: AbortSignal): Promise<Turn> {
    this.held = await hold<Turn>((use) => this.lend(callerSignal, use, this.first?.data));
    const turn = this.held.value;
    this.first ??= turn;
    turn.signal.addEventListener('abort', this.follow);
    if (turn.signal.aborted) this.follow();
    if (turn.builtAt !== this.first.builtAt) throw new OutdatedError('the app was rebuilt');
    return turn;
  }

  async release(): Promise<void> {
    const { held } = this;
    this.held = undefined;
    held?.value.signal.removeEventListener('abort', this.follow);
    await held?.release();
  }

  private readonly follow = (): void => this.controller.abort(this.held?.value.signal.reason);
}
