import { closest } from '../../page/dom.js';
import type { Adapter } from '../../targets/adapter.js';
import { agGridOf, agWindowOf } from './grid.js';
import { AG_GRID } from './viewport.js';

/** A removed row lingers under its old index while it fades. */
const FADING = '.ag-opacity-zero';

export const agGrid: Adapter = {
  selectors: {
    leaving: FADING,
    removedRow: FADING,
    scrolledByScript: '.ag-root *',
    popup: '.ag-popup-child',
    inlineEditor: '.ag-cell-inline-editing',
    plainField: '.ag-input-field-input',
    editableCell: '.ag-cell',
    virtualGrid: AG_GRID,
    gridHeader: '.ag-header',
  },

  claim(element) {
    if (element.matches(AG_GRID)) return { grid: agGridOf(element), windowed: agWindowOf(element) };
    const id = element.getAttribute('col-id');
    return id === null
      ? undefined
      : { column: { id, pinnedLast: closest(element, '[class*="pinned-right"]') !== null } };
  },
};
