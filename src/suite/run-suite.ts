import { setMaxListeners } from 'node:events';
import type { JourneyFile } from '../journey/load.js';
import type { Project, Request } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import { invalidOutcome, type Outcome } from './outcome.js';
import { runLoaded } from './run-loaded.js';

export interface SuiteOptions extends Pick<Request, 'onStep'> {
  settings: Settings;
  signal: AbortSignal;
  onOutcome(outcome: Outcome): void;
}

export async function runSuite(project: Project, files: JourneyFile[], options: SuiteOptions): Promise<void> {
  for (const file of files) {
    project.journeyFiles.add(file.path);
    const invalid = invalidOutcome(file);
    if (invalid) options.onOutcome(invalid);
  }
  const waiting = files.flatMap(({ journeys }) => journeys).reverse();
  const workers = options.settings.concurrency ?? 1;
  setMaxListeners(0, options.signal);
  const work = async (): Promise<void> => {
    try {
      for (let next = waiting.pop(); next; next = waiting.pop())
        options.onOutcome(await runLoaded(project, next, options));
    } finally {
      waiting.length = 0;
    }
  };
  const stopped = (await Promise.allSettled(Array.from({ length: workers }, work))).find(
    (worker) => worker.status === 'rejected',
  );
  if (stopped) throw stopped.reason;
}
