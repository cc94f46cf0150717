import { focus, isTag } from '../../page/dom.js';
import { hasTrait } from '../../page/traits.js';
import type { Adapter } from '../../targets/adapter.js';
import { heldByChoice } from '../../targets/adapter.js';
import { standInOf } from '../../targets/choice-box.js';
import { isFileInput } from '../../targets/controls.js';
import { DATALIST } from './datalist.js';
import { chooseFromNativeSelect, clearNativeSelect, readNativeOptions, readNativeSelect } from './select.js';
import { cellWidget, tableWidget } from './table.js';

const ofType = (types: string): string =>
  types
    .split(' ')
    .map((type) => `[type=${type}]`)
    .join();

const EDITABLE = '[contenteditable=""], [contenteditable=true i], [contenteditable=plaintext-only i]';
/** These have no text to type: what their keys do depends on the locale. So they get no real input. */
const SET_DIRECTLY = ['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range'];

// Taken before the app can replace it. React also hides it on each input, to ignore values set by script.
const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')?.set;

function setDirectly(input: HTMLInputElement, text: string): void {
  focus(input);
  setValue?.call(input, text);
  for (const type of ['input', 'change']) input.dispatchEvent(new Event(type, { bubbles: true }));
}

export const html: Adapter = {
  selectors: {
    collapsed: 'details:not([open])',
    picture:
      'img, svg, canvas, video, audio, iframe, frame, object, embed, input, textarea, select, button, progress, meter, hr',
    decoration: 'head, style, [class*=ripple], [class*=Ripple]',
    progress:
      'progress, [class*=spin i], [id*=spin i], [class*=loading i], [id*=loading i], [class*=loader i], [id*=loader i]',
    notice: '[class*=toast i], [id*=toast i], [class*=snackbar i]',
    dialog: 'dialog',
    dialogTitle: 'h1, h2, h3, h4',
    popup: ':popover-open',
    control: `button, a, input:not([type=hidden]), select, textarea, summary, ${EDITABLE}`,
    clickable: '[onclick], th:is([aria-sort], [tabindex="0"])',
    disabled: 'a[disabled]',
    actsOnPress: `select, option, textarea, input:not(${ofType('checkbox radio submit button')})`,
    actsOnClick: 'button, a, input',
    opensOnClick: '[popovertarget], summary',
    expanded: 'details[open] > summary',
    field: `input:not(${ofType('hidden checkbox radio button submit reset image file')}), textarea, ${EDITABLE}`,
    labelledInput: `textarea, input:not(${ofType('checkbox radio button submit reset image')})`,
    password: '[type=password], [autocomplete$=-password]',
    numeric: '[type=number]',
    tick: ofType('checkbox radio'),
    radio: '[type=radio]',
    dropdown: 'select',
    listOpener: 'input[list]',
    choice: `${ofType('checkbox radio')}, button`,
    choiceOfDropdown: 'button',
    otherInput: 'input[type=file]',
    required: ':required',
    invalid: ':user-invalid',
    table: 'table',
    row: 'tr',
    extraRow: 'thead > *, tfoot > *',
    cell: 'td, th',
    gridHeader: 'thead',
  },

  claim(element) {
    if (isTag(element, 'input') && element.list && !SET_DIRECTLY.includes(element.type)) return DATALIST;
    if (isTag(element, 'select') && !standInOf(element))
      return {
        read: () => readNativeSelect(element),
        select: chooseFromNativeSelect,
        clear: clearNativeSelect,
        readOptions: readNativeOptions,
      };
    if (isTag(element, 'input') && SET_DIRECTLY.includes(element.type))
      return { entry: { set: (text) => setDirectly(element, text) } };
    if (isFileInput(element))
      return {
        read: () =>
          heldByChoice(
            Array.from(element.files ?? [], ({ name }) => name),
            element.multiple,
          ),
      };
    return hasTrait(element, 'table') ? tableWidget(element) : cellWidget(element);
  },
};
