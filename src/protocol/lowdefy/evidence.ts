/** What is read from a Lowdefy page once a step has failed, to find the cause. */
import type { Json } from '../../base/values/plain.js';
import type { ConfigRef } from '../config-ref.js';

export interface ActionConfig {
  id: string;
  type: string;
  isCatch: boolean;
  /** `params`, `skip` and `messages`, as written. */
  fields: Record<string, Json>;
}

export interface BlockConfig {
  /** As written, with `$` for each index of a list. */
  id: string;
  type: string;
  parentId?: string;
  /** `properties`, `visible` and the like, as written. */
  fields: Record<string, Json>;
  events: Record<string, ActionConfig[]>;
}

export interface LiveBlock {
  id: string;
  category?: string;
  isInvisible: boolean;
  isLoading: boolean;
  isInvalid: boolean;
  properties: Json;
  runningEvents: string[];
}

export interface Call {
  kind: 'request' | 'endpoint';
  id: string;
  payload: Json;
  /** Undefined when it was lost with its page. */
  response?: Json;
  error?: string;
  isLoading: boolean;
}

export interface ActionOutcome {
  id: string;
  outcome: 'ok' | 'skipped' | 'failed' | 'never reached' | 'still running';
  message?: string;
  /** The keys from the action to the operator that failed. */
  operatorPath?: string[];
  calls: Call[];
}

export interface EventRun {
  blockId: string;
  eventName: string;
  event: Json;
  startedAt: number;
  /** It came after the last action step began. */
  isFresh: boolean;
  actions: ActionOutcome[];
}

export interface PageEvidence {
  pageId: string;
  isShown: boolean;
  /** The page's own block comes first. */
  blocks: BlockConfig[];
  live: LiveBlock[];
  requests: { id: string; payload: Json; lastCall?: Call }[];
  state: Json;
  input: Json;
  /** Oldest first. */
  runs: EventRun[];
}

/** An operator that failed in a block, or a block that crashed. */
export interface Fault {
  message: string;
  about: ConfigRef;
}

export interface Evidence {
  /** Every page that this document has shown. */
  pages: PageEvidence[];
  faults: Fault[];
  /** The block that the last action step pressed on. */
  pressedId?: string;
  urlQuery: Record<string, string>;
  global: Json;
  user: Json;
}
