/** What a page shows and holds at one moment, in a form that can be compared with another moment's. */

import type { Json } from '../base/values/plain.js';

/** The only key of what stands for a value that is too large to compare. It holds a list's length, or else null. */
export const TOO_LARGE = '\ufdd1';

export interface SceneBlock {
  id: string;
  parentId?: string;
  rows?: number;
  /** The first that a grid renders. */
  firstRow?: number;
}

export interface SceneText {
  text: string;
  /** It is only the start of its element's text. */
  isCut?: boolean;
  /** It is in the page's header, navigation or footer, and so likely on other pages too. */
  isShared?: boolean;
  /** The innermost block around it. */
  blockId?: string;
  /** A `complaint` is what an input says is wrong with it. */
  kind?: 'heading' | 'notice' | 'control' | 'complaint';
}

export interface Scene {
  url: string;
  isLowdefy: boolean;
  state?: Json;
  blocks: SceneBlock[];
  texts: SceneText[];
}
