/** Of all that a step changed, the few checks that a careful author would write. */

import { sameText } from '../base/text/matching.js';
import { isRecord } from '../base/values/plain.js';
import { type Change, kindOf } from '../changes/change.js';
import { entriesOf } from '../changes/changes-between.js';
import type { Scene } from '../protocol/scene.js';
import type { Step } from '../steps/index.js';
import { withoutPassingValues } from './varying.js';

const MOST_CALLS = 2;
const MOST_SIGHTS = 2;

const ofKinds = (changes: Change[], ...kinds: string[]): Change[] =>
  changes.filter((change) => kinds.includes(kindOf(change)));

/** A `fill` or `select` sees for itself that its input took the value. */
function echoes({ expect }: Change, step: Step): boolean {
  const given = 'fill' in step ? (step.fill.value ?? null) : 'select' in step ? step.select.value : undefined;
  if (!('state' in expect) || (given === undefined && !('clear' in step))) return false;
  // What a field holds is in the state in one form or another. What stands behind a label is news.
  const isOwn =
    !('select' in step) &&
    expect.state.path === (('fill' in step && step.fill.blockId) || ('clear' in step && step.clear));
  return isOwn || [expect.state.equals].flat().some((held) => sameText(String(held), String(given)));
}

const isBlockAlone = (change: Change): boolean => !isRecord(Object.values(change.expect)[0]);

/** `taken` are the steps so far, of which the last made the changes. With none, a page was opened. */
export function choosePins(taken: readonly Step[], all: Change[], { texts: seen }: Scene): Change[] {
  const [step, entered] = [taken.at(-1), entriesOf(taken)];
  const changes = all.flatMap((change) => withoutPassingValues(change, entered) ?? []);
  // Each input has rules of its own, so every complaint is kept.
  const complaints = seen.filter(({ kind }) => kind === 'complaint').map(({ text }) => text);
  const hasMoved = ofKinds(changes, 'url').length > 0;
  const shown = ofKinds(changes, 'visible', 'text');
  const complaining = shown.filter((change) =>
    complaints.some((text) => JSON.stringify(change).includes(JSON.stringify(text))),
  );
  const others = shown.filter((change) => !complaining.includes(change));
  const [blocks, texts] = [others.filter(isBlockAlone), others.filter((change) => !isBlockAlone(change))];
  // What a page loads for itself is pinned by what it shows, unless it was given something.
  const calls = ofKinds(changes, 'calls').filter(
    ({ expect }) => step && (!hasMoved || ('calls' in expect && expect.calls.payload)),
  );
  const outside = [
    ...ofKinds(changes, 'url'),
    ...calls.slice(0, MOST_CALLS),
    ...ofKinds(changes, 'email', 'download'),
  ];
  const sights = [
    ...complaining,
    ...[...blocks.slice(0, 1), ...texts].slice(0, MOST_SIGHTS),
    ...ofKinds(changes, 'rows').slice(0, 1),
  ];
  const gone =
    sights.length > 0 || (step && ('fill' in step || 'select' in step))
      ? []
      : ofKinds(changes, 'hidden').slice(0, 1);
  const state = ofKinds(changes, 'state').filter((change) => step && !echoes(change, step));
  const needsState = (step && 'select' in step) || outside.length + sights.length + gone.length === 0;
  return [...outside, ...sights, ...gone, ...(needsState ? state.slice(0, 1) : [])];
}
