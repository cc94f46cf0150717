/** What happened between two moments, as the fewest expectations that pin it. */

import { escapePattern } from '../base/text/matching.js';
import type { Mail } from '../mail/mail.js';
import type { Scene } from '../protocol/scene.js';
import { rowTextOf, type Target, toTarget } from '../protocol/target.js';
import type { Step } from '../steps/index.js';
import type { Change } from './change.js';
import { arrivalChanges, sightChanges } from './sight-changes.js';
import { stateChanges } from './state-changes.js';

export const NO_PAGE: Scene = { url: 'about:blank', isLowdefy: false, blocks: [], texts: [] };
const MOST_MAILS = 3;
const SHORTEST_ENTRY = 3;

/** What a scene does not show. */
export interface Traffic {
  calls: Change[];
  mails: Mail[];
  /** The names of the files that were saved. */
  downloads: string[];
}

/** The texts that the steps typed or chose. */
export function entriesOf(steps: readonly Step[]): string[] {
  const entryOf = (step: Step): unknown =>
    'fill' in step ? step.fill.value : 'select' in step ? step.select.value : 'type' in step && step.type;
  return steps.flatMap(entryOf).filter((value) => typeof value === 'string');
}

/** What opens for a row is best known by that row's own text. */
function rowTextIn(step: Step | undefined): string[] {
  const target = step && 'click' in step ? toTarget(step.click as Target) : {};
  return [rowTextOf(target) ?? target.near ?? []].flat();
}

function urlChanges(before: URL, after: URL): Change[] {
  if (!after.protocol.startsWith('http') || after.href === before.href) return [];
  const address = after.pathname + after.search + after.hash;
  // "/orders" is a part of "/orders/new", and "/" of every address.
  const heldBefore = address === '/' || before.href.includes(address);
  return [
    {
      expect: { url: heldBefore ? { matches: `//[^/]+${escapePattern(address)}$` } : { contains: address } },
    },
  ];
}

const mailChanges = (mails: Mail[]): Change[] =>
  mails
    .slice(0, MOST_MAILS)
    .flatMap(({ to: [to], subject }) =>
      to ? { expect: { email: { to, ...(subject.trim() && { subject }) } } } : [],
    );

/** The most telling first. `taken` are all the steps so far. */
export function changesBetween(
  before: Scene,
  after: Scene,
  traffic: Traffic,
  taken: readonly Step[],
): Change[] {
  const [from, to] = [new URL(before.url), new URL(after.url)];
  const isSamePage = from.origin === to.origin && from.pathname === to.pathname;
  const entered = [...entriesOf(taken), ...rowTextIn(taken.at(-1)), ...to.searchParams.values()].filter(
    ({ length }) => length >= SHORTEST_ENTRY,
  );
  return [
    ...urlChanges(from, to),
    ...traffic.calls,
    ...mailChanges(traffic.mails),
    ...traffic.downloads.map((name): Change => ({ expect: { download: { name } } })),
    ...(isSamePage ? sightChanges : arrivalChanges)(before, after, entered),
    ...(isSamePage && after.state !== undefined ? stateChanges(before.state, after.state) : []),
  ];
}
