/** Turns a suspect into a finding: the shortest journey that shows it, saved and run again. */

import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { freeName } from '../authoring/naming.js';
import { CannotRunError } from '../base/errors.js';
import { clip } from '../base/text/wording.js';
import { fileName, replaceRecord } from '../capture/artifacts.js';
import { secretsOf } from '../journey/load.js';
import type { Journey } from '../journey/schema.js';
import { toYaml } from '../journey/to-yaml.js';
import { withUniques } from '../journey/unique.js';
import type { RunListener } from '../runner/events.js';
import type { JourneyResult } from '../runner/result.js';
import type { Outcome } from '../suite/outcome.js';
import { runLoaded } from '../suite/run-loaded.js';
import { selectInProject } from '../suite/select.js';
import type { Taken } from './agenda.js';
import { type Fault, signatureOf } from './faults.js';
import { Guard, mayBreakPage } from './guard.js';
import type { Suspect } from './notebook.js';
import type { ExploreContext } from './visit.js';

export interface Finding {
  kind: Fault['kind'];
  pageId: string;
  message: string;
  /** Of the proof. */
  path: string;
  outcome: Outcome;
}

const HEADER = 'Found by lowdefy-journeys explore.';

const TITLES: Record<Fault['kind'], string> = {
  'failed-request': 'has no failed request',
  'failed-action': 'has no failed action',
  'operator-error': 'has no operator error',
  'crashed-block': 'crashes no block',
  'uncaught-error': 'throws no error',
  'broken-page': 'opens',
  'broken-link': 'leads to a page',
  'dead-control': 'does something',
  'never-settles': 'settles',
};

const proofOf = ({ start, check }: Suspect, steps: Taken[]): Journey => ({
  ...start.setup,
  strict: false,
  steps: [...steps.map(({ step }) => step), check],
});

/** Follows one run, and says afterwards whether it showed this very fault. */
function watchFor(
  { site, options }: ExploreContext,
  { kind, signature, needsNoData }: Suspect,
): {
  guard: Guard;
  listener: RunListener;
  saw(result: Pick<JourneyResult, 'failure' | 'steps' | 'ready'>): boolean;
} {
  const guard = new Guard(site, options);
  const signatures = new Set<string>();
  return {
    guard,
    listener: (event) => event.type === 'remark' && signatures.add(signatureOf(event.remark)),
    saw({ failure, steps, ready }) {
      if (ready === false) signatures.add('unsettled');
      const isOurDoing = !needsNoData && guard.take().stops.some(mayBreakPage);
      return (
        (failure?.index === steps.length - 1 || (kind === 'broken-page' && failure !== undefined)) &&
        !isOurDoing &&
        (signature === undefined || signatures.has(signature))
      );
    },
  };
}

/** Leaves out as many of the optional steps as it can in a few runs. Most faults need none of them, or one. */
async function shorten(
  steps: Taken[],
  optional: Taken[],
  shows: (steps: Taken[]) => Promise<boolean>,
): Promise<Taken[]> {
  const keeping = (kept: Taken[]): Taken[] =>
    steps.filter((step) => !optional.includes(step) || kept.includes(step));
  if (optional.length === 0 || (await shows(keeping([])))) return keeping([]);
  let kept = optional;
  while (kept.length > 1) {
    const [early, late] = [kept.slice(0, kept.length >> 1), kept.slice(kept.length >> 1)];
    const half = (await shows(keeping(early))) ? early : (await shows(keeping(late))) ? late : undefined;
    if (!half) break;
    kept = half;
  }
  return keeping(kept);
}

export class Prover {
  readonly findings: Finding[] = [];
  /** Something seemed broken, and could not be run again to tell. */
  hasOpenDoubt = false;
  private readonly causesTried = new Set<string>();
  private readonly folder: string;
  private readonly names = new Set<string>();

  constructor(private readonly context: ExploreContext) {
    this.folder = join(context.project.settings().output, 'findings');
  }

  /** The proofs of an earlier exploration go, since they would pass for this one's. */
  removeEarlierProofs(): void {
    for (const entry of existsSync(this.folder) ? readdirSync(this.folder, { withFileTypes: true }) : []) {
      const path = join(this.folder, entry.name);
      const isOurs = entry.isFile() && readFileSync(path, 'utf8').startsWith(`# ${HEADER}`);
      if (isOurs && !this.findings.some((finding) => finding.path === path)) rmSync(path);
    }
  }

  /** Each suspect that has not been run again yet. */
  async proveNew(signal: AbortSignal): Promise<void> {
    const { notebook, options } = this.context;
    for (const suspect of notebook.suspects.values()) {
      const { cause, pageId, message } = suspect;
      if (this.causesTried.has(cause)) continue;
      this.causesTried.add(cause);
      try {
        signal.throwIfAborted();
        options.onProgress?.(`Confirming ${pageId}: ${message}`);
        const finding = await this.prove(suspect, signal);
        if (finding) this.findings.push(finding);
        else notebook.notReached.add(`${pageId}: seen once, and not when run again. ${message}`);
      } catch (error) {
        if (!signal.aborted && !(error instanceof CannotRunError)) throw error;
        this.hasOpenDoubt = true;
        notebook.notReached.add(`${pageId}: seen once, and could not be run again. ${message}`);
      }
    }
  }

  /** Undefined when it did not happen again. */
  private async prove(suspect: Suspect, signal: AbortSignal): Promise<Finding | undefined> {
    const { short, long } = suspect.way;
    const shows = async (steps: Taken[]): Promise<boolean> => {
      const { guard, listener, saw } = watchFor(this.context, suspect);
      return saw(
        await this.context.project.run(proofOf(suspect, steps), {
          signal,
          gate: guard.gate,
          listeners: [listener],
          trial: {},
        }),
      );
    };
    const mayGo = (steps: Taken[], test: (step: Taken) => unknown): Taken[] =>
      steps.slice(0, -1).filter(test);
    const found = await this.confirm(
      suspect,
      await shorten(
        short,
        mayGo(short, ({ isOptional }) => isOptional),
        shows,
      ),
      signal,
    );
    if (found || long.length <= short.length) return found;
    return this.confirm(
      suspect,
      await shorten(
        long,
        mayGo(long, () => true),
        shows,
      ),
      signal,
    );
  }

  private async confirm(suspect: Suspect, steps: Taken[], signal: AbortSignal): Promise<Finding | undefined> {
    const { project } = this.context;
    const { kind, pageId, message } = suspect;
    const subject = clip(steps.findLast(({ label }) => label)?.label ?? 'the page', 40);
    const name = freeName([`${pageId}: ${subject} ${TITLES[kind]}`], this.names);
    const path = join(this.folder, `${fileName(name.toLowerCase(), suspect.cause)}.yaml`);
    const { strict: _, ...journey } = proofOf(suspect, steps);
    await replaceRecord(path, toYaml(withUniques({ ...journey, name }), `${HEADER} ${message}`));
    let finding: Finding | undefined;
    try {
      const { files } = selectInProject(project, { paths: [path] }, project.directory);
      const { guard, listener, saw } = watchFor(this.context, suspect);
      const settings = { ...project.settings(), strict: false };
      const [loaded] = files.flatMap(({ journeys }) => journeys);
      const outcome =
        loaded &&
        (await runLoaded(project, loaded, {
          settings,
          signal,
          secrets: secretsOf(files),
          film: this.context.options.film,
          gate: guard.gate,
          listeners: [listener],
        }));
      if (outcome && 'result' in outcome && saw(outcome.result))
        finding = { kind, pageId, message, path, outcome };
    } finally {
      if (finding) this.names.add(name);
      else rmSync(path);
    }
    return finding;
  }
}
