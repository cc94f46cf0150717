/** The input that the person is working. However they go about it, only what it holds in the end is recorded. */

import {
  closest,
  contains,
  focusedElement,
  pageBody,
  parentOf,
  queryAll,
  selfAndAncestors,
} from '../page/dom.js';
import { withFrozenPage } from '../page/frozen.js';
import { closestWith, hasTrait } from '../page/traits.js';
import type { Intent } from '../protocol/recording.js';
import type { Target } from '../protocol/target.js';
import { labelOf } from '../survey/input-entries.js';
import {
  heldIn,
  holdsSeveral,
  targetOfInput,
  type WholeInput,
  wholeInputsIn,
} from '../survey/whole-inputs.js';
import { widgetPart } from '../targets/adapter.js';
import { asControl, textInField } from '../targets/controls.js';
import { floatingAround, layers } from '../targets/layers.js';
import { lastingTargets } from '../targets/target-for.js';
import { Gesture } from './channel.js';

const LEVELS_TO_SIDE_CONTROL = 3;
const MANY_LINES = 'textarea, [contenteditable]';

/** A button may have turned one into plain text since. */
const passwordFields = new WeakSet<Element>();

function allInputs(): WholeInput[] {
  const body = pageBody();
  const all = body ? withFrozenPage(() => wholeInputsIn([body])) : [];
  for (const { control } of all)
    if (hasTrait(control.element, 'password')) passwordFields.add(control.element);
  return all;
}

export const isPassword = (element: Element): boolean =>
  passwordFields.has(element) || element.matches('[name*=passw i], [id*=passw i]');

/** Leaves out the field that is being typed into, which holds only a part of one. */
export function passwordsInPage(): string[] {
  const typing = InputInPlay.current?.input.control.element;
  return queryAll('input')
    .filter((field) => field !== typing && hasTrait(field, 'password'))
    .map(textInField)
    .filter(Boolean);
}

/** The input that the element is a part of. Its clear button may lie beside it. */
export function inputAround(element: Element, all = allInputs()): WholeInput | undefined {
  const side = closestWith(element, 'sideControl');
  const beside = side ? [...selfAndAncestors(parentOf(side))].slice(0, LEVELS_TO_SIDE_CONTROL) : [];
  return (
    all.find(({ control }) => contains(control.element, element)) ??
    all.find(({ box }) => contains(box, element)) ??
    beside.map((around) => all.find(({ box }) => contains(around, box))).find(Boolean)
  );
}

export function aimAtInput(input: WholeInput): Target | undefined {
  const { element } = input.control;
  const cell = closestWith(element, 'inlineEditor') && closestWith(element, 'cell');
  return (cell && lastingTargets(asControl(cell)).byPlace) || targetOfInput(input, allInputs());
}

export class InputInPlay {
  static current?: InputInPlay;
  private readonly gesture?: Gesture;
  private readonly aim: Target | undefined;
  private readonly label: string;
  private readonly layersBefore = layers().flat();
  private readonly opensItself: boolean;
  private readonly isMultiple: boolean;
  private held: string[];
  /** The options that were pressed. */
  private chosen: string[] = [];
  /** The other presses since its value last changed. They count when they led to no change. */
  private presses: Intent[] = [];
  private opener?: Intent;
  /** Enter was the last key, in a field of many lines. If that empties the field, it has sent its text. */
  private maySend = false;
  /** False while it is only typed into, since what the app then does to its text is no intent of the person. */
  private followsPage = true;

  /** `before` is undefined when the change came before we could look. */
  private constructor(
    readonly input: WholeInput,
    private readonly before: string[] | undefined,
  ) {
    this.aim = aimAtInput(input);
    this.label = labelOf(input.control);
    this.held = before ?? heldIn(input);
    this.opensItself = closestWith(input.control.element, 'inlineEditor') !== null;
    this.isMultiple = holdsSeveral(input);
    // A gesture looks at the page as it begins, and by then this must be known as the input in play.
    InputInPlay.current = this;
    this.gesture = new Gesture();
  }

  /** Goes on with the input that is in play, if it is this one. */
  static at(input: WholeInput, { hasChanged = false } = {}): InputInPlay {
    if (InputInPlay.current?.input.control.element === input.control.element) return InputInPlay.current;
    InputInPlay.end();
    return new InputInPlay(input, hasChanged ? undefined : heldIn(input));
  }

  static end(): void {
    InputInPlay.current?.update();
    InputInPlay.current = undefined;
  }

  get hasIntents(): boolean {
    return (this.gesture?.intents.length ?? 0) > 0;
  }

  get hasPopup(): boolean {
    return layers().some((roots) => roots.some((root) => !this.layersBefore.includes(root)));
  }

  /** Enter is then a part of giving it a value. */
  get takesEnter(): boolean {
    const { kind, control } = this.input;
    const { element } = control;
    const isCommitted = this.opensItself || widgetPart(element, 'entry')?.commit !== undefined;
    return kind === 'dropdown' || (kind === 'field' && (element.matches(MANY_LINES) || isCommitted));
  }

  /** Whether the element is in a list or picker that has opened for it. */
  hasInPopup(element: Element): boolean {
    const isForm = (root: Element): boolean =>
      hasTrait(root, 'dialog') && wholeInputsIn([root]).some(({ kind }) => kind === 'field');
    const isNewAround = (root: Element): boolean =>
      !this.layersBefore.includes(root) && contains(root, element) && !isForm(root);
    const isInFloatingList =
      closest(element, '[role=listbox], [role=option]') !== null &&
      (this.input.kind === 'dropdown' || floatingAround(element, this.input.box) !== undefined);
    return (
      isInFloatingList || closestWith(element, 'inputPopup') !== null || layers().flat().some(isNewAround)
    );
  }

  typed(): void {
    this.maySend = false;
    this.followsPage = true;
    this.chosen = this.isMultiple ? this.chosen : [];
    this.update();
    this.followsPage = this.input.kind !== 'field';
  }

  /** A press on the input itself, or a key that is no text. */
  worked(opener?: Intent): void {
    this.followsPage = true;
    this.opener ??= opener;
    if (!this.isMultiple) this.chosen = [];
  }

  entered(): void {
    this.update();
    this.worked();
    this.maySend = this.input.control.element.matches(MANY_LINES) && this.held.length > 0;
  }

  /** An option that has yet to fade in shows no name. Then only what the input comes to hold tells of it. */
  chose(option: string): void {
    this.followsPage = true;
    this.chosen = [...(this.isMultiple ? this.chosen : []), option].filter(Boolean);
    this.update();
  }

  pressedInPopup(intent: Intent | undefined): void {
    this.followsPage = true;
    if (intent) this.presses.push(intent);
    this.update();
  }

  update(): void {
    const { element } = this.input.control;
    // A list that is being searched does not show what it holds.
    const isSearched =
      this.input.kind === 'dropdown' && this.hasPopup && element === focusedElement() && !this.isMultiple;
    const held = this.followsPage && element.isConnected ? heldIn(this.input) : this.held;
    if (this.maySend && held.length === 0) {
      InputInPlay.current = undefined;
      this.gesture?.is([...this.gesture.intents, { kind: 'press', key: 'Enter' }]);
      return;
    }
    if (held.join('\n') !== this.held.join('\n') && !(isSearched && held.length === 0)) {
      this.held = held;
      this.presses = [];
    }
    const values = this.aim
      ? this.valueIntents(this.aim).map((intent) => ({ ...intent, label: this.label }))
      : [];
    const opening = this.presses.length > 0 && values.length === 0 && this.opener ? [this.opener] : [];
    // The press that closes a picker, after its value has been set, is a part of setting it.
    const isPicker = values.length > 0 && this.opener !== undefined && this.presses.every(closesPicker);
    this.gesture?.is([...values, ...opening, ...(isPicker ? [] : this.presses)]);
  }

  private valueIntents(aim: Target): Intent[] {
    const { held, before, chosen, opensItself } = this;
    const select = (value: string): Intent => ({ kind: 'select', aim, value });
    const isSame = held.join('\n') === before?.join('\n');
    if (chosen.length > 0 && (isSame ? !this.isMultiple || held.length === 0 : !this.isMultiple))
      return chosen.map(select);
    if (isSame) return [];
    if (held.length === 0) return [{ kind: 'clear', aim }];
    if (this.input.kind !== 'dropdown') {
      const value = held.join(' ');
      return [{ kind: 'fill', aim, value, isPassword: isPassword(this.input.control.element), opensItself }];
    }
    const hasLostOne = this.isMultiple && before?.some((label) => !held.includes(label));
    return hasLostOne
      ? [{ kind: 'clear', aim }, ...held.map(select)]
      : held.filter((label) => !before?.includes(label)).map(select);
  }
}

const closesPicker = ({ label = '', isDoubtful }: Intent): boolean =>
  isDoubtful === true || /^(ok|done|apply|close|cancel)$/i.test(label);
