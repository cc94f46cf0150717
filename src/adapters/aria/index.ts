import type { Adapter, Held } from '../../targets/adapter.js';
import { readSections, sectionsIn } from '../../targets/sections.js';
import { dropdownWidget } from './dropdown.js';

const withRole = (roles: string): string =>
  roles
    .split(' ')
    .map((role) => `[role=${role}]`)
    .join();

/** The button after a combobox's input only opens that. */
const COMBOBOX =
  '[role=combobox]:not(select), [aria-haspopup=listbox]:not(input[role=combobox] ~ [tabindex="-1"])';
const MENU_BUTTON = `:is([aria-haspopup]:not([aria-haspopup=false]), button[aria-expanded], [data-toggle=dropdown],
  [data-bs-toggle=dropdown], .dropdown-toggle):not(input, [role=tab])`;
const SUGGESTING =
  'input:is([aria-autocomplete=list], [aria-autocomplete=both], [class*=autocomplete i], [class*=typeahead i])';
/** In a combobox, or in what stands in for a select. A select in its auto-complete mode keeps any text. */
const SEARCH = `:is(input[role=combobox]:not([aria-haspopup=dialog], [aria-haspopup=grid]), [role=combobox] input,
  select:is([aria-hidden=true], [tabindex="-1"], [style*="none"]) + * input):not([class*=select-auto-complete] *)`;

/** It takes no text, only its arrow keys. */
const KEYED_SPIN_BUTTON = '[role=spinbutton]:not(input, [contenteditable], :has(input))';

export const readSlider = (slider: Element): Held => ({
  shown: slider.getAttribute('aria-valuenow') ?? '',
  numeric: true,
});

export const aria: Adapter = {
  selectors: {
    tabPanel: '[role=tabpanel]',
    decoration: '[role=tooltip]',
    dialog: withRole('dialog alertdialog'),
    menu: withRole('menu listbox'),
    tooltip: '[role=tooltip]',
    progress: '[role=progressbar], [aria-busy=true]',
    notice: withRole('alert status'),
    leavesWithPointer: '[role=tooltip]',
    control: withRole(
      'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox treeitem slider spinbutton',
    ),
    disabled: '[aria-disabled=true]',
    loading: ':is(button, [role=button])[aria-busy=true]',
    selected: '[aria-checked=true], [aria-selected=true], [aria-pressed=true]',
    actsOnPress: `[aria-haspopup]:not([aria-haspopup=false]), ${withRole('combobox slider')}`,
    actsOnClick: withRole('button link'),
    opensOnClick: COMBOBOX,
    expanded: '[aria-expanded=true]',
    numeric: '[role=spinbutton]',
    tick: withRole('checkbox radio switch menuitemcheckbox menuitemradio'),
    radio: withRole('radio menuitemradio'),
    dropdown: COMBOBOX,
    listOpener: `${MENU_BUTTON}, ${SUGGESTING}`,
    searchField: SEARCH,
    sideControl: '[role=combobox] :is([class*=__remove], [class*=__clear])',
    listbox: '[role=listbox]',
    choiceGroup: withRole('tablist listbox tree'),
    treeNode: '[role=treeitem]',
    choice: withRole('radio checkbox option tab button menuitemradio menuitemcheckbox'),
    choiceOfDropdown: '[role=option]',
    otherInput: `[role=slider], ${KEYED_SPIN_BUTTON}`,
    slider: `[role=slider]:not(input), ${KEYED_SPIN_BUTTON}`,
    invalid: '[aria-invalid=true]',
    table: withRole('table grid treegrid'),
    row: '[role=row]',
    cell: withRole('cell gridcell rowheader columnheader'),
  },

  readComposite(roots) {
    const sections = sectionsIn(roots);
    return sections && readSections(sections);
  },

  claim(element) {
    if (element.matches(`[role=slider], ${KEYED_SPIN_BUTTON}`)) return { read: () => readSlider(element) };
    const opensList = element.matches(`${COMBOBOX}, ${MENU_BUTTON}, ${SUGGESTING}, select`);
    return opensList ? dropdownWidget(element) : undefined;
  },
};
