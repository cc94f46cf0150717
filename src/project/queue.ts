import { CannotRunError } from '../errors.js';
import { LIMITS } from '../limits.js';

/** Lets a fixed number of journeys at the browser, and a bounded number wait in order. */
export class Queue {
  private running = 0;
  private readonly waiting = new Set<() => void>();

  async run<T>(capacity: number, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    signal.throwIfAborted();
    if (this.running < capacity) this.running += 1;
    else await this.wait(signal);
    try {
      return await work();
    } finally {
      // The place passes straight to the next in line.
      const [next] = this.waiting;
      if (next) next();
      else this.running -= 1;
    }
  }

  private wait(signal: AbortSignal): Promise<void> {
    if (this.waiting.size >= LIMITS.queue) {
      throw new CannotRunError(
        `${LIMITS.queue} calls are already waiting for the browser. Send this one again when some have been answered.`,
      );
    }
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        this.waiting.delete(leave);
        signal.removeEventListener('abort', leave);
        if (signal.aborted) reject(signal.reason);
        else resolve();
      };
      this.waiting.add(leave);
      signal.addEventListener('abort', leave);
    });
  }
}
