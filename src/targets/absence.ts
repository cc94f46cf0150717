/** What negative checks ask. They scroll through every grid and list in their target. */

import { quote } from '../base/text/wording.js';
import { shownFrames } from '../page/frames.js';
import { Miss, Unanswerable } from '../page/miss.js';
import type { Operation } from '../page/operation.js';
import { type Rendered, shownText } from '../page/rendered-text.js';
import { contentOf, namesContent, namesRow, placeOf, rowTextOf, type Target } from '../protocol/target.js';
import { checkInFrame } from './anywhere.js';
import { enclosingBlockId } from './block-ids.js';
import { isDefined, noSuchBlock } from './blocks.js';
import { controlsIn, textInField } from './controls.js';
import { findControl, findVisible } from './find.js';
import { askEachFrame, isStrangerTo } from './frame-absence.js';
import { whereIs } from './frame-search.js';
import { gridIn } from './grids.js';
import { findPlace, isEmptyPlace, isOnlyBlock } from './places.js';
import { type Reading, readText } from './read-text.js';
import { missIfTargetUnreadable, type Sought } from './unreadable.js';

export async function confirmHidden(target: Target, operation: Operation): Promise<true | Miss> {
  const { blockId } = target;
  if (await isStrangerTo(target)) return true;
  if (blockId !== undefined && !isDefined(blockId)) return new Miss(() => noSuchBlock(blockId));
  const look = async (): Promise<Miss | undefined> => {
    const control = target.nth && !namesContent(target) ? await findControl(target, operation) : undefined;
    const found =
      control instanceof Miss ? control : control ? [control.surface] : await findVisible(target, operation);
    if (found instanceof Miss) return found instanceof Unanswerable ? found : undefined;
    const text = shownText(found);
    return new Miss(() => `it is visible${text && `, and reads ${quote(text)}`}`);
  };
  const isSought = namesContent(target) || rowTextOf(target) !== undefined || !isOnlyBlock(target);
  const here =
    (await operation.withSweeps('all', look)) ?? (isSought ? missIfTargetUnreadable(target) : undefined);
  if (here || shownFrames().length === 0) return here ?? true;
  // `nth` counts on from one document into the next.
  const { chosen } = target.nth ? await whereIs(target, 'sight', operation) : {};
  const inFrames = await (chosen
    ? checkInFrame(chosen, 'confirmHidden', [], operation)
    : askEachFrame('confirmHidden', target, operation));
  return inFrames instanceof Miss ? inFrames : true;
}

/** An input's value is not text of the page. But where a block is only that input, a person would call it the block's text. */
function isInputHolding(roots: Element[], { blockId }: Target, test: (text: string) => boolean): boolean {
  const [field, second] = controlsIn(roots, ['field']);
  return (
    field !== undefined &&
    !second &&
    !gridIn(roots) &&
    enclosingBlockId(field.element) === blockId &&
    test(textInField(field.element))
  );
}

/** The first reading that passes `test`, or else one that does not. A block with nothing in it reads as no text. */
export async function readEverywhere(
  target: Target,
  test: (text: string) => boolean,
  words: string | undefined,
  operation: Operation,
): Promise<Pick<Reading, 'text' | 'passes'> | Miss> {
  const read = (place: Target): Promise<Reading | Miss> =>
    operation.withSweeps('all', () => readText(place, test, operation, false, words));
  const appearances = namesContent(target) || target.nth !== undefined ? [] : findPlace(target);
  for (let nth = 1; Array.isArray(appearances) && nth < appearances.length; nth += 1) {
    const other = await read({ ...target, nth });
    if (other instanceof Miss || other.passes) return other;
  }
  const reading = await read(target);
  if (reading instanceof Miss) return isBare(target) ? { text: '', passes: test('') } : reading;
  if (
    !reading.passes &&
    !namesRow(target) &&
    Array.isArray(appearances) &&
    isInputHolding(appearances.flat(), target, test)
  ) {
    return new Miss(() => "its input holds that. For an input's value, use expect.value");
  }
  return reading.passes ? reading : (missIfPlaceUnreadable(target, { test, words }) ?? reading);
}

/**
 * All its text, far rows included: one text for each match.
 * `mustBeAll`: the matches are read as one, what cannot be read is a miss, and a block with nothing in it has no text.
 */
export async function readAllText(
  target: Target,
  mustBeAll: boolean,
  operation: Operation,
): Promise<Rendered[] | Miss> {
  const reading = await operation.withSweeps('all', () => readText(target, () => false, operation));
  if (reading instanceof Miss) return mustBeAll && isBare(target) ? [{ source: '', styled: '' }] : reading;
  if (!mustBeAll) return reading.each() ?? [reading.all()];
  return missIfPlaceUnreadable(target, { test: () => true }) ?? [reading.all()];
}

function missIfPlaceUnreadable(target: Target, sought: Sought): Miss | undefined {
  if (namesContent(target)) {
    const { label, role, css } = contentOf(target);
    // A match may itself be a chart or a long list, and more of them may be scrolled away.
    return (label ?? role ?? css) === undefined ? undefined : missIfTargetUnreadable(target, sought);
  }
  // The row that `containing` names has been found, so the rest of the grid does not matter.
  return missIfTargetUnreadable(namesRow(target) ? { ...placeOf(target), row: 0 } : target, sought);
}

function isBare(target: Target): boolean {
  return !namesRow(target) && !target.nth && isEmptyPlace(target);
}
