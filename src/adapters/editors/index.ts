import { closestWith, hasTrait } from '../../page/traits.js';
import type { Adapter } from '../../targets/adapter.js';
import { asEditorText, isEditor, textInEditor } from '../../targets/editor-text.js';

interface CodeMirrorPart {
  view?: { state: { doc: { toString(): string } } };
}

/** CodeMirror renders only the lines near its viewport, so its markup may hold just a part of the text. */
function textInCodeMirror(editor: Element): string | undefined {
  const { cmTile, cmView } = editor as { cmTile?: CodeMirrorPart; cmView?: CodeMirrorPart };
  const text = (cmTile ?? cmView)?.view?.state.doc.toString();
  return text === undefined ? undefined : asEditorText(text);
}

interface DrawnEditor {
  CodeMirror?: { getValue(): string };
  env?: { editor: { getValue(): string } };
}

/** CodeMirror 5 and Ace leave their instance on their box. */
function textInDrawnEditor(field: Element): string | undefined {
  const box = hasTrait(field, 'editorKeys') ? (closestWith(field, 'drawnEditor') as DrawnEditor) : undefined;
  const text = (box?.CodeMirror ?? box?.env?.editor)?.getValue();
  return text === undefined ? undefined : asEditorText(text);
}

export const editors: Adapter = {
  selectors: {
    drawnEditor: '.CodeMirror, .ace_editor',
    editorKeys: '.CodeMirror > div:first-child > textarea, .ace_editor > .ace_text-input',
  },
  claim(element) {
    if (!isEditor(element)) return undefined;
    const kept = (): string =>
      textInDrawnEditor(element) ?? textInCodeMirror(element) ?? textInEditor(element);
    // A YAML block ends in a line break.
    return { read: () => ({ shown: kept(), lines: [`${kept()}\n`] }), entry: { kept } };
  },
};
