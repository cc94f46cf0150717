import { normalise } from '../base/text/matching.js';
import type { Covers } from './covers.js';
import { childNodesOf, isElement, isTag, isText } from './dom.js';
import { isFrame, reportOf, type Spellings } from './frames.js';
import { generatedText } from './generated-text.js';
import { edgesOfText, isEmptyArea } from './geometry.js';
import { drawsText } from './ink.js';
import {
  boxedSelf,
  clips,
  type HiddenReason,
  hidesContent,
  isShown,
  whyHidden,
  whyOutOfReach,
} from './visibility.js';

const UNREAD = 'script, style, template, noscript, textarea, title, desc, datalist';

/** Text in its two spellings, which differ under `text-transform`. An author may have read either. */
export type Rendered = Spellings;

/** For any other reason, a child that is placed elsewhere may still show. */
const HIDES_ALL: HiddenReason[] = [
  'detached',
  'leaving',
  'removed-row',
  'transparent',
  'transparent-parent',
  'turned-away',
];
const MAY_DRAW = [undefined, 'no-size'];

const NOTHING: Rendered = { source: '', styled: '' };

function transform(text: string, how: string): string {
  if (how === 'uppercase') return text.toUpperCase();
  if (how === 'lowercase') return text.toLowerCase();
  return how === 'capitalize'
    ? text.replace(/(?<![\p{L}\p{N}'’])\p{L}/gu, (first) => first.toUpperCase())
    : text;
}

export interface TextOptions {
  /** Gets every rendered element with its text, children before their parents. A frame comes once for each text in it. */
  visit?(element: Element, text: Rendered): void;
  /** Leaves out what lies under something opaque. It costs a hit test for each text. */
  covers?: Covers;
  withoutGenerated?: boolean;
}

function isReadable(node: Text, parent: Element, clipped: boolean, covers?: Covers): boolean {
  if (parent.matches('details:not([open])')) return false;
  if ((!clipped && !covers) || node.data.trim() === '') return true;
  const box = edgesOfText(node);
  if (clipped && (isEmptyArea(box) || whyOutOfReach(box, parent))) return false;
  return !covers?.hide(parent, box);
}

function readFrameText(frame: Element, { visit, covers }: TextOptions): Rendered {
  const report = reportOf(frame);
  if (!report || !isShown(frame) || covers?.hide(frame, frame.getBoundingClientRect())) return NOTHING;
  for (const part of [...report.parts, report.whole]) visit?.(frame, part);
  return { source: ` ${report.whole.source} `, styled: ` ${report.whole.styled} ` };
}

function read(element: Element, clippedAbove: boolean, options: TextOptions): Rendered {
  if (element.matches(UNREAD)) return NOTHING;
  const style = getComputedStyle(element);
  if (hidesContent(element, style)) return NOTHING;
  if (style.display !== 'contents' && !element.checkVisibility()) return NOTHING;
  if (isFrame(element)) return readFrameText(element, options);
  const placed =
    /absolute|fixed/.test(style.position) ||
    (style.position === 'relative' && style.inset !== '0px') ||
    style.transform !== 'none' ||
    style.scale !== 'none' ||
    style.translate !== 'none';
  const mayBeCut =
    clippedAbove || placed || clips(style) || style.clipPath !== 'none' || style.textIndent.startsWith('-');
  // One line that ends in an ellipsis is taken as read in full, so that a verdict does not hang on a width.
  const shortened =
    (style.textOverflow === 'ellipsis' || style.webkitLineClamp !== 'none') && isShown(element);
  const clipped = mayBeCut && !shortened;
  let drawn: boolean | undefined;
  const isDrawn = (): boolean => {
    drawn ??= drawsText(element, style);
    return drawn;
  };
  let source = '';
  let styled = '';
  const add = (text: string): void => {
    source += text;
    styled += transform(text, style.textTransform);
  };
  // Text that has no node of its own is judged by its element's box.
  const addUnplaced = (text: string | undefined): void => {
    if (!text || !isDrawn() || (clipped && !MAY_DRAW.includes(whyHidden(element)))) return;
    if (!options.covers?.hide(element, element.getBoundingClientRect())) add(text);
  };
  const own = ownText(element);
  const [before, after] = (own === undefined && !options.withoutGenerated && generatedText(element)) || [];
  addUnplaced(before ?? own);
  let previous: Node | undefined;
  for (const node of own === undefined ? childNodesOf(element) : []) {
    // Buttons side by side are read as words apart, though the markup has no space between them.
    if (isTag(previous, 'button') && isTag(node, 'button')) add(' ');
    previous = node;
    if (isElement(node)) {
      const inner = read(node, clipped, options);
      source += inner.source;
      styled += inner.styled;
    } else if (isText(node) && isDrawn() && isReadable(node, element, clipped, options.covers))
      add(node.data);
  }
  addUnplaced(after);
  options.visit?.(element, { source, styled });
  const runsOn =
    (style.display.startsWith('inline') || style.display === 'contents') && !isTag(element, 'br');
  return runsOn ? { source, styled } : { source: ` ${source} `, styled: ` ${styled} ` };
}

function ownText(element: Element): string | undefined {
  if (isTag(element, 'input')) {
    return ['button', 'submit', 'reset'].includes(element.type) ? element.value : '';
  }
  if (!isTag(element, 'select')) return undefined;
  const listed = element.multiple || element.size > 1 ? element.options : element.selectedOptions;
  return Array.from(listed, (option) => option.label).join(' ');
}

/** The text that a person can read in an element. `innerText` would include what is transparent or collapsed. */
export function renderedText(element: Element, options: TextOptions = {}): Rendered {
  const hidden = whyHidden(element);
  if (
    hidden &&
    (HIDES_ALL.includes(hidden) || !boxedSelf(element)?.checkVisibility({ opacityProperty: true }))
  )
    return NOTHING;
  const { source, styled } = read(element, hidden !== undefined, options);
  return { source: normalise(source), styled: normalise(styled) };
}

export function eitherSpelling({ source, styled }: Rendered, test: (text: string) => boolean): boolean {
  return test(source) || (styled !== source && test(styled));
}

export function shownText(roots: Element[]): string {
  return roots
    .map((root) => renderedText(root).styled)
    .join(' ')
    .trim();
}
