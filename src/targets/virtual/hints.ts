/** Where in a long list a text may be. These only say where to scroll: what the page then shows decides. */

import { childNodesOf, isElement } from '../../page/dom.js';
import { currentOf, type Fiber, fibersAbove } from '../../page/react.js';
import { type ListParts, measuresOf } from './measures.js';

const MOST_COMPONENTS = 30;
const MOST_HALVINGS = 24;
const MOST_ORDERS = 2;

interface Hook {
  memoizedState?: unknown;
  next?: Hook | null;
}

/** A component's props and state, and what each of those holds. */
function valuesOf(fiber: Fiber): unknown[] {
  const values = Object.values(fiber.memoizedProps ?? {});
  for (let hook = (fiber as Hook).memoizedState as Hook | null | undefined; hook; hook = hook.next)
    values.push(hook.memoizedState);
  const isSmall = (value: unknown): value is object =>
    Array.isArray(value) ? value.length <= 2 : value?.constructor?.name === 'Object';
  return [...values, ...values.filter(isSmall).flatMap((value) => Object.values(value))];
}

function wordsIn(value: unknown, depth = 2): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [String(value).toLowerCase()];
  return depth > 0 && typeof value === 'object' && value !== null && !isElement(value)
    ? Object.values(value).flatMap((inner) => wordsIn(inner, depth - 1))
    : [];
}

/** The entries that have the text, in an array of React's that is about as long as the list. Whole matches come first. */
export function entriesWith(list: ListParts, text: string): { index: number; share: number }[] {
  const { spanOf, whole } = measuresOf(list);
  const [items, all] = [list.items(), whole()];
  const rendered = spanOf(items);
  const length = (items.length * (all.to - all.from)) / (rendered.to - rendered.from);
  const arrays = [...fibersAbove(list.element)]
    .slice(0, MOST_COMPONENTS)
    .flatMap((fiber) => valuesOf(currentOf(fiber) ?? fiber))
    .filter((value) => Array.isArray(value) && value.length > length / 2 && value.length < length * 2);
  const wanted = text.toLowerCase();
  for (const data of new Set(arrays as unknown[][])) {
    const entries = data.map((entry, index) => ({
      words: wordsIn(entry),
      index,
      share: index / data.length,
    }));
    const holding = entries.filter(({ words }) => words.some((word) => word.includes(wanted)));
    if (holding.length > 0)
      return [...new Set([...holding.filter(({ words }) => words.includes(wanted)), ...holding])];
  }
  return [];
}

/** The texts of an item, one for each element that has its own. */
function textsOf(element: Element): string[] {
  const nodes = [...childNodesOf(element)];
  const own = nodes.map((node) => (node.nodeType === Node.TEXT_NODE ? node.textContent : '')).join('');
  return [own.trim(), ...nodes.filter(isElement).flatMap(textsOf)].filter(Boolean);
}

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

/** The places to scroll to, one after another, in a list whose texts are in order. Each halves what is left. */
export function* placesByOrder(list: ListParts, text: string): Generator<number> {
  const { scroller, whole } = measuresOf(list);
  const column = (at: number): string[] => list.items().flatMap((item) => textsOf(item)[at] ?? []);
  const likeness = (other = ''): number => [...`${text}\n`].findIndex((letter, at) => letter !== other[at]);
  const orders = textsOf(list.items()[0] ?? list.element)
    .map((sample, at) => {
      const texts = column(at);
      const steps = texts
        .slice(1)
        .map((each, index) => Math.sign(collator.compare(each, texts[index] ?? '')));
      const ways = new Set(steps.filter(Boolean));
      return { at, way: ways.size === 1 ? ([...ways][0] ?? 0) : 0, likeness: likeness(sample) };
    })
    .filter(({ way }) => way !== 0)
    .sort((a, b) => b.likeness - a.likeness);
  for (const { at, way } of orders.slice(0, MOST_ORDERS)) {
    const sideOf = (other = ''): number => way * collator.compare(text, other);
    let [low, high] = [0, 1];
    for (let round = 0; round < MOST_HALVINGS; round += 1) {
      const { from, to } = whole();
      const middle = (low + high) / 2;
      yield from + middle * (to - from) - scroller.clientHeight / 2;
      const texts = column(at);
      if (sideOf(texts[0]) < 0) high = middle;
      else if (sideOf(texts.at(-1)) > 0) low = middle;
      else break;
      if ((high - low) * (to - from) < scroller.clientHeight / 4) break;
    }
  }
}
