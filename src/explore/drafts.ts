/** Runs the chosen candidates again, and saves what holds. */

import { lstatSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Draft, journeyOf } from '../authoring/draft.js';
import { freeName, nameOf } from '../authoring/naming.js';
import { replay } from '../authoring/replay.js';
import type { StepReview } from '../authoring/reviewed-run.js';
import { withoutTallies } from '../authoring/varying.js';
import { pathFrom } from '../base/paths.js';
import { fileName } from '../capture/artifacts.js';
import { writeInside } from '../capture/own-files.js';
import type { Change } from '../changes/change.js';
import type { Journey } from '../journey/schema.js';
import { toYaml } from '../journey/to-yaml.js';
import { withUniques } from '../journey/unique.js';
import type { Warning } from '../runner/warning.js';
import type { Outcome } from '../suite/outcome.js';
import { runLoaded } from '../suite/run-loaded.js';
import { Cover } from './cover.js';
import { Guard, mayBreakPage } from './guard.js';
import type { Candidate } from './notebook.js';
import { type ExploreContext, openGuarded } from './visit.js';

export interface SavedDraft {
  name: string;
  path: string;
  /** A file of this name was there and differs, so it was left as it is. */
  isUsersOwn: boolean;
  outcome: Outcome;
}

const COMMENT =
  'Drafted by lowdefy-journeys explore. It pins what the app did, so read it and see that this is right.';
const DOUBTFUL_PIN_MS = 700;
/** No draft has a step with one of these warnings. */
const SPOILERS = ['app-error', 'unsettled', 'ambiguous-target'];

/** Drafts that write run before and after one another, so what any of them loads must not be counted. */
function withoutSharedCounts(candidate: Candidate): Candidate {
  const steady = (pins: Change[]): Change[] => pins.flatMap((pin) => withoutTallies(pin) ?? []);
  const loads = (pins: Change[]): boolean =>
    pins.some(
      ({ expect }) => 'url' in expect || 'rows' in expect || ('calls' in expect && !expect.calls.payload),
    );
  return {
    ...candidate,
    opening: steady(candidate.opening),
    steps: candidate.steps.map((taken) =>
      loads(taken.pins) ? { ...taken, pins: steady(taken.pins) } : taken,
    ),
  };
}

/** A step that nothing checks proves little, and a mock that nothing calls fails its journey. */
function upToLastPin(draft: Draft): Draft | undefined {
  const steps = draft.steps.slice(0, draft.steps.findLastIndex(({ pins }) => pins.length > 0) + 1);
  return steps.length + draft.opening.length > 0 ? { ...draft, steps } : undefined;
}

/** What is left of a candidate that does not pass as it is. */
async function loosened(
  context: ExploreContext,
  candidate: Candidate,
  signal: AbortSignal,
): Promise<Draft | undefined> {
  const [run, guard] = await openGuarded(context, candidate.start, signal);
  const objectTo = ({ remarks }: StepReview): string | undefined =>
    guard.take().stops.find(mayBreakPage)?.label ??
    remarks.find(({ kind }) => SPOILERS.includes(kind))?.message;
  try {
    const { draft } = await replay(run, candidate, { doubtfulMs: DOUBTFUL_PIN_MS, objectTo });
    return upToLastPin(draft);
  } finally {
    await run.close();
  }
}

function nameFor(draft: Draft, { start: { role, setup, isOutsider }, steps }: Candidate): string {
  if (isOutsider) return `${setup.pageId} is closed to ${role.label}`;
  const variants = steps.slice(0, draft.steps.length).map(({ worth }) => worth?.variant);
  const isLeftEmpty = variants.includes('empty form') && !variants.includes('filled form');
  return [
    nameOf(draft),
    ...(isLeftEmpty ? ['left empty'] : []),
    ...(setup.user === undefined ? [] : [`as ${role.label}`]),
  ].join(', ');
}

/** A free path, or else that of the earlier draft with this name. */
function placeFor(folder: string, name: string, text: string): { path: string; old?: string } {
  const nameLine = /^name: .*$/m.exec(text)?.[0] as string;
  for (let number = 1; ; number += 1) {
    const path = join(folder, `${fileName(name.toLowerCase())}${number > 1 ? `-${number}` : ''}.yaml`);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return { path };
    const old = stats.isFile() ? readFileSync(path, 'utf8') : '';
    if (old.split(/\r?\n/).includes(nameLine)) return { path, old };
  }
}

/** It is saved only once it has passed as `test` will run it. */
async function save(
  { project, site, options }: ExploreContext,
  journey: Journey & { name: string },
  signal: AbortSignal,
): Promise<SavedDraft | undefined> {
  const text = toYaml(withUniques(journey), COMMENT);
  const { path, old } = placeFor(options.draftsDirectory, journey.name, text);
  const at = { file: pathFrom(project.directory, path), line: 3, column: 1 };
  const { gate } = new Guard(site, options);
  const outcome = await runLoaded(
    project,
    { journey, at, placeOf: () => at },
    { settings: project.settings(), signal, secrets: [], film: options.film, gate },
  );
  const isSpoilt = ({ kind, index }: Warning): boolean => index >= 0 && SPOILERS.includes(kind);
  if (outcome.status !== 'passed' || outcome.result.warnings?.some(isSpoilt)) return undefined;
  if (old === undefined) writeInside(options.draftsDirectory, path, text);
  return { name: journey.name, path, isUsersOwn: old !== undefined && old !== text, outcome };
}

/** Adds each to `saved` as it goes, since the time may run out. */
export async function writeDrafts(
  context: ExploreContext,
  suite: Journey[],
  saved: SavedDraft[],
  signal: AbortSignal,
): Promise<void> {
  const { notebook, options } = context;
  const candidates = options.allowWrites ? notebook.candidates.map(withoutSharedCounts) : notebook.candidates;
  const cover = new Cover(candidates, suite);
  const names = new Set(suite.flatMap(({ name }) => name ?? []));
  for (let next = cover.takeNext(); next; next = cover.takeNext()) {
    options.onProgress?.(`Checking draft ${saved.length + 1}: ${nameOf(next.candidate)}`);
    const { candidate, isWorthKeeping, keep } = next;
    const isSaved = async (draft: Draft | undefined): Promise<boolean> => {
      if (!draft || !isWorthKeeping(draft.steps.length)) return false;
      const name = freeName([nameFor(draft, candidate)], names);
      const kept = await save(context, { ...journeyOf(draft, name), name }, signal);
      if (!kept) return false;
      keep(draft.steps.length);
      names.add(name);
      saved.push(kept);
      return true;
    };
    // Most pass as they are, which saves a run.
    if (
      (await isSaved(upToLastPin(candidate))) ||
      (await isSaved(await loosened(context, candidate, signal)))
    )
      continue;
    notebook.notReached.add(`no draft of ${nameOf(candidate)}: it did not pass a second time`);
  }
}
