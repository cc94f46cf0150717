/** What is on a page, in the words that targets use. */

import type { Target } from './target.js';

export interface BlockOutline {
  id: string;
  type?: string;
  label?: string;
  text?: string;
  value?: unknown;
  options?: string[];
  required?: true;
  disabled?: true;
  /** It has a click of its own, though it is no control. */
  clickable?: true;
  /** The message, when it has one. */
  invalid?: string | true;
  columns?: string[];
  rows?: number;
  /** What `text` can name in it. */
  controls?: string[];
}

export interface ElementOutline {
  role: string;
  /** Resolves to this element, and to no other. */
  target: Target;
  /** Only where the target does not say it. */
  name?: string;
  value?: unknown;
  options?: string[];
  checked?: boolean;
  selected?: true;
  expanded?: boolean;
  required?: true;
  disabled?: true;
  invalid?: true;
  columns?: string[];
  rows?: number;
}

export interface Outline {
  pageId?: string;
  title?: string;
  front?: { layer: string; blockId?: string; controls?: string[] };
  /** Those of the front layer first. */
  blocks: BlockOutline[];
  /** Outside every block. */
  controls?: string[];
  headings?: string[];
  /** Each control and grid that no Lowdefy block stands for. Behind a modal dialog, none. */
  elements?: ElementOutline[];
  /** What `elements` leaves out. */
  folded?: string[];
  requests?: string[];
  blocksLeftOut?: number;
}
