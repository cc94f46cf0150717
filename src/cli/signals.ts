import { constants } from 'node:os';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface Interruption {
  signal: AbortSignal;
  /** The shell's code for the signal that came, such as 130 for Ctrl-C. */
  exitCode(): number;
}

/** The first signal asks for an orderly stop. A second does not wait for it. */
export function watchSignals(): Interruption {
  const controller = new AbortController();
  let exitCode = 0;
  for (const name of SIGNALS) {
    process.on(name, () => {
      exitCode = 128 + constants.signals[name];
      if (controller.signal.aborted) process.exit(exitCode);
      controller.abort();
    });
  }
  return { signal: controller.signal, exitCode: () => exitCode };
}
