import type { GivenUser } from '../lowdefy/user-schema.js';

export const DEFAULT_BUDGET_SECONDS = 300;
export const LONGEST_BUDGET_SECONDS = 86_400;

/** What a caller asks of an exploration. */
export interface ExploreOptions {
  /** With a config, the only pages to visit. Without one, where to start. */
  pageIds: string[];
  allowWrites?: boolean;
  /** In seconds. */
  budget?: number;
  seed?: number;
  /** The name of a data set. */
  data?: string;
  /** In place of the app's own roles. */
  users?: GivenUser[];
  draftsDirectory: string;
  /** Take pictures of the findings and drafts, for the HTML report. */
  film?: boolean;
  signal: AbortSignal;
  onProgress?(text: string): void;
}
