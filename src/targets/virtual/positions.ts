/** Which item of a virtual list is the nth, counted from its top, and how to bring that one into the page. */

import { contains } from '../../page/dom.js';
import { Unanswerable } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import { scrollAndRender } from '../scrolling.js';
import { type ListParts, type Measures, measuresOf, SLACK_PX } from './measures.js';
import { statedIndex } from './structure.js';

interface Seen {
  item: Element;
  text: string | null;
  offset: number;
  position: number;
}

interface Memory {
  /** The index that the top item states. It is not the same on each page of a paged grid. */
  firstIndex?: number;
  /** The last view whose positions were known, and the step that they hold for. */
  lastView?: Seen[];
  step?: Operation;
}

const MOST_JUMPS = 20;
const memories = new WeakMap<Element, Memory>();

export class Positions {
  private readonly measures: Measures;
  private readonly memory: Memory;

  constructor(private readonly list: ListParts) {
    this.measures = measuresOf(list);
    this.memory = memories.get(list.element) ?? {};
    memories.set(list.element, this.memory);
  }

  /** Items may have come and gone since an earlier step counted them. */
  enter(operation: Operation): void {
    if (this.memory.step !== operation) Object.assign(this.memory, { step: operation, lastView: undefined });
  }

  /** The rendered items. None when their positions cannot be told from here. */
  view(): Seen[] {
    const seen = this.list.items().map((item, position) => ({
      item,
      text: item.textContent,
      offset: this.measures.spanOf([item]).from,
      position,
    }));
    const before = seen.length > 0 ? this.countBefore(seen) : undefined;
    if (before === undefined) return [];
    this.memory.lastView = seen.map((each) => ({ ...each, position: each.position + before }));
    return this.memory.lastView;
  }

  of(inner: Element): number | undefined {
    return this.view().find(({ item }) => contains(item, inner))?.position;
  }

  private pitch(): number {
    const items = this.list.items();
    const [first, last] = [items.slice(0, 1), items.slice(-1)].map(this.measures.spanOf);
    if (!first || !last) return 0;
    return items.length > 1 ? (last.from - first.from) / (items.length - 1) : first.to - first.from;
  }

  private countBefore(seen: Seen[]): number | undefined {
    const [top] = seen as [Seen];
    const index = statedIndex(top.item);
    const isNumbered = index !== undefined && seen.every(({ item }, at) => statedIndex(item) === index + at);
    if (this.measures.rendersFirst()) {
      this.memory.firstIndex = isNumbered ? index : undefined;
      return 0;
    }
    const [pitch, whole] = [this.pitch(), this.measures.whole()];
    const fits = (top.offset - whole.from) / pitch;
    if (isNumbered) {
      const before = index - (this.memory.firstIndex ?? Number.NaN);
      // Another page of the grid is off by more than the rows above could be.
      const isSamePage = this.memory.lastView ? Math.max(fits, before) * 0.75 : 0.5;
      return before > 0 && Math.abs(before - fits) <= isSamePage ? before : undefined;
    }
    const isWholeItems = (length: number): boolean =>
      Math.abs(length - Math.round(length / pitch) * pitch) < SLACK_PX / 2;
    const isEven =
      seen.every(({ offset }, at) => Math.abs(offset - top.offset - at * pitch) < SLACK_PX / 2) &&
      isWholeItems(top.offset - whole.from) &&
      isWholeItems(whole.to - (this.measures.spanOf(this.list.items()).to ?? 0));
    return isEven ? Math.round(fits) : this.countByOverlap(seen, pitch);
  }

  /** An item that the last view had too. It may have shifted a little, where the list misjudges its items' height. */
  private countByOverlap(seen: Seen[], pitch: number): number | undefined {
    const [nearest] = seen
      .flatMap((now) =>
        (this.memory.lastView ?? [])
          .filter(({ text }) => text === now.text)
          .map((then) => ({
            shift: Math.abs(then.offset - now.offset),
            before: then.position - now.position,
          })),
      )
      .sort((a, b) => a.shift - b.shift);
    return nearest && nearest.shift < 5 * pitch ? nearest.before : undefined;
  }

  /** Returns whether it moved. */
  async scrollTo(top: number, operation: Operation): Promise<boolean> {
    const moved = await scrollAndRender(this.measures.scroller, { top }, operation);
    // The list may render late. A smaller gap may lie under a header that sticks.
    if (moved && this.measures.gapInView() >= this.measures.scroller.clientHeight / 4)
      await operation.settle({ includeTimers: true });
    return moved;
  }

  /** The item at that position; or how many there are, when it is past the end. */
  async reach(position: number, operation: Operation): Promise<Element | number | Unanswerable> {
    const { scroller, whole, rendersLast } = this.measures;
    this.enter(operation);
    if (this.list.items().length === 0) return 0;
    // Where a jump loses count, the items are walked through, each view overlapping the last.
    let mayJump = true;
    for (let jumps = 0; jumps < MOST_JUMPS; ) {
      if (this.view().length === 0) {
        mayJump = jumps === 0;
        await this.scrollTo(whole().from - scroller.clientHeight / 2, operation);
      }
      const view = this.view();
      const [first, last] = [view[0], view.at(-1)];
      if (!first || !last) break;
      const found = view.find((each) => each.position === position);
      if (found) return found.item;
      if (position > last.position && rendersLast()) return last.position + 1;
      const near = position < first.position ? first : last;
      const estimate = near.offset + (position - near.position) * this.pitch() - scroller.clientHeight / 2;
      const top = mayJump
        ? Math.min(estimate, whole().to - scroller.clientHeight / 2)
        : near.offset - this.pitch();
      if (mayJump) jumps += 1;
      if ((!mayJump && operation.expired) || !(await this.scrollTo(top, operation))) break;
    }
    return new Unanswerable(
      () =>
        'it renders only some of its rows, and they could not be counted that far. Name the row by its text',
    );
  }

  async count(operation: Operation): Promise<number | Unanswerable> {
    const { scrollTop } = this.measures.scroller;
    const end = await this.reach(Number.MAX_SAFE_INTEGER, operation);
    await this.scrollTo(scrollTop, operation);
    return end as number | Unanswerable;
  }
}
