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

export const editors: Adapter = {
  selectors: {},
  claim(element) {
    if (!isEditor(element)) return undefined;
    const kept = (): string => textInCodeMirror(element) ?? textInEditor(element);
    // A YAML block ends in a line break.
    return { read: () => ({ shown: kept(), lines: [`${kept()}\n`] }), entry: { kept } };
  },
};
