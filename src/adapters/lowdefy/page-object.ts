/** Lowdefy's page object. Every difference between its releases is settled in this file. */

import { isRecord } from '../../base/values/plain.js';
import { childrenOf, pageBody, queryFirst } from '../../page/dom.js';
import { fibersAbove, fibersBelow, findProp } from '../../page/react.js';
import { idFits } from '../../protocol/lowdefy/ids.js';

export interface LowdefyEvent {
  loading?: boolean;
  history?: { bounced?: boolean }[];
  debounce?: { immediate?: boolean } | null;
  waitingUntil?: number;
}

interface BlockConfig {
  blockId?: string;
  areas?: Record<string, { blocks?: BlockConfig[] }>;
  slots?: BlockConfig['areas'];
}

export interface LowdefyBlock extends BlockConfig {
  meta?: { category?: string };
  type?: string;
  value?: unknown;
  Events?: { events?: Record<string, LowdefyEvent> };
  eval?: {
    visible?: unknown;
    required?: unknown;
    properties?: Record<string, unknown> | null;
    validation?: { status?: string | null; errors?: string[] };
  };
}

export interface RequestCall {
  /** Put there from a checkpoint, and never made. */
  restored?: true;
  requestId?: string;
  payload?: unknown;
  response?: unknown;
  loading?: boolean;
  error?: unknown;
}

export interface LoggedEvent {
  blockId?: string;
  eventName?: string;
  success?: boolean;
  bounced?: boolean;
  error?: unknown;
}

interface BlockTree {
  reset?(): void;
  map?: Record<string, LowdefyBlock>;
}

export interface LowdefyContext {
  state?: unknown;
  requests?: Record<string, RequestCall[]>;
  eventLog?: LoggedEvent[];
  websockets?: Record<string, { connected?: boolean; error?: unknown }>;
  _internal?: {
    RootBlocks?: BlockTree;
    RootAreas?: BlockTree;
    RootSlots?: BlockTree;
    Actions?: { callActions?: (run: { block?: LowdefyBlock; eventName: string }) => Promise<unknown> };
    Requests?: { requestConfig?: Record<string, { payload?: unknown }> };
    WebSockets?: { active?: Set<string> };
    onInitDone?: boolean;
    onInitAsyncDone?: boolean;
    parser?: { parse(what: { input: unknown; location: string }): { output: unknown; errors: unknown[] } };
    update?(): void;
  };
}

export interface Lowdefy {
  pageId?: string;
  user?: unknown;
  contexts?: Record<string, LowdefyContext>;
  pageInstances?: Record<string, string[]>;
  appContext?: LowdefyContext;
  _devNavigating?: boolean;
  _internal?: { operators?: Record<string, unknown> };
}

const globals = window as { lowdefy?: unknown; __lowdefyLazyLoads?: number; __lowdefySkeletonHolds?: number };

const isLowdefy = (value: unknown): value is Lowdefy => isRecord(value) && isRecord(value.contexts);

let inProduction: Lowdefy | undefined;

/** A production build has no `window.lowdefy`, but still hands the object to its components. */
function findInReact(): Lowdefy | undefined {
  const block = queryFirst('[id^="bl-"]');
  const body = pageBody();
  const trees = block ? [fibersAbove(block)] : (body ? childrenOf(body) : []).map(fibersBelow);
  return trees.map((fibers) => findProp(fibers, 'lowdefy', isLowdefy)).find(Boolean);
}

export function lowdefy(): Lowdefy | undefined {
  if (isLowdefy(globals.lowdefy)) return globals.lowdefy;
  inProduction ??= findInReact();
  return inProduction;
}

export function shownContext(): LowdefyContext | undefined {
  const app = lowdefy();
  if (app?.pageId === undefined) return undefined;
  return app.contexts?.[app.pageInstances?.[app.pageId]?.at(-1) ?? `page:${app.pageId}`];
}

/** Contexts outlive their pages, and an event may go on after the person has left. */
export function allContexts(): LowdefyContext[] {
  const app = lowdefy();
  return [...Object.values(app?.contexts ?? {}), ...(app?.appContext ? [app.appContext] : [])];
}

function treeOf(context: LowdefyContext | undefined): BlockTree | undefined {
  const { RootSlots, RootAreas, RootBlocks } = context?._internal ?? {};
  return RootSlots ?? RootAreas ?? RootBlocks;
}

export function blocksOf(context: LowdefyContext | undefined): Record<string, LowdefyBlock> {
  return treeOf(context)?.map ?? {};
}

/** Shows a change to the state, as the SetState action does. */
export function redraw(context: LowdefyContext): void {
  treeOf(context)?.reset?.();
  context._internal?.update?.();
}

export function lowdefyBlock(blockId: string): LowdefyBlock | undefined {
  const blocks = blocksOf(shownContext());
  return Object.hasOwn(blocks, blockId) ? blocks[blockId] : undefined;
}

/** Newest first. */
export function callsOf(context: LowdefyContext | undefined, requestId: string): RequestCall[] {
  const calls = context?.requests?.[requestId];
  return Array.isArray(calls) ? calls : [];
}

export function requestIds(context: LowdefyContext | undefined): string[] {
  return Object.keys({ ...context?._internal?.Requests?.requestConfig, ...context?.requests });
}

/** Whether the config has such a block anywhere inside this one. */
export function holdsBlock({ areas, slots }: BlockConfig, blockId: string): boolean {
  return Object.values(slots ?? areas ?? {}).some(
    ({ blocks }) =>
      Array.isArray(blocks) &&
      blocks.some((block) => idFits(block.blockId ?? '', blockId) || holdsBlock(block, blockId)),
  );
}

/** Whether the page has such a block, rendered or not. */
export function definesBlock(blockId: string): boolean {
  return (
    lowdefyBlock(blockId) !== undefined ||
    (/\d/.test(blockId) &&
      Object.values(blocksOf(shownContext())).some((block) => holdsBlock(block, blockId)))
  );
}

/** The page's own loading, as opposed to its events and requests, by a key that lasts while it does. */
export function startUpSignals(): [key: unknown, label: string][] {
  const app = lowdefy();
  const context = shownContext();
  const signals: [unknown, string][] = [];
  if (!app) return signals;
  if (!context) signals.push([app.pageId, `the start of page "${app.pageId}"`]);
  for (const starting of [app.appContext, context]) {
    const flags = starting?._internal;
    if (flags && !(flags.onInitDone && flags.onInitAsyncDone)) {
      signals.push([flags, flags.onInitDone ? 'onInitAsync' : 'onInit']);
    }
  }
  for (const [id, socket] of Object.entries(context?.websockets ?? {})) {
    // One that was unsubscribed keeps its entry, which looks like that of one that is connecting.
    const isSubscribed = context?._internal?.WebSockets?.active?.has(id) ?? true;
    if (isSubscribed && !socket.connected && !socket.error)
      signals.push([`websocket ${id}`, `websocket "${id}"`]);
  }
  if (globals.__lowdefyLazyLoads || globals.__lowdefySkeletonHolds)
    signals.push(['lazy', 'blocks that are loading']);
  if (app._devNavigating) signals.push(['navigating', 'a navigation']);
  return signals;
}

/** Null when nobody is signed in; undefined when the page does not say. */
export function signedInUser(): Record<string, unknown> | null | undefined {
  const user = lowdefy()?.user;
  if (user === undefined) return undefined;
  return isRecord(user) && Object.keys(user).length > 0 ? user : null;
}
