/** Watches, while an action runs, for what the checks after it are about. It may be gone by the time that they run. */

import { containsText, sameText } from '../base/text/matching.js';
import { quote } from '../base/text/wording.js';
import { latestAction } from '../page/causes.js';
import { Covers } from '../page/covers.js';
import { childrenOf, contains, matching, queryAll, queryFirst, selfAndAncestors } from '../page/dom.js';
import { askFrame, readFrames, shownFrames } from '../page/frames.js';
import { handOver, takeHandedOver } from '../page/hand-over.js';
import type { Lookout } from '../page/lookout.js';
import { Miss } from '../page/miss.js';
import { answers } from '../page/network.js';
import { forgetLastLook, Operation } from '../page/operation.js';
import { shownText } from '../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { nextFrame, nextTurn } from '../page/turns.js';
import { listenToWindow } from '../page/window-listeners.js';
import type { Notice, Watch, Watching } from '../protocol/messages.js';
import { SIGHTING_MARK } from '../protocol/messages.js';
import { namesContent, namesRow, type Target } from '../protocol/target.js';
import { findVisible } from './find.js';
import { framesFor } from './frame-scope.js';
import { matchText } from './matches.js';
import { findPlace } from './places.js';
import { readText } from './read-text.js';

interface Watched {
  watch: Watch;
  sighted: boolean;
  /** What was there before the action is not its doing, until it has gone once. */
  isOld?: boolean;
  /** While it shows: how many answers had come when it was last seen, and how many rulings when it was first seen. */
  showing?: { answers: number; rulings: number; isProgress: boolean };
}

const PROGRESS_WORDS =
  /(…|\.\.\.)$|^(saving|loading|sending|submitting|uploading|processing|searching|checking|please wait)( \S+){0,2}$/i;

// Taken before the app can replace it.
const logLine = console.debug;

let round: number | undefined;
let watched = new Map<string, Watched>();
const untold: Notice[] = [];
/** What the last document saw as it left. */
let handedOver = takeHandedOver();
let hasBegunToLeave = false;
let nextLookAt = 0;
/** The page's notices and all in them, with their texts, as the action began. */
let oldNotices = new Map<Element, string | null>();

const currentNotices = (): Element[] => matching(queryAll(selectorFor('notice')), '*');

/** It never waits, and leaves grids where the action has them. */
const glance = (): Operation =>
  Object.assign(new Operation(0, { busyMs: 0, requestMs: 0 }), { mayScroll: false });

async function whatShows({ target, text }: Watch): Promise<Element[] | undefined> {
  const operation = glance();
  const roots = await findVisible(target, operation);
  if (roots instanceof Miss || !text) return roots instanceof Miss ? undefined : roots;
  const holds = text.whole ? sameText : containsText;
  const reading = await readText(target, (shown) => holds(shown, text.wanted), operation, text.whole);
  return !(reading instanceof Miss) && reading.passes ? roots : undefined;
}

function isProgress(roots: Element[]): boolean {
  const isMarked = (root: Element): boolean =>
    hasTrait(root, 'progress') || childrenOf(root).some((child) => hasTrait(child, 'progress'));
  return roots.some(isMarked) || PROGRESS_WORDS.test(shownText(roots));
}

function sight(key: string, entry: Watched): void {
  entry.sighted = true;
  untold.push({ kind: 'sighting', key });
  logLine(SIGHTING_MARK + key);
  if (hasBegunToLeave) handOver({ round, key });
}

/**
 * What an answer from the server took away did not leave by itself: the app had shown it too early,
 * and thought better of it. A spinner is the exception, unless the answer was a failure.
 */
function leftByItself({ showing, watch }: Watched): boolean {
  if (!showing) return false;
  if (!showing.isProgress) return showing.answers === answers.count && showing.rulings === answers.rulings;
  return watch.kind === 'passing' && answers.lastFailedAction < latestAction();
}

async function lookFor(key: string, entry: Watched): Promise<void> {
  const roots = await whatShows(entry.watch).catch(() => undefined);
  if (entry.watch.kind === 'ever') {
    if (roots) sight(key, entry);
  } else if (roots) {
    if (!entry.isOld)
      entry.showing = {
        answers: answers.count,
        rulings: entry.showing?.rulings ?? answers.rulings,
        isProgress: isProgress(roots),
      };
  } else {
    if (leftByItself(entry)) sight(key, entry);
    [entry.isOld, entry.showing] = [false, undefined];
  }
}

const open = (): [string, Watched][] => [...watched].filter(([, { sighted }]) => !sighted);

/** Each frame watches for itself, and says what it has seen. `isBefore`: the action has yet to begin. */
async function hearFromFrames(entries: [string, Watched][], isBefore = false): Promise<void> {
  const frames = shownFrames();
  if (frames.length === 0 || round === undefined) return;
  const watches = new Map(frames.map((frame) => [frame, [] as Watching['watches']]));
  for (const [key, { watch }] of open())
    for (const { frame, target } of await framesFor(watch.target, glance()))
      watches.get(frame)?.push({ key, watch: { ...watch, target }, sighted: false });
  const asked = [...watches].map(([frame, own]) =>
    askFrame<string[]>(frame, 'watch', [{ round, watches: own }, isBefore]),
  );
  const seen = (await Promise.all(asked)).flat();
  for (const [key, entry] of entries) if (seen.includes(key) && !entry.sighted) sight(key, entry);
}

async function look(entries = open(), { isBefore = false } = {}): Promise<void> {
  if (entries.length === 0) return;
  const start = performance.now();
  forgetLastLook();
  await readFrames();
  for (const [key, entry] of entries) await lookFor(key, entry);
  await hearFromFrames(entries, isBefore);
  // Looking may take a quarter of the page's time.
  nextLookAt = performance.now() + 3 * (performance.now() - start);
}

const isDue = (): boolean => performance.now() >= nextLookAt;

const forbidden = (): [string, Watched][] => open().filter(([, { watch }]) => watch.kind === 'ever');

/** Without a single `await`, and so without rows. */
function showsAtOnce(target: Target): boolean {
  const place = namesRow(target) ? undefined : findPlace(target);
  if (!place || place instanceof Miss) return false;
  const { nth } = target;
  if (namesContent(target)) return matchText(place.flat(), target, false).length > (nth ?? 0);
  const roots = nth === undefined ? place.flat() : place[nth];
  return roots !== undefined && !new Covers().hideAll(roots);
}

/** The next document may come before the next frame. What is told after this listener returns may be lost with this one. */
function lookBeforeLeaving(): void {
  hasBegunToLeave = true;
  for (const [key, entry] of open())
    if (entry.watch.kind === 'passing' && leftByItself(entry)) sight(key, entry);
  lookForForbidden();
  // The script that began the navigation goes on, and so does the render that it asked for.
  queueMicrotask(lookForForbidden);
  void nextTurn().then(lookForForbidden);
}

function lookForForbidden(): void {
  forgetLastLook();
  for (const [key, entry] of forbidden()) {
    if (showsAtOnce(entry.watch.target)) sight(key, entry);
    else void lookFor(key, entry);
  }
}

async function lookAtEveryFrame(watchedRound: number): Promise<void> {
  listenToWindow('beforeunload', lookBeforeLeaving);
  while (round === watchedRound && forbidden().length > 0) {
    if (isDue()) await look(forbidden());
    await nextFrame();
  }
}

/** Each call from the runner says what to watch, so a new document goes on where the last one stopped. */
export async function keepWatching(
  watching: Watching | undefined,
  { isNewPage }: { isNewPage: boolean },
): Promise<void> {
  if (watching?.round === round) {
    // The document before this one may have seen something that the runner only heard of later.
    for (const { key, watch, sighted } of watching?.watches ?? [])
      if (sighted) watched.set(key, Object.assign(watched.get(key) ?? { watch }, { sighted }));
    return;
  }
  round = watching?.round;
  hasBegunToLeave = false;
  watched = new Map(
    watching?.watches.map(({ key, watch, sighted }) => [key, { watch, sighted, isOld: !isNewPage }]),
  );
  for (const { key, round: seenIn } of handedOver) {
    const entry = watched.get(key);
    if (entry && seenIn === round) sight(key, entry);
  }
  handedOver = [];
  oldNotices = new Map(
    isNewPage || watched.size === 0 ? [] : currentNotices().map((notice) => [notice, notice.textContent]),
  );
  if (!isNewPage) await look(open(), { isBefore: true });
  if (round !== undefined) void lookAtEveryFrame(round);
}

export const sightings: Lookout = {
  isWatching: () => open().length > 0,
  look: async ({ isLastChance = false } = {}) => (isLastChance || isDue() ? look() : undefined),
};

/** Whether what this key watches for has happened, up to this moment. */
export async function wasSighted(key: string): Promise<boolean> {
  const entry = watched.get(key);
  if (entry?.showing && !entry.sighted) await lookFor(key, entry);
  if (entry && !entry.sighted) await hearFromFrames([[key, entry]]);
  return entry?.sighted ?? false;
}

/** In a frame: looks, and gives the keys of all that it has seen since the action began. */
export async function watchForParent(watching: Watching, isBefore: boolean): Promise<string[]> {
  // A frame that first hears of an action once it has begun was brought or shown by it.
  await keepWatching(watching, { isNewPage: !isBefore });
  await look();
  return [...watched].filter(([, { sighted }]) => sighted).map(([key]) => key);
}

/** A toast that an earlier action left says nothing about the last one. An alert that is part of the page may stay. */
export function doubtIfOldNotice([root]: Element[], operation: Operation): void {
  const notice =
    root && (closestWith(root, 'notice') ?? queryFirst(`:scope > :is(${selectorFor('notice')})`, root));
  if (!notice || !oldNotices.has(notice) || closestWith(notice, 'dialog')) return;
  const floats = [...selfAndAncestors(notice)]
    .slice(0, 6)
    .some((node) => getComputedStyle(node).position === 'fixed');
  // Toasts share a box, so a new one may stand beside the old. It only helps if it says the same.
  const matched = contains(notice, root) ? root : notice;
  const saysItAnew = (each: Element): boolean =>
    oldNotices.get(each) !== each.textContent && each.textContent === matched.textContent;
  if (!floats || currentNotices().some(saysItAnew)) return;
  const message = `The notice ${quote(shownText([matched]), 80)} was already there before the last action.`;
  operation.notice({ kind: 'doubtful', message });
}

/** `isLeaving`: what still shows goes with the document. */
export function takeSightings({ isLeaving }: { isLeaving: boolean }): Notice[] {
  for (const [key, entry] of isLeaving ? open() : []) if (leftByItself(entry)) sight(key, entry);
  return untold.splice(0);
}
