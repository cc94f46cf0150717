/** What a person would notice between two scenes. */

import { groupBy } from '../base/values/group-by.js';
import type { Scene, SceneBlock, SceneText } from '../protocol/scene.js';
import type { Target } from '../protocol/target.js';
import type { Change } from './change.js';

const MOST_TEXTS = 3;
const MOST_BLOCKS = 8;
const MOST_COMPLAINTS = 12;

const keyOf = ({ blockId = '', text }: SceneText): string => `${blockId} ${text}`;

/** The outermost of those that `others` lacks. They imply the ones inside them. */
function blocksOnlyIn({ blocks }: Scene, others: Scene): SceneBlock[] {
  const known = new Set(others.blocks.map(({ id }) => id));
  const own = blocks.filter(({ id }) => !known.has(id));
  return own.filter(({ parentId }) => !own.some(({ id }) => id === parentId)).slice(0, MOST_BLOCKS);
}

function textsOnlyIn({ texts }: Scene, others: Scene): SceneText[] {
  const known = new Set(others.texts.map(keyOf));
  // What a page shows many times would still be there if the newest of them were missing.
  return [...groupBy(texts, keyOf)]
    .filter(([key]) => !known.has(key))
    .sort(([, one], [, other]) => Number(one.length > 1) - Number(other.length > 1))
    .map(([, alike]) => alike.at(-1) as SceneText);
}

/** A text that repeats what was entered shows best that the app took it. */
function mostTelling(texts: SceneText[], entered: readonly string[]): SceneText[] {
  const rank = ({ text, kind }: SceneText): number =>
    entered.some((value) => text.includes(value))
      ? 0
      : { notice: 1, complaint: 1, heading: 2, plain: 3, control: 4 }[kind ?? 'plain'];
  const chosen: SceneText[] = [];
  for (const each of texts.toSorted((a, b) => rank(a) - rank(b))) {
    if (chosen.length === MOST_TEXTS || (each.kind === 'control' && rank(each) > 0 && chosen.length > 0))
      break;
    if (!chosen.some(({ text }) => text.includes(each.text) || each.text.includes(text))) chosen.push(each);
  }
  return chosen;
}

export const targetOfText = ({ text, isCut }: SceneText): Target => (isCut ? { containing: text } : { text });

export function shows(seen: SceneText): Change {
  const { blockId, text, isCut } = seen;
  if (blockId === undefined) return { expect: { visible: targetOfText(seen) } };
  // "3 items" is a part of "13 items".
  const mustBeWhole = !isCut && /^\d|\d$/.test(text);
  return { expect: mustBeWhole ? { visible: { blockId, text } } : { text: { blockId, contains: text } } };
}

function rowChanges(before: Scene, after: Scene): Change[] {
  return after.blocks.flatMap(({ id, rows }) =>
    rows === undefined || rows === before.blocks.find((block) => block.id === id)?.rows
      ? []
      : { expect: { rows: { blockId: id, count: rows } } },
  );
}

/** For a page that has just opened. */
export function arrivalChanges(before: Scene, after: Scene, entered: readonly string[]): Change[] {
  // Before the first page there is nothing, so all that pages have in common is new too. An error page has it as well.
  const shared = new Set(
    after.texts.filter(({ isShared, kind }) => isShared && kind !== 'heading').map(({ text }) => text),
  );
  const isCommon = ({ text, blockId, isShared }: SceneText): boolean =>
    shared.has(text) && (isShared === true || blockId === undefined);
  const own = textsOnlyIn(after, before).filter(
    (each) => before.texts.length > 0 || !isCommon(each) || each.kind === 'heading',
  );
  const check = (each: SceneText): Change =>
    isCommon(each) && each.kind === 'heading'
      ? { expect: { visible: { role: 'heading', text: each.text } } }
      : shows(each);
  return [...mostTelling(own, entered).map(check), ...rowChanges(before, after)];
}

export function sightChanges(before: Scene, after: Scene, entered: readonly string[]): Change[] {
  // What a grid shows because it was scrolled is not new.
  const hasScrolled = ({ blockId }: SceneText): boolean => {
    const [from, to] = [before, after].map(({ blocks }) => blocks.find(({ id }) => id === blockId)?.firstRow);
    return from !== undefined && to !== undefined && from !== to;
  };
  const newTexts = (scene: Scene, others: Scene): SceneText[] =>
    textsOnlyIn(scene, others).filter((each) => !hasScrolled(each));
  const fresh = newTexts(after, before);
  // Each input has rules of its own, so one complaint says nothing about another.
  const complaints = fresh.filter(({ kind }) => kind === 'complaint').slice(0, MOST_COMPLAINTS);
  const texts = [
    ...complaints,
    ...mostTelling(
      fresh.filter(({ kind }) => kind !== 'complaint'),
      entered,
    ),
  ];
  const appeared = blocksOnlyIn(after, before).filter(
    ({ id }) => !texts.some(({ blockId }) => blockId === id),
  );
  const gone = blocksOnlyIn(before, after);
  // A notice leaves by itself, and a text that is part of another has not left.
  const hasLeft = ({ text, kind }: SceneText): boolean =>
    kind !== 'notice' && !after.texts.some((other) => other.text.toLowerCase().includes(text.toLowerCase()));
  const isTelling = ({ text }: SceneText): boolean =>
    gone.length === 0 && (texts.length === 0 || entered.some((value) => text.includes(value)));
  const left = mostTelling(newTexts(before, after).filter(hasLeft).filter(isTelling), entered);
  return [
    ...appeared.map(({ id }): Change => ({ expect: { visible: id } })),
    ...texts.map(shows),
    ...rowChanges(before, after),
    ...gone.map(({ id }): Change => ({ expect: { hidden: id } })),
    ...left.slice(0, 1).map(({ text }): Change => ({ expect: { hidden: { containing: text } } })),
  ];
}
