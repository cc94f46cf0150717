/** Follows the data back from what a step looked at: to the state, the actions that set it, and the requests behind them. */
import { quote } from '../../base/text/wording.js';
import { splitPath } from '../../base/values/path.js';
import { isRecord } from '../../base/values/plain.js';
import { idFits } from '../../protocol/lowdefy/ids.js';
import { isOpening } from './events.js';
import type { Inquiry } from './inquiry.js';
import { type Lead, lead, RANK } from './lead.js';
import { looseEndsOf } from './loose-ends.js';
import type { Action, Block, PageModel, Part, Request } from './page-model.js';
import { overlaps, type Read } from './reads.js';
import { outdated } from './sent-inputs.js';

const DEEPEST = 4;
const RANK_PER_HOP = 3;
const LOOSE_END_PER_HOP = 5;
const MOST_SETTERS = 2;
const MOST_BLOCKS = 2;

export class DataFlow {
  readonly leads: Lead[] = [];
  /** Every part that was reached. */
  readonly reached = new Set<Part>();
  private readonly followed = new Set<unknown>();
  private blocksWithLooseEnds = 0;

  /** `liveId` is the id of the step's block, whose indices say which row of a list is meant. */
  constructor(
    private readonly inquiry: Inquiry,
    private readonly liveId?: string,
  ) {}

  /** What the block shows, and whether the blocks around it show it at all. */
  fromBlock(block: Block, hops: number): void {
    const { page } = block;
    this.fromReads(block, block.reads, hops);
    for (const each of page.around(block)) {
      const own = each === block;
      if (!own) {
        const gates = each.reads.filter(({ path }) => path[0] === 'visible' || path[0] === 'loading');
        this.fromReads(each, gates, hops + 1);
      }
      if (page.holdsValue(each)) this.fromState(page, each.id, hops + 1);
      if (hops === 0) this.fromMethodCalls(each);
    }
  }

  fromState(page: PageModel, key: string, hops: number, type = 'SetState'): void {
    if (hops > DEEPEST || !this.isFirst(`${page.evidence.pageId} ${type} ${key}`)) return;
    const pages = type === 'SetState' ? [page] : this.inquiry.pages;
    const ranAt = (action: Action): number => action.page.lastRunOf(action)?.run.startedAt ?? -1;
    // What a step has typed or chosen since replaces a value that was set as the page opened.
    const isEntered = this.inquiry.question.usedBlockIds.includes(key) && page.inputsAt(key).length > 0;
    const setters = pages
      .flatMap((each) => each.settersOf(key, type))
      .filter(({ action, name }) => name !== undefined || ranAt(action) >= 0)
      .filter(({ action }) => !(hops > 1 && isEntered && isOpening(action)))
      .reverse()
      .sort((a, b) => ranAt(b.action) - ranAt(a.action));
    for (const [at, { action, name }] of setters.slice(0, MOST_SETTERS).entries()) {
      const reads = action.reads.filter(({ path }) => path[0] === 'skip' || !name || path[1] === name);
      const what = `${type === 'SetState' ? 'state' : 'global'} ${quote(name ?? key)}`;
      this.fromAction(action, `${what} ${name ? 'is' : 'may be'} set by`, reads, hops + 2 * at, name);
    }
  }

  fromRequest(request: Request, hops: number): void {
    if (!this.isFirst(request)) return;
    const { inquiry } = this;
    const { lastCall, page } = request;
    const name = inquiry.name(request);
    const callers = page.callersOf(request) ?? [];
    if (lastCall)
      this.add(hops, `the data comes from ${name}`, `${name} ${inquiry.exchange(lastCall, 130)}`, request);
    else
      for (const caller of callers.slice(0, 2))
        this.fromAction(caller, `${name} was never called. It is called by`, caller.reads, hops);
    if (hops > 0) this.leads.push(...outdated(inquiry, request));
    this.fromReads(request, lastCall ? request.reads : [], hops);
  }

  /** Looks for loose ends in a part, and goes on to whatever it reads. */
  fromReads(part: Part, reads: Read[], hops: number): void {
    if (hops > DEEPEST) return;
    const { inquiry, liveId } = this;
    this.reached.add(part);
    // A card's many blocks may each lack something.
    const isInner = hops > 0 && part.kind === 'block';
    const ends =
      isInner && this.blocksWithLooseEnds >= MOST_BLOCKS ? [] : looseEndsOf(inquiry, part, reads, liveId);
    if (isInner && ends.length > 0) this.blocksWithLooseEnds += 1;
    for (const words of ends) {
      const tells = part.kind === 'block' ? [words, part] : [words];
      this.leads.push(lead(RANK.looseEnd - LOOSE_END_PER_HOP * hops, words, undefined, ...tells));
    }
    for (const { operator, key } of reads.filter((read) => read.key !== '')) {
      const request = operator === '_request' && part.page.request(splitPath(key)[0]);
      if (request) this.fromRequest(request, hops + 1);
      if (operator === '_global') this.fromState(part.page, key, hops + 1, 'SetGlobal');
      if (operator === '_url_query' || operator === '_input') this.fromLink(hops + 1);
      if (operator !== '_state') continue;
      this.fromState(part.page, key, hops + 1);
      const input = hops === 0 && part.page.inputsAt(key).find(({ id }) => overlaps(id, key));
      if (input && input !== part)
        this.add(hops + 2, `state ${quote(key)} is the value of ${inquiry.name(input)}`, undefined, input);
    }
  }

  /** A dialog is opened by a CallMethod. */
  private fromMethodCalls(block: Block): void {
    const callers = block.page.actions.filter(({ type, fields: { params } }) => {
      const named = type === 'CallMethod' && isRecord(params) ? params.blockId : undefined;
      return typeof named === 'string' && idFits(block.id, named.replaceAll('$', '0'));
    });
    const words = `a method of ${quote(block.id)} is called by`;
    for (const caller of callers.slice(0, 2)) this.fromAction(caller, words, caller.reads, 2);
    if (callers.length === 0 && /Modal|Drawer/.test(block.type))
      this.leads.push(lead(RANK.looseEnd, `no CallMethod opens ${this.inquiry.name(block)}`));
  }

  /** A page's query and input come from the Link that led to it. */
  private fromLink(hops: number): void {
    const [last] = this.inquiry.pages
      .flatMap(({ actions }) => actions.filter(({ type }) => type === 'Link'))
      .map((action) => ({ action, ...action.page.lastRunOf(action) }))
      .filter(({ outcome }) => outcome?.outcome === 'ok')
      .sort((a, b) => (b.run?.startedAt ?? 0) - (a.run?.startedAt ?? 0));
    if (last && this.isFirst(last.action))
      this.fromAction(last.action, 'the page was opened by', last.action.reads, hops);
  }

  private fromAction(action: Action, words: string, reads: Read[], hops: number, param?: string): void {
    const { inquiry } = this;
    const outcome = action.page.lastRunOf(action)?.outcome?.outcome ?? 'not run';
    const brief = `${words} ${inquiry.name(action, param === undefined ? [] : ['params', param])}: ${outcome}`;
    const values = outcome !== 'not run' && inquiry.values(reads, action);
    this.add(hops, brief, values ? `${brief}. It reads ${values}` : undefined, action);
    this.fromReads(action, reads, hops);
  }

  private add(hops: number, brief: string, full: string | undefined, part: Part): void {
    this.leads.push(lead(RANK.source - RANK_PER_HOP * hops, brief, full, part));
  }

  private isFirst(key: unknown): boolean {
    return !this.followed.has(key) && Boolean(this.followed.add(key));
  }
}
