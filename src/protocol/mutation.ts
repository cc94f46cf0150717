/** What the runner and the page tell each other while a page's config is broken on purpose. */

import type { Json } from '../base/values/plain.js';
import type { ConfigRef } from './config-ref.js';

export type ConfigMutationKind =
  | 'drop-action'
  | 'skip-validate'
  | 'skip-required'
  | 'skip-rule'
  | 'flip-visible'
  | 'flip-disabled'
  | 'flip-skip'
  | 'swap-if'
  | 'drop-payload-key'
  | 'retarget-link'
  | 'drop-block'
  | 'change-state';

/** One way to break one page. */
export interface ConfigMutation {
  kind: ConfigMutationKind;
  ref: ConfigRef & { pageId: string };
  /** How many earlier blocks of the page have the same id. */
  twin: number;
  /** A clause, such as "block `total` is dropped". */
  change: string;
  block?: { type: string; parentId?: string; isCalled: boolean };
  /** Of a Validate, or of a rule: the Validate actions concerned, and all the inputs with rules that they check. */
  validation?: { actions: ConfigRef[]; blockIds: string[]; rule?: unknown };
}

export const keyOfMutation = ({ kind, ref, twin }: ConfigMutation): string =>
  JSON.stringify([kind, ref.pageId, ref.blockId, twin, ref.eventName, ref.actionId, ref.requestId, ref.path]);

export interface MutatorOptions {
  /** Begins each console message that is for the runner. */
  tag: string;
  /** The keys of the mutations to make. With none, each page's config is sent to the runner. */
  keys: string[];
}

/** With no `config`, the page has been broken. */
export interface MutatorNews {
  pageId: string;
  config?: unknown;
}

/** What one page of a document has done since it was first shown. */
export interface PageActivity {
  pageId: string;
  isShown: boolean;
  /** The blocks that no `visible: false` hides. */
  liveIds: string[];
  /** An event that is still running has no `actions`. */
  events: { blockId: string; eventName: string; actions?: Record<string, 'ok' | 'skipped' | 'failed'> }[];
  /** Of the shown page: the properties that an operator gives. */
  computed: { blockId: string; path: string[]; value: Json }[];
}
