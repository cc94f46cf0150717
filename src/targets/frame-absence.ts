/** What negative checks and counts ask of frames. Each frame that a target may be in must answer. */

import { Covers } from '../page/covers.js';
import { isInFrame } from '../page/frame-channel.js';
import { askFrame, callFrame, describeFrame, isUnread, shownFrames } from '../page/frames.js';
import { Miss, Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { namesContent, namesPlace, type Target } from '../protocol/target.js';
import { isDefined } from './blocks.js';
import { resultOf } from './frame-relay.js';
import { framesFor, type InFrame, wakeFramesFor } from './frame-scope.js';
import { blocksOfFrames, noteBlockOfFrame } from './frame-search.js';
import { isOnlyBlock } from './places.js';
import { hasKnownPlace } from './unreadable.js';

/** Whether this document or a frame of it defines the block. */
export async function learnOfBlock(blockId: string): Promise<boolean> {
  if (isDefined(blockId)) return true;
  const known = await Promise.all(shownFrames().map((frame) => askFrame(frame, 'learnOfBlock', [blockId])));
  if (known.includes(true)) noteBlockOfFrame(blockId);
  return isDefined(blockId);
}

/** A frame that has never had the target's block has no say. The page itself does say that there is no such block. */
export async function isStrangerTo({ blockId }: Target): Promise<boolean> {
  return blockId !== undefined && !(await learnOfBlock(blockId)) && isInFrame;
}

async function askOne<T>(
  { frame, target }: InFrame,
  name: string,
  sought: Target,
  operation: Operation,
): Promise<T | Miss | undefined> {
  const answer = await callFrame<T>(frame, name, [target], operation.terms);
  const result = answer && resultOf(answer, operation);
  const unread = new Unanswerable(() => `${describeFrame(frame)} cannot be read, or shows an error page`);
  if (blocksOfFrames.has(target.blockId ?? '') && (!answer || isUnread(frame))) return unread;
  // Whether an unread frame matters has been judged with the rest of this document.
  if (!answer) return isUnread(frame) || (isOnlyBlock(target) && !namesContent(target)) ? undefined : unread;
  const words = sought.near ?? sought.text ?? sought.containing ?? sought.label;
  const isElsewhere = (): boolean => !namesPlace(sought) && words !== undefined && hasKnownPlace(words);
  return result instanceof Unanswerable && isElsewhere() ? undefined : result;
}

/** What `name`, of `FRAME_CALLS`, gives in each frame; or the first miss. */
export async function askEachFrame<T>(
  name: string,
  target: Target,
  operation: Operation,
): Promise<T[] | Miss> {
  const places = (await framesFor(target, operation)).filter(({ frame }) => !new Covers().hideAll([frame]));
  const mayBeThere = places.filter(
    ({ target: { blockId } }) => blockId === undefined || blocksOfFrames.has(blockId),
  );
  if (wakeFramesFor(mayBeThere, operation)) return new Unanswerable(() => 'a frame is still loading');
  const results = await Promise.all(places.map((place) => askOne<T>(place, name, target, operation)));
  const miss = results.find((result) => result instanceof Miss);
  return miss instanceof Miss ? miss : (results.filter((result) => result !== undefined) as T[]);
}
