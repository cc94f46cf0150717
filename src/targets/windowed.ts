import type { Operation } from '../page/operation.js';

/** A grid or list that renders only what is near its viewport. */
export interface Windowed {
  element: Element;
  noun: 'grid' | 'list';
  scrollers(): Element[];
  showsAll(): boolean;
  /** Its size, in words, when it is too long for a check to read through. */
  whyTooLong(): string | undefined;
  /** Brings all of it on screen in turn, from the top, and stops at each view. Throws when the time runs out. */
  sweep(operation: Operation): AsyncGenerator<unknown>;
  /** The rows whose data has this text. They only say where to scroll. Undefined when it cannot tell. */
  likelyRows(text: string): number[] | undefined;
  /** Whether its data is just what it shows, so that a text with no likely row is not there. */
  showsOnlyData?(): boolean;
  visit(row: number, operation: Operation): AsyncGenerator<unknown>;
  /** Stops where the text is likely to be, for a list whose rows cannot be told beforehand. */
  seek?(text: string, operation: Operation): AsyncGenerator<unknown>;
  /** Where a rendered element is. It stays the same while the rows are rendered anew. */
  placeOf(element: Element): { row: number; column?: string | null };
}
