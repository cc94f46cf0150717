/** The text of a rich-text or code editor, line by line. */

import { childNodesOf, isElement, isTag, isText } from '../page/dom.js';
import { hasTrait } from '../page/traits.js';

/** What an editor draws among its text, and is none of it. */
const NO_CONTENT =
  '[aria-hidden=true], [contenteditable=false]:is([class*=placeholder i], [data-slate-placeholder]), style, script';

// Chromium leaves typed spaces as they are, so only those around a break in the markup are folded.
const MARKUP_BREAK = /\s*\n\s*/g;

/** A part of a date is editable too, but holds a number. */
export const isEditor = (element: Element): boolean =>
  hasTrait(element, 'editorKeys') ||
  ((element as HTMLElement).isContentEditable === true &&
    element.hasAttribute('contenteditable') &&
    !element.matches('input, textarea, [role=spinbutton]'));

/** Editors keep spaces as hard ones, prop empty lines open, and may end on a line of their own. */
export const asEditorText = (text: string): string =>
  text
    .replace(/\r\n?/g, '\n')
    .replace(/\u00a0/g, ' ')
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\n+$/, '');

export function textInEditor(editor: Element): string {
  const lines: string[] = [];
  let line = '';
  const endLine = (): void => {
    lines.push(line);
    line = '';
  };
  const read = (element: Element): void => {
    const { display, whiteSpaceCollapse } = getComputedStyle(element);
    if (display === 'none' || (element !== editor && element.matches(NO_CONTENT))) return;
    if (isTag(element, 'br')) endLine();
    const isBlock = !/^(inline|contents)/.test(display);
    if (isBlock && line !== '') endLine();
    for (const node of childNodesOf(element)) {
      if (isElement(node)) read(node);
      else if (isText(node) && whiteSpaceCollapse !== 'collapse') line += node.data;
      else if (isText(node))
        line += node.data.replace(MARKUP_BREAK, ' ').replace(line === '' ? /^ / : /^$/, '');
    }
    if (isBlock && whiteSpaceCollapse === 'collapse') line = line.replace(/ $/, '');
    if (isBlock && line !== '') endLine();
  };
  read(editor);
  return asEditorText([...lines, line].join('\n'));
}
