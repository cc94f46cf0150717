import { Covers } from '../page/covers.js';
import { missIfErrorPage } from '../page/document-status.js';
import { pageBody, pageRoot } from '../page/dom.js';
import { type FrameReport, isUnread, readFrames, shownFrames, workInFrames } from '../page/frames.js';
import { type Rendered, renderedText } from '../page/rendered-text.js';
import { recentWork } from '../page/settle.js';
import { controlNames } from '../targets/names.js';

// A longer text is only ever sought as a part of the whole.
const LONGEST_PART = 1000;

/** In a frame: what it shows, for the page around it. */
export async function reportOnFrame(): Promise<FrameReport> {
  await readFrames();
  const roots = [pageBody() ?? pageRoot() ?? []].flat();
  const parts: Rendered[] = [];
  const visit = (_: Element, text: Rendered): unknown =>
    text.source.trim() && text.source.length < LONGEST_PART && parts.push(text);
  const [whole = { source: '', styled: '' }] = roots.map((root) =>
    renderedText(root, { visit, covers: new Covers() }),
  );
  return {
    whole,
    parts: [...parts, ...controlNames(roots).map((name) => ({ source: name, styled: name }))],
    busy: [...recentWork(), ...workInFrames()],
    isIncomplete:
      shownFrames().some(isUnread) ||
      (location.protocol !== 'chrome-error:' && missIfErrorPage() !== undefined) ||
      document.contentType === 'application/pdf',
  };
}
