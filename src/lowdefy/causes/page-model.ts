/** One page of the evidence, with the questions that following its data takes. */
import { isRecord } from '../../base/values/plain.js';
import type { ConfigRef } from '../../protocol/config-ref.js';
import { requestsNamed } from '../../protocol/lowdefy/actions.js';
import type {
  ActionConfig,
  ActionOutcome,
  BlockConfig,
  EventRun,
  LiveBlock,
  PageEvidence,
} from '../../protocol/lowdefy/evidence.js';
import { idFits } from '../../protocol/lowdefy/ids.js';
import { overlaps, type Read, readsIn } from './reads.js';

interface Common {
  id: string;
  page: PageModel;
  ref: ConfigRef;
  reads: Read[];
}

export type Block = Common & BlockConfig & { kind: 'block' };
export type Action = Common & ActionConfig & { kind: 'action'; block: Block; eventName: string };
export type Request = Common & PageEvidence['requests'][number] & { kind: 'request' };
/** Anything in the config that has an id, and so can be named as a cause. */
export type Part = Block | Action | Request;

export class PageModel {
  readonly blocks: Block[];
  readonly actions: Action[];
  readonly requests: Request[];
  private readonly byId: Map<string, Block>;
  private readonly liveById: Map<string, LiveBlock>;

  constructor(readonly evidence: PageEvidence) {
    const { pageId } = evidence;
    this.blocks = evidence.blocks.map((block) => ({
      ...block,
      kind: 'block',
      page: this,
      ref: { pageId, blockId: block.id },
      reads: readsIn(block.fields),
    }));
    this.actions = this.blocks.flatMap((block) =>
      Object.entries(block.events).flatMap(([eventName, actions]) =>
        actions.map(
          (action): Action => ({
            ...action,
            kind: 'action',
            page: this,
            block,
            eventName,
            ref: { ...block.ref, eventName, actionId: action.id },
            reads: readsIn(action.fields),
          }),
        ),
      ),
    );
    this.requests = evidence.requests.map((request) => ({
      ...request,
      kind: 'request',
      page: this,
      ref: { pageId, requestId: request.id },
      reads: readsIn(request.payload, ['payload']),
    }));
    this.byId = new Map(this.blocks.map((block) => [block.id, block]));
    // A block of a list is also found by its written id, which gives the first row's.
    this.liveById = new Map(
      evidence.live.toReversed().flatMap((live) => [
        [this.block(live.id)?.id ?? live.id, live],
        [live.id, live],
      ]),
    );
  }

  get parts(): Part[] {
    return [...this.blocks, ...this.actions, ...this.requests];
  }

  /** By its id as written, or as shown. */
  block(id: string | undefined): Block | undefined {
    if (id === undefined) return undefined;
    return (
      this.byId.get(id) ??
      this.byId.get(id.replace(/(?<=\.)\d+(?=\.|$)/g, '$')) ??
      this.blocks.find((block) => idFits(block.id, id))
    );
  }

  live(id: string): LiveBlock | undefined {
    return this.liveById.get(id);
  }

  request(id: string | undefined): Request | undefined {
    return this.requests.find((request) => request.id === id);
  }

  /** The block and those around it, innermost first. */
  around(block: Block): Block[] {
    const chain = new Set<Block>();
    // Ids need not be unique, so the way up can go round.
    for (let each: Block | undefined = block; each && !chain.has(each); each = this.block(each.parentId))
      chain.add(each);
    return [...chain];
  }

  inside(block: Block): Block[] {
    return this.blocks.filter((each) => each !== block && this.around(each).includes(block));
  }

  /** Its value is the state at its id. */
  holdsValue(block: Block): boolean {
    return ['input', 'list'].includes(this.live(block.id)?.category ?? '');
  }

  inputsAt(key: string): Block[] {
    return this.blocks.filter(
      (block) => this.live(block.id)?.category === 'input' && overlaps(block.id, key),
    );
  }

  /** The actions that may set that path, each with the key that does. It is undefined where an operator gives the keys. */
  settersOf(key: string, type = 'SetState'): { action: Action; name?: string }[] {
    return this.actions.flatMap((action) => {
      const { params } = action.fields;
      if (action.type !== type || !isRecord(params)) return [];
      const names = Object.keys(params);
      if (names.length === 1 && /^_(?!id$)/.test(names[0] ?? '')) return { action };
      return names.filter((name) => overlaps(name, key)).map((name) => ({ action, name }));
    });
  }

  /** Undefined when none is known to, and an operator decides what some action calls. */
  callersOf(request: Request): Action[] | undefined {
    const calling = this.actions.filter(({ type }) => type === 'Request');
    const named = calling.map(({ fields }) => requestsNamed(fields.params, [request.id]));
    const callers = calling.filter((_action, at) => named[at]?.includes(request.id));
    return callers.length === 0 && named.includes(undefined) ? undefined : callers;
  }

  actionOf(run: EventRun, actionId: string): Action | undefined {
    const block = this.block(run.blockId);
    return this.actions.find(
      (action) => action.id === actionId && action.block === block && action.eventName === run.eventName,
    );
  }

  lastRunOf(action: Action): { run: EventRun; outcome?: ActionOutcome } | undefined {
    const run = this.evidence.runs.findLast(
      ({ blockId, eventName }) => eventName === action.eventName && idFits(action.block.id, blockId),
    );
    return run && { run, outcome: run.actions.find(({ id }) => id === action.id) };
  }
}
