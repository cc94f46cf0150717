/** antd's classes, in releases 4 to 6. */
import type { Selectors } from '../../page/traits.js';

const INPUT_POPUP = '.ant-select-dropdown, .ant-picker-dropdown';
const HOVER_POPUP = '.ant-dropdown, .ant-popover, .ant-menu-submenu-popup';
const NOTICE = '.ant-message, .ant-notification';
const DIALOG_BUTTON = ':is(.ant-modal-footer, .ant-modal-confirm-btns) > .ant-btn';
const CAN_BE_DISABLED =
  'btn select select-item-option menu-item dropdown-menu-item tabs-tab pagination slider picker-cell tree-treenode select-tree-treenode';

export const SELECTORS: Selectors = {
  // A closed drawer still measures the whole viewport.
  leaving: `.ant-drawer:not(.ant-drawer-open), :is(.ant-modal, .ant-tooltip, ${INPUT_POPUP}, ${HOVER_POPUP})[class*="-leave"]`,
  collapsed: '.ant-collapse-item:not(.ant-collapse-item-active)',
  scrolledByScript: '.ant-select-dropdown *',
  ripple: '.ant-wave, .ant-click-animating-node, [ant-click-animating-without-extra-node=true]',
  buttonSpinner: '.ant-btn-loading-icon .anticon-spin, .ant-btn-loading-icon svg',
  fadingScrollbar: '[class*="-list-scrollbar "], [class$=-list-scrollbar]',
  decoration: '.ant-wave, .ant-tooltip, .ant-click-animating-node',
  decorationHolder: ':has(.ant-tooltip)',
  dialog: '.ant-drawer-content',
  dialogFrame: '.ant-drawer',
  dialogTitle: '.ant-modal-title, .ant-modal-confirm-title, .ant-drawer-title',
  detachedDialog: '.ant-modal-confirm',
  okButton: `${DIALOG_BUTTON}:last-child`,
  cancelButton: `${DIALOG_BUTTON}:first-child:not(:last-child)`,
  closeButton: '.ant-modal-close, .ant-drawer-close',
  skeleton: '.ant-skeleton, .ant-card-loading-content',
  popup: `${INPUT_POPUP}, ${HOVER_POPUP}`,
  inputPopup: INPUT_POPUP,
  menuBar: '.ant-menu-root',
  notice: NOTICE,
  leavesWithPointer: `.ant-tooltip, ${HOVER_POPUP}, ${NOTICE}`,
  control: '.ant-select-item-option',
  sideControl:
    '.ant-select-clear, .ant-select-selection-item-remove, .ant-tag-close-icon, .ant-picker-clear, .ant-input-clear-icon',
  inputBox: '.ant-select',
  disabled: CAN_BE_DISABLED.split(' ')
    .map((widget) => `.ant-${widget}-disabled`)
    .join(),
  disabledUpload: '.ant-upload-disabled',
  // A loading button is not `disabled`, and swallows the click.
  loading: '.ant-btn-loading, .ant-switch-loading',
  selected:
    '.ant-select-item-option-selected, [class*="-tree-node-selected"], [class*="-tree-treenode-checkbox-checked"] > *',
  actsOnPress: '.ant-slider *',
  opensOnHover: '.ant-dropdown-trigger:not(.ant-dropdown-open), .ant-menu-submenu-title[aria-expanded=false]',
  opensOnClick: '.ant-select, .ant-picker',
  expandedBox: '.ant-select-open, .ant-dropdown-open, .ant-tooltip-open, .ant-popover-open',
  plainField: '.ant-input, .ant-input-number input, .ant-select input, .ant-pagination input',
  progress: '.ant-spin, .ant-skeleton',
  fieldLabel: '.ant-form-item-label',
  password: '.ant-input-password input',
  numberBox: '.ant-input-number',
  searchField: '.ant-select:not(.ant-select-auto-complete) input',
  inlineEditor: '.ant-typography-edit-content',
  editButton: '.ant-typography-edit',
  dropdownPart: '.ant-select, .ant-select-dropdown',
  mark: '.ant-slider-mark-text, .ant-pagination-item',
  cardChoice: '.ant-card[aria-selected], .ant-tree-node-content-wrapper',
  unfoldButton: '.ant-tree-switcher_close, .ant-select-tree-switcher_close',
  virtualList: '.ant-select-dropdown [class$="list-holder"]',
  table: '.ant-table',
  extraRow: '.ant-table-placeholder, .ant-table-measure-row, .ant-table-expanded-row',
};
