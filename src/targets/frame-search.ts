/** Which document a target means: this one, or one of its frames. */

import { count, listOf, sentence } from '../base/text/wording.js';
import { Covers } from '../page/covers.js';
import { contains } from '../page/dom.js';
import { askFrame, callFrame, describeFrame, shownFrames } from '../page/frames.js';
import { Miss } from '../page/miss.js';
import { Operation } from '../page/operation.js';
import type { Remark } from '../protocol/messages.js';
import { describeTarget, namesContent, namesPlace, namesRow, type Target } from '../protocol/target.js';
import { wrappersOf } from './block-ids.js';
import { isDefined, rememberBlock } from './blocks.js';
import { controlsIn } from './controls.js';
import { findByText, findControl, findRoots, findVisible, picksElement } from './find.js';
import { ALL_OF_FRAME, framesFor, type InFrame, wakeFramesFor } from './frame-scope.js';
import { gridIn } from './grids.js';
import { layers } from './layers.js';
import { nearestTo } from './near.js';
import { asSurface, findPlace, isOnlyBlock } from './places.js';
import { placesToHover } from './reveal.js';
import { tooFew } from './views.js';

/** What is wanted of the target: something to press, the input or grid that it is or holds, or only to see it. */
export type Purpose = 'press' | 'content' | 'sight';

/** What a frame, with the frames in it, has of a target. */
interface Survey {
  matches: number;
  hasPlace: boolean;
  mayShowOnHover: boolean;
}

export interface Whereabouts {
  /** The matches in this document, unless a frame's are in front of them. */
  here: Element[];
  /** The frames that have a match in the front layer; or else those that may come to have one. */
  frames: (InFrame & Survey)[];
  /** The frame that the target means. Undefined when it means this document, or matches nothing. */
  chosen?: InFrame;
}

/** The blocks that only a frame has had. */
export const blocksOfFrames = new Set<string>();

export function noteBlockOfFrame(blockId: string): void {
  if (!isDefined(blockId)) blocksOfFrames.add(blockId);
  rememberBlock(blockId);
}

function hasPlace(target: Target): boolean {
  if (!namesPlace(target)) return false;
  return isOnlyBlock(target)
    ? wrappersOf(target.blockId ?? '').length > 0
    : !(findPlace(target, { mayBeEmpty: true }) instanceof Miss);
}

async function matchesHere(target: Target, purpose: Purpose, operation: Operation): Promise<Element[]> {
  const any = { ...target, nth: undefined };
  if (picksElement(any)) {
    const found = await findByText(any, purpose === 'press', operation);
    return found instanceof Miss ? [] : (found.tied ?? [found]).map(({ surface }) => surface);
  }
  const found = await findRoots(any, operation);
  if (found instanceof Miss) return [];
  return isOnlyBlock(any) || namesRow(any) ? found.roots.slice(0, 1) : found.roots;
}

/** A block or an element that is nothing but a frame, as a card field or an editor is, stands for what the frame shows. */
function frameStoodFor(target: Target, here: Element[]): InFrame | undefined {
  const roots = here.slice(target.nth ?? 0).slice(0, 1);
  const [frame] = shownFrames(roots);
  return frame && controlsIn(roots).next().done && !gridIn(roots)
    ? { frame, target: ALL_OF_FRAME }
    : undefined;
}

/** `nth` counts this document's matches first, and then each frame's. */
function choose({ nth }: Target, { here, frames }: Whereabouts): InFrame | undefined {
  let left = (nth ?? 0) - here.length;
  for (const { frame, target, matches } of left < 0 ? [] : frames) {
    const takesAnyNth = matches > 0 && !namesContent(target) && isOnlyBlock(target);
    if (left < matches || takesAnyNth)
      return { frame, target: { ...target, nth: nth === undefined ? nth : left } };
    left -= matches;
  }
  return undefined;
}

export async function whereIs(target: Target, purpose: Purpose, step: Operation): Promise<Whereabouts> {
  // What this search notices, the step's own will notice again.
  const operation = Operation.under({ ...step.terms, sweeps: 'none' });
  const own = await matchesHere(target, purpose, operation);
  const stack = layers();
  const layerOf = (element?: Element): number =>
    element ? stack.findIndex((roots) => roots.some((root) => contains(root, element))) : stack.length;
  // A block of this document is not sought in the frames beside it.
  const lastLayer =
    layerOf(own[0]) - Number(isOnlyBlock(target) && namesPlace(target) && !namesContent(target));
  const places = (await framesFor(target, operation)).filter(
    ({ frame }) => layerOf(frame) <= lastLayer && (purpose === 'press' || !new Covers().hideAll([frame])),
  );
  const terms = { ...step.terms, timeoutMs: 0, ...(own.length > 0 && { mayScroll: false }) };
  const surveys = await Promise.all(
    places.map(async (place) => {
      const survey = await askFrame<Survey>(place.frame, 'survey', [place.target, purpose], terms);
      if (survey?.hasPlace && place.target.blockId !== undefined) noteBlockOfFrame(place.target.blockId);
      return survey ? [{ ...place, ...survey }] : [];
    }),
  );
  const matching = surveys.flat().filter(({ matches }) => matches > 0);
  let front = [...own, ...matching.map(({ frame }) => frame)];
  if (front.length === 0) {
    wakeFramesFor(places, step);
    return { here: [], frames: surveys.flat() };
  }
  const frontLayer = Math.min(...front.map(layerOf));
  if (matching.length > 0) front = front.filter((element) => layerOf(element) === frontLayer);
  if (target.near !== undefined && matching.length > 0 && front.length > 1) {
    const nearest = nearestTo(front.map(asSurface), target.near, stack.at(-1) ?? []);
    if (nearest.length > 0) front = nearest.map(({ element }) => element);
  }
  const found = {
    here: own.filter((element) => front.includes(element)),
    frames: matching.filter(({ frame }) => front.includes(frame)),
  };
  const stoodFor = purpose === 'content' ? frameStoodFor(target, found.here) : undefined;
  return { ...found, chosen: stoodFor ?? choose(target, found) };
}

export const matchCount = ({ here, frames }: Whereabouts): number =>
  frames.reduce((sum, { matches }) => sum + matches, here.length);

/** The frame that has the target's place, when nothing matches and this document lacks the place. */
export function frameWithPlace(target: Target, found: Whereabouts): InFrame | undefined {
  return matchCount(found) > 0 || hasPlace(target) ? undefined : found.frames.find((each) => each.hasPlace);
}

/** In a frame. */
export async function survey(target: Target, purpose: Purpose, operation: Operation): Promise<Survey> {
  const found =
    shownFrames().length > 0 ? await whereIs(target, purpose, operation) : { here: [], frames: [] };
  const matches = matchCount(found) || (await matchesHere(target, purpose, operation)).length;
  return {
    matches,
    hasPlace: hasPlace(target) || found.frames.some((each) => each.hasPlace),
    mayShowOnHover:
      matches === 0 &&
      purpose === 'press' &&
      (found.frames.some((each) => each.mayShowOnHover) ||
        (await placesToHover(target, operation)).length > 0),
  };
}

/** A tie within one document is told by that document. */
export function tieAcrossFrames(target: Target, found: Whereabouts): Remark | undefined {
  const documents = [
    ...(found.here.length > 0 ? ['the page'] : []),
    ...found.frames.map(({ frame }) => describeFrame(frame)),
  ];
  if (target.nth !== undefined || documents.length < 2 || matchCount(found) === 0) return undefined;
  const matches = count(matchCount(found), 'element');
  return {
    kind: 'ambiguous-target',
    message: `${matches} match ${describeTarget(target)}, in ${listOf(documents)}; the first was taken. Say which with near or nth.`,
  };
}

/** Adds what the frames have to say of a target that matches nothing. */
export async function explainWithFrames(
  miss: Miss,
  target: Target,
  purpose: Purpose,
  operation: Operation,
): Promise<Miss> {
  const found = await whereIs(target, purpose, operation);
  const matches = matchCount(found);
  if (matches > 0) {
    const isShort = found.frames.length > 0 && !found.chosen && (target.nth ?? 0) >= matches;
    return isShort ? tooFew(matches, target.nth ?? 0) : miss;
  }
  const own = miss.explain();
  const owner = frameWithPlace(target, found);
  const hints: string[] = [];
  for (const { frame, target: inner } of owner ? [owner] : (await framesFor(target, operation)).slice(0, 3)) {
    const answer = await callFrame(frame, 'explain', [inner, purpose], operation.terms);
    const finding = answer?.miss?.finding;
    if (owner && finding) return new Miss(() => finding);
    if (!answer) hints.push(sentence(`Nothing can be read in ${describeFrame(frame)}`));
    else if (finding && !own.seen.startsWith(finding.seen))
      hints.push(sentence(`In ${describeFrame(frame)}: ${finding.seen}`), ...(finding.hints ?? []));
  }
  return hints.length > 0 ? new Miss(() => ({ ...own, hints: [...(own.hints ?? []), ...hints] })) : miss;
}

/** In a frame: why nothing matches. */
export async function explain(target: Target, purpose: Purpose, operation: Operation): Promise<Miss | null> {
  const found = await (purpose === 'press' ? findControl : findVisible)(target, operation);
  return found instanceof Miss ? explainWithFrames(found, target, purpose, operation) : null;
}
