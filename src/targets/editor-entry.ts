/** Giving an editor just this text, past the help that it offers to somebody who types. */

import { describeHeld } from '../base/text/partial-values.js';
import { quote } from '../base/text/wording.js';
import { contains, focus, focusedElement } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { hasTrait } from '../page/traits.js';
import { widgetPart } from './adapter.js';
import { asEditorText } from './editor-text.js';

/** No editor closes, indents or formats these, so they can go key by key. */
export const isPlainWords = (text: string): boolean =>
  /^\p{L}[\p{L}\p{N}]*(,? [\p{L}\p{N}]+)*[.!?]?$/u.test(text);

const heldBy = (editor: Element): string => widgetPart(editor, 'entry')?.kept?.() ?? '';

/** By its own keys, which also reach the lines that it has not rendered, and drop a heading's or list's format. */
export async function* emptyEditor(editor: Element, operation: Operation): Plan {
  focus(editor, { preventScroll: true });
  if (!contains(editor, focusedElement())) throw new Miss(() => 'its editor does not take the focus');
  if (heldBy(editor) === '' && editor.childElementCount < 2) return;
  if (!hasTrait(editor, 'editorKeys')) getSelection()?.selectAllChildren(editor);
  yield { kind: 'press', key: 'ControlOrMeta+a' };
  await operation.rendered();
  yield { kind: 'press', key: 'Backspace' };
  await operation.rendered();
}

async function* insert(_: Element, text: string): Plan {
  yield { kind: 'insert', text, decisive: true };
}

/** Editors take a paste from its event, and most leave its indents and brackets alone. */
async function* paste(editor: Element, text: string): Plan {
  yield { kind: 'none', decisive: true };
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  editor.dispatchEvent(
    new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }),
  );
}

/** A Markdown shortcut fires on the text just before the caret, so that text ends in a letter, which then goes. */
async function* insertPastShortcuts(_: Element, text: string, operation: Operation): Plan {
  yield { kind: 'insert', text: `${text}x` };
  await operation.rendered();
  yield { kind: 'press', key: 'Backspace', decisive: true };
}

export async function* fillEditor(editor: Element, given: string, operation: Operation): Plan {
  const text = given.replace(/\r\n?/g, '\n');
  let first: string | undefined;
  for (const enter of [insert, paste, insertPastShortcuts]) {
    yield* emptyEditor(editor, operation);
    if (text !== '') yield* enter(editor, text, operation);
    await operation.settle();
    const held = heldBy(editor);
    if (!editor.isConnected || held === asEditorText(text)) return;
    first ??= held;
  }
  throw new Miss(() => describeHeld(quote(first ?? ''), quote(text)));
}
