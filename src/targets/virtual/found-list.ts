/** Scrolling a list that is only known by its shape. */

import { virtualListOf } from '../virtual-list.js';
import type { Windowed } from '../windowed.js';
import { entriesWith, placesByOrder } from './hints.js';
import { type ListParts, measuresOf } from './measures.js';
import { Positions } from './positions.js';

const MOST_ENTRIES = 3;

export function foundListOf(list: ListParts): Windowed {
  const plain = virtualListOf(list);
  const positions = new Positions(list);
  const { scroller, whole } = measuresOf(list);
  return {
    ...plain,
    async *sweep(operation) {
      positions.enter(operation);
      for await (const _ of plain.sweep(operation)) {
        // Each view is counted from the one before it, whether or not anything is found in it.
        positions.view();
        yield;
      }
    },
    async *visit(row, operation) {
      await positions.reach(row, operation);
      yield;
    },
    async *seek(text, operation) {
      for (const { share } of entriesWith(list, text).slice(0, MOST_ENTRIES)) {
        const { from, to } = whole();
        await positions.scrollTo(from + share * (to - from) - scroller.clientHeight / 2, operation);
        yield;
      }
      for (const top of placesByOrder(list, text)) {
        await positions.scrollTo(top, operation);
        yield;
      }
    },
    placeOf(inner) {
      const row = positions.of(inner);
      return row === undefined ? plain.placeOf(inner) : { row };
    },
  };
}
