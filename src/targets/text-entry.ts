/** Replacing the text of one field, and seeing that it was kept. */

import { holdsTyped } from '../base/text/matching.js';
import { describeHeld } from '../base/text/partial-values.js';
import { count, quote } from '../base/text/wording.js';
import { blur, focus, focusedElement, isTag } from '../page/dom.js';
import { framework } from '../page/framework.js';
import { guardTyping } from '../page/guard.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import { closestWith, hasTrait } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import { type TextEntry, widgetPart } from './adapter.js';
import { awaitsEndOfRange, floatingCalendars, looksLikeDate, pressBeside } from './calendar.js';
import { type Control, textInField } from './controls.js';
import { emptyEditor, fillEditor, isPlainWords } from './editor-entry.js';
import { isEditor } from './editor-text.js';
import { approach, clickOn } from './pointer.js';
import { typeKeys } from './typing.js';

export interface Input extends Control {
  /** The element is no field yet, and gets one in this way. */
  opensBy?: 'click' | 'F2' | 'Enter';
}

/** Fields that a key has opened, and that Enter closes. */
const cellEditors = new WeakSet<Element>();

/** Calendars that were left open for the end of their range. */
const openForRange = new WeakSet<Element>();

const entryOf = (field: Element): TextEntry => widgetPart(field, 'entry') ?? {};

/** Editable paragraphs and grid cells get their field when they are opened. */
async function* reachField(find: Probe<Input>, text: string, operation: Operation): Plan<Element> {
  let opened = false;
  let isCellEditor = false;
  const locate = async (): Promise<Input | Miss> => {
    const found = await find();
    if (found instanceof Miss) return found;
    if (hasTrait(found.element, 'password')) operation.notice({ kind: 'password', text });
    return found.opensBy && opened ? new Miss(() => 'it has no input, and opens no editor') : found;
  };
  for (;;) {
    const { element, opensBy } = (yield* approach(locate, operation)).control;
    if (opensBy) {
      operation.beginAction();
      if (opensBy === 'click') yield* clickOn(locate, operation);
      else {
        isCellEditor = true;
        focus(element);
        yield { kind: 'press', key: opensBy };
      }
      opened = true;
    } else if (entryOf(element).opensFirst && !opened) {
      yield* clickOn(locate, operation);
      opened = true;
    } else if (!element.hasAttribute('readonly')) {
      if (isCellEditor) cellEditors.add(element);
      return element;
    } else await operation.retry(new Miss(() => 'its input is read-only'));
  }
}

function selectAll(field: Element): void {
  focus(field, { preventScroll: true });
  if (isTag(field, 'input') || isTag(field, 'textarea')) field.select();
  else getSelection()?.selectAllChildren(field);
}

/** Replaces the field's text. Returns the fields that took it, or nothing when the typing did not reach this one. */
async function* replaceText(
  field: Element,
  { set }: TextEntry,
  text: string,
  byKey: boolean,
  operation: Operation,
): Plan<Map<Element, string> | undefined> {
  let taken = new Map<Element, string>();
  if (set) {
    // The change may navigate, and the runner must know by then that the action has happened.
    yield { kind: 'none', decisive: true };
    set(text);
    return taken;
  }
  selectAll(field);
  if (text === '' && textInField(field) === '') return taken;
  const guard = guardTyping(field);
  if (text === '') yield { kind: 'press', key: 'Backspace', decisive: true };
  else if (byKey) taken = yield* typeKeys(field, text, operation);
  else yield { kind: 'insert', text, decisive: true };
  // A field that has the focus and got nothing has refused the keys, which the check afterwards reports.
  return guard.outcome === 'landed' || focusedElement() === field ? taken : undefined;
}

/** Enter, in a way that cannot submit a form, and then away from the field. */
export async function* confirmAndLeave(operation: Operation): Plan {
  await operation.rendered();
  yield { kind: 'confirm', decisive: true };
  await operation.rendered();
  blur(focusedElement());
}

/** Some widgets keep typed text to themselves until they are told that it is final. */
async function* commit(field: Element, entry: TextEntry, operation: Operation): Plan {
  if (entry.commit) yield* entry.commit(operation);
  else if (cellEditors.has(field) || closestWith(field, 'inlineEditor')) yield* confirmAndLeave(operation);
  else if (closestWith(field, 'numberBox')) {
    blur(field);
    focus(field, { preventScroll: true });
  }
}

async function checkKept(field: Element, find: Probe<Input>, text: string): Promise<void> {
  const now = field.isConnected ? { element: field } : await find();
  // A field that is gone has done its work: a code that submits itself, an editor that has closed.
  if (now instanceof Miss || 'opensBy' in now) return;
  const holder = now.element;
  const held = entryOf(holder).kept?.() ?? textInField(holder);
  if (holdsTyped(held, text, hasTrait(field, 'numeric'))) return;
  const secret = [field, holder].some((each) => hasTrait(each, 'password'));
  const said = (value: string): string => (secret ? count(value.length, 'character') : quote(value));
  throw new Miss(() => describeHeld(said(held), said(text)));
}

/** Keys are slower, and only where the field's code is known can they be left out. */
function takesWholeText(field: Element, { parsesLate }: TextEntry): boolean {
  return parsesLate === true || (framework.isPresent() && hasTrait(field, 'plainField'));
}

/** A row of boxes, such as those of a code, holds the text between them. */
function isSpreadOverBoxes(taken: Map<Element, string>, text: string): boolean {
  const boxes = [...taken.keys()];
  const isRow =
    boxes.length > 1 &&
    boxes.every((box, index) => index === 0 || isBeside(box, boxes[index - 1] as Element));
  const digits = (spelling: string): string => spelling.replace(/[\s/.-]/g, '');
  return isRow && holdsTyped(digits([...taken.values()].join('')), digits(text), false);
}

const isBeside = (box: Element, other: Element): boolean =>
  Math.abs(box.getBoundingClientRect().top - other.getBoundingClientRect().top) < 5;

export async function* typeInto(find: Probe<Input>, text: string, operation: Operation): Plan {
  let wasRefused = false;
  for (;;) {
    const field = yield* reachField(find, text, operation);
    const entry = entryOf(field);
    const before = textInField(field);
    operation.beginAction();
    if (isEditor(field) && !closestWith(field, 'inlineEditor')) {
      if (!isPlainWords(text) || hasTrait(field, 'editorKeys'))
        return yield* fillEditor(field, text, operation);
      yield* emptyEditor(field, operation);
    }
    const mayOpenCalendar = isTag(field, 'input') && !entry.set && !entry.commit && looksLikeDate(text);
    const calendars = (mayOpenCalendar && focusedElement() !== field ? floatingCalendars(field) : []).filter(
      (each) => !openForRange.has(each),
    );
    if (entry.clear && text === '' && before !== '') return yield* entry.clear(operation);
    let heard = false;
    field.addEventListener('input', () => (heard = true), { once: true });
    const byKey: boolean = wasRefused || !takesWholeText(field, entry);
    const taken = yield* replaceText(field, entry, text, byKey, operation);
    if (!taken) {
      await operation.retry(new Miss(() => 'its input kept losing the focus'));
      continue;
    }
    // Masks that work key by key refuse inserted text at once. The app has then had nothing yet.
    const refused =
      !heard && textInField(field) === before && !holdsTyped(before, text, hasTrait(field, 'numeric'));
    if (refused && !byKey && !entry.parsesLate && field.isConnected) {
      wasRefused = true;
      continue;
    }
    yield* commit(field, entry, operation);
    await operation.settle();
    // Enter makes the calendar take the date, or put back its own, and close.
    const opened = mayOpenCalendar
      ? floatingCalendars(field).filter((each) => !calendars.includes(each))
      : [];
    if (opened.length > 0 && awaitsEndOfRange(field)) for (const each of opened) openForRange.add(each);
    else if (opened.length > 0) {
      yield* confirmAndLeave(operation);
      await operation.settle();
      if (opened.some(isShown)) {
        yield* pressBeside(field);
        await operation.settle();
      }
    }
    if (entry.parsesLate) await operation.settle({ includeTimers: true });
    if (isSpreadOverBoxes(taken, text)) return;
    return checkKept(field, find, text);
  }
}
