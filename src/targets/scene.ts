/** Reads the page for a comparison of before and after. It reads as the checks do, so that what it finds would pass them. */

import { normalise } from '../base/text/matching.js';
import { groupBy } from '../base/values/group-by.js';
import { isRecord, type Json, toJsonText, toPlain } from '../base/values/plain.js';
import { childNodesOf, closest, isTag, isText, pageBody, queryAll, queryFirst } from '../page/dom.js';
import { isFrame } from '../page/frames.js';
import { framework } from '../page/framework.js';
import { withFrozenPage } from '../page/frozen.js';
import { Miss } from '../page/miss.js';
import { renderedText } from '../page/rendered-text.js';
import { liveState, stateAt } from '../page/state.js';
import { closestWith, selectorFor, type Trait } from '../page/traits.js';
import { type Scene, type SceneBlock, type SceneText, TOO_LARGE } from '../protocol/scene.js';
import { blockIdOf, enclosingBlockId } from './block-ids.js';
import { blockModel } from './block-model.js';
import { findBlock } from './blocks.js';
import { blocksAround } from './dialog-owner.js';
import { gridIn } from './grids.js';
import { openDialogs } from './layers.js';

const MOST = { blocks: 500, texts: 1000, keys: 200, items: 20, depth: 8, characters: 400, text: 100 };

function briefState(value: Json, depth = 0): Json {
  if (isRecord(value)) {
    const entries = Object.entries(value) as [string, Json][];
    return depth >= MOST.depth || (depth > 0 && entries.length > MOST.keys)
      ? { [TOO_LARGE]: null }
      : Object.fromEntries(entries.map(([key, child]) => [key, briefState(child, depth + 1)]));
  }
  const length = Array.isArray(value) ? value.length : null;
  const isLarge = (length ?? 0) > MOST.items || toJsonText(value).length > MOST.characters;
  return isLarge ? { [TOO_LARGE]: length } : value;
}

function readBlocks(): SceneBlock[] {
  const wrappers = groupBy(queryAll('*'), blockIdOf);
  wrappers.delete(undefined);
  const dialogs = openDialogs();
  return [...wrappers].slice(0, MOST.blocks).flatMap(([id = '', own]) => {
    const found = findBlock(id, own, dialogs);
    const [roots] = found instanceof Miss ? [] : found;
    if (!roots) return [];
    const holdsOthers = queryAll('[id]', roots[0]).some(blockIdOf);
    const table = holdsOthers || blockModel.block(id)?.kind === 'details' ? undefined : gridIn(roots);
    const grid = table && !closestWith(table.element, 'inputPopup') ? table : undefined;
    const firstCell = grid && queryFirst(selectorFor('cell'), grid.element);
    return {
      id,
      parentId: blocksAround(own[0] ?? null).find((each) => each !== id),
      rows: grid?.reachableRowCount(),
      firstRow: firstCell ? grid.rowOf(firstCell) : undefined,
    };
  });
}

function kindOf(element: Element): SceneText['kind'] {
  if (closestWith(element, 'notice')) return 'notice';
  if (closest(element, 'h1, h2, h3, h4, h5, h6, [role=heading]')) return 'heading';
  return closestWith(element, 'control', 'gridHeader') || closest(element, 'label') ? 'control' : undefined;
}

/** `whole` is all that the element shows. */
export function sceneTextOf(element: Element, whole: string): SceneText {
  // Finding whose a dialog is takes time, so a wrapper is tried first.
  const blockId = enclosingBlockId(element) ?? blocksAround(element)[0];
  const text =
    whole.length > MOST.text ? [...whole].slice(0, MOST.text).join('').replace(/ \S*$/, '') : whole;
  return {
    text,
    isCut: text !== whole || undefined,
    isShared: closest(element, 'nav, footer, header:not(main *, article *)') !== null || undefined,
    blockId,
    kind: kindOf(element),
  };
}

function readTexts(leftOut: Trait[]): SceneText[] {
  const texts: SceneText[] = [];
  const visit = (element: Element, { source }: { source: string }): void => {
    const hasOwnText =
      isFrame(element) || [...childNodesOf(element)].some((node) => isText(node) && node.data.trim());
    if (!hasOwnText || texts.length >= MOST.texts) return;
    const whole = normalise(source);
    if (!/[\p{L}\p{N}]/u.test(whole) || leftOut.some((trait) => closestWith(element, trait))) return;
    // A label around a native list reads as its own words and the list's value.
    if (isTag(element, 'label') && queryFirst('select', element)) return;
    const seen = sceneTextOf(element, whole);
    const block = seen.blockId === undefined ? undefined : blockModel.block(seen.blockId);
    // An input block shows its label and its value. Only its complaint is news.
    if (block?.kind !== 'input') texts.push(seen);
    else if (block.error === whole) texts.push({ ...seen, kind: 'complaint' });
  };
  const body = pageBody();
  if (body) renderedText(body, { visit });
  return texts;
}

/** Texts in elements with a trait that is `leftOut` are not read. */
export function readScene(leftOut: Trait[] = []): Scene {
  const state = stateAt('') instanceof Miss ? undefined : briefState(toPlain(liveState()) ?? null);
  return withFrozenPage(() => ({
    url: location.href,
    isLowdefy: framework.isPresent(),
    state,
    blocks: readBlocks(),
    texts: readTexts(leftOut),
  }));
}
