/** The target key `control`: a block's own buttons, which may be rendered far from it. */
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { contains, matching } from '../page/dom.js';
import { Miss, Unanswerable } from '../page/miss.js';
import { closestWith, hasTrait, selectorFor, type Trait } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import { namesRow, type Target } from '../protocol/target.js';
import { blockModel } from './block-model.js';
import { asControl, type Control } from './controls.js';

const DIALOG_BUTTONS = new Map<string, Trait>([
  ['ok', 'okButton'],
  ['cancel', 'cancelButton'],
  ['close', 'closeButton'],
]);

/** Those that show. `roots` are the block, row or cell, when that is in view. */
export function ownControls(target: Target, roots: Element[]): Control[] {
  const { blockId = '', control = '', rowKey } = target;
  const isInPlace = (mark: { element: Element; rowKey?: string }): boolean =>
    !namesRow(target) ||
    roots.some((root) => contains(root, mark.element)) ||
    // A row's menu opens outside the row.
    (rowKey !== undefined && mark.rowKey === rowKey && !closestWith(mark.element, 'virtualGrid', 'table'));
  const marked = (blockModel.markedControls(blockId) ?? []).filter(
    (mark) => mark.key === control && isInPlace(mark),
  );
  const trait = DIALOG_BUTTONS.get(control);
  const dialogs = roots.filter((root) => hasTrait(root, 'dialog'));
  const elements =
    marked.length > 0 || !trait
      ? marked.map(({ element }) => element)
      : matching(dialogs, selectorFor(trait));
  return elements.filter(isShown).map(asControl);
}

export function noOwnControl({ blockId = '', control = '' }: Target): Miss {
  const marked = blockModel.markedControls(blockId);
  if (!marked && !(DIALOG_BUTTONS.has(control) && blockModel.block(blockId)?.kind === 'dialog')) {
    return new Unanswerable(
      () =>
        'this release of Lowdefy does not mark its controls. Here, control takes ok, cancel or close of a Modal, ConfirmModal or Drawer. For others, use text',
    );
  }
  const keys = (marked ?? []).filter(({ element }) => isShown(element)).map(({ key }) => key);
  return new Miss(() => `it shows no control ${quote(control)}.${suggest(control, keys, 'Its controls')}`);
}
