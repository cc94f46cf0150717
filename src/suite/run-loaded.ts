import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CannotRunError, InvalidInputError, NothingCanRunError, type ValueSides } from '../base/errors.js';
import { Secrets } from '../base/text/secrets.js';
import type { Gate } from '../browser/interception.js';
import { fileName, saveScreenshots } from '../capture/artifacts.js';
import type { LoadedJourney } from '../journey/load.js';
import type { Project } from '../project/project.js';
import type { Settings } from '../project/settings.js';
import type { RunListener } from '../runner/events.js';
import { unsavedWarnings } from '../runner/warning.js';
import { FilmRecorder } from './film.js';
import { headOf, type Outcome } from './outcome.js';
import { TraceRecorder } from './tracing.js';

export interface LoadedOptions {
  settings: Settings;
  signal?: AbortSignal;
  /** The values that `_env` brought. */
  secrets: string[];
  /** Take a picture after every step. */
  film?: boolean;
  listeners?: RunListener[];
  suite?: object;
  gate?: Gate;
}

/** Runs one journey of a file, and puts its pictures on disk. `run` counts its repeats. */
export async function runLoaded(
  project: Project,
  loaded: LoadedJourney,
  options: LoadedOptions,
  run = 1,
): Promise<Outcome> {
  const { settings, signal, listeners = [] } = options;
  const { journey, at } = loaded;
  const head = headOf(loaded);
  if (journey.deprecated) return { ...head, status: 'skipped', reason: 'deprecated' };
  const start = performance.now();
  const elapsed = (): number => Math.round(performance.now() - start);
  const artifactDirectory = join(
    settings.output,
    'artifacts',
    fileName(head.name, `${at.file} ${at.line} ${at.column} ${head.name} ${run}`),
  );
  const secrets = new Secrets(options.secrets);
  const unsaved: string[] = [];
  const filming = options.film ? new FilmRecorder(artifactDirectory, unsaved) : undefined;
  const tracing = settings.trace ? new TraceRecorder(artifactDirectory, head.name, unsaved) : undefined;
  let valueSides: ValueSides | undefined;
  const listener: RunListener = async (event) => {
    if (event.type === 'failure-explained') valueSides = event.valueSides;
    if (event.type === 'step-started' && settings.slowMo) await sleep(settings.slowMo, undefined, { signal });
  };
  try {
    const { screenshots, ...result } = await project.run(journey, {
      // Repeats compare with what the first run stored.
      settings: { ...settings, updateScreenshots: settings.updateScreenshots && run === 1 },
      signal,
      artifactDirectory,
      secrets,
      suite: options.suite,
      gate: options.gate,
      listeners: [...listeners, listener, filming?.listener, tracing?.listener].filter(
        (each) => each !== undefined,
      ),
    });
    const saved = await saveScreenshots(screenshots, artifactDirectory, unsaved);
    const lost = unsavedWarnings(unsaved, result.steps.length - 1);
    if (lost.length > 0) result.warnings = [...(result.warnings ?? []), ...lost];
    return {
      ...head,
      durationMs: elapsed(),
      status: result.passed ? 'passed' : 'failed',
      result,
      screenshots: saved,
      failedAt:
        result.failure && loaded.placeOf(result.failure.index < 0 ? [] : ['steps', result.failure.index]),
      valueSides,
      film: filming?.film(secrets),
      traces: tracing?.paths,
    };
  } catch (error) {
    const isAboutThisJourney = error instanceof CannotRunError || error instanceof InvalidInputError;
    // With no browser or no app, every other journey would only say the same.
    if (!isAboutThisJourney || error instanceof NothingCanRunError || signal?.aborted) throw error;
    return { ...head, durationMs: elapsed(), status: 'not-run', reason: error.message };
  }
}
