/** The kinds of element that the engine asks about. Each adapter says, in CSS, which of its elements are which. */
import { closest } from './dom.js';

interface Appearance {
  /** Still in the page, but on its way out or already shut. Nothing in it counts as visible. */
  leaving: string;
  /** Those of `leaving` that are a grid's rows. */
  removedRow: string;
  collapsed: string;
  tabPanel: string;
  /** Has `overflow: hidden`, and is scrolled by its widget all the same. */
  scrolledByScript: string;
  /** Draws something though it has no text. */
  picture: string;
  /** Comes and goes with any pointer, so it is no effect of an action. */
  decoration: string;
  /** Is only there to hold a `decoration`. */
  decorationHolder: string;
  /** It, or what it generates, is the mark that a click leaves. Nothing waits for the end of that animation. */
  ripple: string;
  /** Spins for ever, and may stay behind unseen when its button is done loading. */
  buttonSpinner: string;
  /** A React component that hides itself by a timer, whose id it keeps in a ref. */
  fadingScrollbar: string;
  /** Stands where content will be once it has loaded. */
  skeleton: string;
}

interface Layers {
  dialog: string;
  /** Lies around a dialog, and may carry its id. */
  dialogFrame: string;
  dialogTitle: string;
  /** A dialog that is rendered apart from the component that asked for it. */
  detachedDialog: string;
  /** A dialog's own buttons. */
  okButton: string;
  cancelButton: string;
  closeButton: string;
  popup: string;
  /** A popup that stays for as long as its input has the focus. */
  inputPopup: string;
  /** Either a popup or a part of the page. How it is placed tells which. */
  menu: string;
  /** A menu that is never a popup. */
  menuBar: string;
  tooltip: string;
  /** Says that something is under way, as a spinner does. */
  progress: string;
  /** A toast or an alert. */
  notice: string;
  /** Goes away when the pointer does. */
  leavesWithPointer: string;
}

interface Controls {
  control: string;
  /** A part of a control that does something else than the control does, such as its clear button. */
  sideControl: string;
  /** What a person sees of the inputs in it, which are themselves hidden. */
  inputBox: string;
  /** Takes clicks without being a control. */
  clickable: string;
  /** It and all in it ignore input. */
  disabled: string;
  disabledUpload: string;
  /** Ignores input for now, without being disabled. */
  loading: string;
  selected: string;
  /** Acts on the press, so the page may change under the pointer before the release. */
  actsOnPress: string;
  /** Is known to need the whole click. */
  actsOnClick: string;
  /** May open its popup a moment after the pointer comes to rest on it. */
  opensOnHover: string;
  opensOnClick: string;
  /** A control whose popup or panel is open. */
  expanded: string;
  /** The box around a control whose popup is open. */
  expandedBox: string;
}

interface Inputs {
  /** Takes typed text. */
  field: string;
  /** An input that shows no words of its own, and is known by its label. */
  labelledInput: string;
  fieldLabel: string;
  /** In an app of our framework, whose blocks are known, it takes a whole text as it takes keys. */
  plainField: string;
  password: string;
  numeric: string;
  /** Holds a number's field and its steppers, and takes the number when the field loses the focus. */
  numberBox: string;
  /** The field in which a dropdown is searched. Text typed there is no value. */
  searchField: string;
  /** Holds a field that is only there while something is being edited. */
  inlineEditor: string;
  /** A code editor that draws its own text, and the unseen field in it that takes the keys. */
  drawnEditor: string;
  editorKeys: string;
  /** A click on it opens an `inlineEditor`. */
  editButton: string;
  /** F2 on it opens an `inlineEditor`. */
  editableCell: string;
  /** Is set to a number by its keys. */
  slider: string;
  /** A checkbox, radio or switch. */
  tick: string;
  radio: string;
  /** A native box whose `aria-checked` is right, and whose own state is not. */
  ticksByAria: string;
  /** Shows what a dropdown holds, though its class calls it a placeholder. */
  chosenLabel: string;
  /** Offers a list of options. Some adapter must claim it with a `select`. */
  dropdown: string;
  /** What is in it belongs to a dropdown, and is no choice of its own. */
  dropdownPart: string;
  /** No `dropdown`, but has a list to choose from: a button with a menu, or a field with suggestions. */
  listOpener: string;
  listbox: string;
  /** Its value is whichever of its choices is chosen, whatever inputs it holds. */
  choiceGroup: string;
  treeNode: string;
  /** One of a group, which `select` chooses with a click. */
  choice: string;
  /** A `choice` that, next to a dropdown, is taken to belong to it. */
  choiceOfDropdown: string;
  /** A choice that is no control, such as a slider's mark. */
  mark: string;
  /** A choice that is no control, and is known by any of its lines. */
  cardChoice: string;
  /** Shows the choices under it, which are folded away. */
  unfoldButton: string;
  /** Holds a value, and is no `field`, `tick` or `dropdown`. */
  otherInput: string;
  required: string;
  invalid: string;
}

interface Grids {
  /** Renders only the rows near its viewport. Some adapter must claim it with a `grid`. */
  virtualGrid: string;
  /** Renders only the items near its viewport. Some adapter must claim it with a `windowed`. */
  virtualList: string;
  /** Is read by its `row`s and `cell`s. */
  table: string;
  row: string;
  /** A row that states its number in `data-row-index`. */
  numberedRow: string;
  /** A row that holds no data, such as a footer. */
  extraRow: string;
  cell: string;
  gridHeader: string;
}

export type Selectors = Partial<Appearance & Layers & Controls & Inputs & Grids>;
export type Trait = keyof Selectors;

/** Every kind of control that holds a value. */
export const INPUTS: Trait[] = ['field', 'tick', 'dropdown', 'otherInput'];

const NOTHING = ':not(*)';
const known = new Map<string, string>();

export function addSelectors(selectors: Selectors): void {
  for (const [trait, selector] of Object.entries(selectors))
    known.set(trait, known.has(trait) ? `${known.get(trait)}, ${selector}` : selector);
}

/** Matches what has any of these traits, in any library. */
export function selectorFor(...traits: Trait[]): string {
  return traits.map((trait) => known.get(trait) ?? NOTHING).join();
}

export function hasTrait(element: Element, trait: Trait): boolean {
  return element.matches(known.get(trait) ?? NOTHING);
}

/** The element itself, or the nearest around it, that has one of these traits. */
export function closestWith(element: Element, ...traits: Trait[]): Element | null {
  return closest(element, selectorFor(...traits));
}
