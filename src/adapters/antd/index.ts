import { closest, matching, queryFirst } from '../../page/dom.js';
import { hasTrait } from '../../page/traits.js';
import type { Adapter, Held, Widget } from '../../targets/adapter.js';
import { controlsIn, isTicked, textInField } from '../../targets/controls.js';
import { nameOf } from '../../targets/names.js';
import { confirmAndLeave } from '../../targets/text-entry.js';
import { readSlider } from '../aria/index.js';
import { pickerWidget, readRange } from './picker.js';
import { optionListWidget, selectWidget } from './select.js';
import { SELECTORS } from './selectors.js';

const ACTIVE_PAGE = '.ant-pagination-item-active';

/** A pagination's "Go to" acts on Enter, and then empties itself. */
function pageJumper(field: Element): Widget {
  const activePage = (): Element | null =>
    queryFirst(`${ACTIVE_PAGE} > *`, closest(field, '.ant-pagination') ?? field);
  return { entry: { commit: confirmAndLeave, kept: () => textInField(activePage() ?? field) } };
}

function readPagination(roots: Element[]): Held | undefined {
  const [page] = matching(roots, ACTIVE_PAGE);
  return page && matching(roots, 'table').length === 0
    ? { shown: page.textContent ?? '', numeric: true }
    : undefined;
}

/** A range has two thumbs. A rating may have a box beside its slider, such as "N/A", which then is its value. */
function readRating(roots: Element[]): Held | undefined {
  const thumbs = matching(roots, '.ant-slider [role=slider]');
  const [slider] = thumbs;
  if (!slider) return undefined;
  if (thumbs.length > 1) return { shown: thumbs.map((thumb) => String(readSlider(thumb).shown)) };
  const ticked = [...controlsIn(roots, ['tick'])].find(({ element }) => isTicked(element));
  return ticked ? { shown: nameOf(ticked), numeric: true } : readSlider(slider);
}

export const antd: Adapter = {
  selectors: SELECTORS,

  claim(element) {
    if (hasTrait(element, 'virtualList') && closest(element, '.ant-select-dropdown'))
      return optionListWidget(element);
    const select = closest(element, '.ant-select');
    if (select) return selectWidget(select);
    const picker = closest(element, '.ant-picker');
    if (picker) return pickerWidget(picker, element);
    return element.matches('.ant-pagination-options-quick-jumper input') ? pageJumper(element) : undefined;
  },

  readComposite: (roots) => readPagination(roots) ?? readRange(roots) ?? readRating(roots),
};
