/** What each page of this document has done, for telling which parts of its config a journey reaches. */

import { isRecord, type Json, toPlain } from '../../base/values/plain.js';
import { type Fields, operatorsIn } from '../../protocol/lowdefy/config-tree.js';
import type { PageActivity } from '../../protocol/mutation.js';
import { isUnfinished, pageIdOf } from './engine.js';
import {
  allContexts,
  blocksOf,
  type LowdefyBlock,
  type LowdefyContext,
  lowdefy,
  shownContext,
} from './page-object.js';

const MOST = { blocks: 500, items: 20, characters: 400 };

function computedIn(blockId: string, block: LowdefyBlock): PageActivity['computed'] {
  const operators = operatorsIn((block as Fields).properties, []);
  const isOutermost = ({ path }: { path: string[] }): boolean => !path.some((key) => key.startsWith('_'));
  return operators
    .filter((each) => isOutermost(each) && each.name !== '_function' && each.path.length > 0)
    .flatMap(({ path }) => {
      const live = path.reduce((holder, key) => Object(holder)[key], block.eval?.properties as unknown);
      const isLong = Array.isArray(live) && live.length > MOST.items;
      const value: Json = isLong ? null : (toPlain(live) ?? null);
      if (!isLong && JSON.stringify(value).length <= MOST.characters) return { blockId, path, value };
      return Array.isArray(live) ? { blockId, path: [...path, 'length'], value: live.length } : [];
    });
}

function activityOf(context: LowdefyContext): PageActivity {
  const isShown = context === shownContext();
  const blocks = Object.entries(blocksOf(context));
  const live = blocks.filter(([, block]) => block.eval?.visible !== false);
  const logged = (context.eventLog ?? []).map(({ blockId = '', eventName = '', ...rest }) => {
    const { responses } = rest as Fields;
    const outcomes = Object.entries(isRecord(responses) ? responses : {}).map(([id, result]) => {
      const { skipped, error } = Object(result);
      return [id, skipped ? 'skipped' : error ? 'failed' : 'ok'];
    });
    return { blockId, eventName, actions: Object.fromEntries(outcomes) };
  });
  const running = blocks.flatMap(([blockId, block]) =>
    Object.entries(block.Events?.events ?? {}).flatMap(([eventName, event]) =>
      isUnfinished(event) ? { blockId, eventName } : [],
    ),
  );
  return {
    pageId: pageIdOf(context) ?? (isShown ? (lowdefy()?.pageId ?? '') : ''),
    isShown,
    liveIds: live.map(([id]) => id),
    events: [...logged, ...running],
    computed: isShown ? live.slice(0, MOST.blocks).flatMap(([id, block]) => computedIn(id, block)) : [],
  };
}

/** `documentId` is another after each load, which loses what the pages did before it. */
export const readActivity = (): { documentId: number; pages: PageActivity[] } => ({
  documentId: performance.timeOrigin,
  pages: allContexts().map(activityOf),
});
