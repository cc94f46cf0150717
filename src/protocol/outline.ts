/** What is on a page, in the words that targets use. */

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

export interface Outline {
  pageId?: string;
  title?: string;
  front?: { layer: string; blockId?: string; controls?: string[] };
  /** Those of the front layer first. */
  blocks: BlockOutline[];
  /** Outside every block. */
  controls?: string[];
  requests?: string[];
  blocksLeftOut?: number;
}
