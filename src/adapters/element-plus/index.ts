import type { Adapter } from '../../targets/adapter.js';

/** Only where its markup says the opposite of what it shows. */
export const elementPlus: Adapter = {
  selectors: {
    chosenLabel: '.el-select__placeholder:not(.is-transparent)',
    ticksByAria: '.el-switch__input',
  },
};
