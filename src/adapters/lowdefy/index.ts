import { childrenOf } from '../../page/dom.js';
import type { Framework } from '../../page/framework.js';
import type { Adapter } from '../../targets/adapter.js';
import type { BlockModel } from '../../targets/block-model.js';
import { virtualListOf } from '../../targets/virtual-list.js';
import { lowdefySignals, markEarlierActivity } from './activity.js';
import { lowdefyBlocks, SKELETON } from './blocks.js';
import { lowdefy, requestIds, shownContext } from './page-object.js';
import { takeProblems } from './problems.js';

/** A ListSelector's cards are in a list by Virtuoso. */
const CARD_LIST = '[data-testid=virtuoso-item-list]';

/** Lowdefy's own markup. Most of its blocks are antd's or AG Grid's. */
export const lowdefyMarkup: Adapter = {
  selectors: {
    clickable: '[data-event]',
    table: '.lf-table, :has(> .lf-table-row)',
    row: '.lf-table-row[data-row-index]',
    numberedRow: '.lf-table-row',
    cell: '[data-col-key]',
    skeleton: SKELETON,
    virtualList: CARD_LIST,
  },

  claim: (element) =>
    element.matches(CARD_LIST)
      ? { windowed: virtualListOf({ element, items: () => childrenOf(element) }) }
      : undefined,
};

export const lowdefyApp: Framework & BlockModel = {
  ...lowdefyBlocks,
  isPresent: () => lowdefy() !== undefined,
  pageId: () => lowdefy()?.pageId,
  state: () => shownContext()?.state,
  explainMissingState: (path) =>
    lowdefyBlocks.block(path)?.isInvisible
      ? `Block "${path}" is not visible, and Lowdefy keeps no state for an invisible input.`
      : undefined,
  requestIds: () => requestIds(shownContext()),
  signals: lowdefySignals,
  markEarlierActivity,
  takeProblems,
  isServerCall: (address) => address.includes('/api/'),
  onlyTellsOfEdits: (address) => lowdefy() !== undefined && address.endsWith('/api/reload'),
  isPageLoad: (address) => /\/(api\/page|_next)\//.test(address),
};
