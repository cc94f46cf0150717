import { selfAndAncestors } from './dom.js';

/** React keeps its tree on the DOM nodes. It is only ever read. */
export interface Fiber {
  return: Fiber | null;
  child: Fiber | null;
  sibling: Fiber | null;
  stateNode: unknown;
  memoizedProps: Record<string, unknown> | null;
  /** Of a function component, its first hook. */
  memoizedState: unknown;
  alternate: Fiber | null;
}

interface Hook {
  memoizedState?: { current?: unknown } | null;
  next?: Hook | null;
}

function attached(element: Element, prefix: string): Fiber | undefined {
  const key = Object.keys(element).find((name) => name.startsWith(prefix));
  return key ? (element as unknown as Record<string, Fiber>)[key] : undefined;
}

/** The components around an element, innermost first. Unlike the DOM, this leads out of a portal. */
export function* fibersAbove(element: Element): Generator<Fiber> {
  let fiber: Fiber | null | undefined;
  for (const node of selfAndAncestors(element)) {
    fiber = attached(node, '__reactFiber$');
    if (fiber) break;
  }
  for (; fiber; fiber = fiber.return) yield fiber;
}

/** The outermost components of a React root. */
export function* fibersBelow(container: Element): Generator<Fiber> {
  const root = attached(container, '__reactContainer$')?.stateNode as { current?: Fiber } | undefined;
  for (let fiber: Fiber | null | undefined = root?.current; fiber; fiber = fiber.child) yield fiber;
}

export function findProp<T>(
  fibers: Iterable<Fiber>,
  name: string,
  test: (value: unknown) => value is T,
): T | undefined {
  for (const fiber of fibers) {
    const value = fiber.memoizedProps?.[name];
    if (test(value)) return value;
  }
  return undefined;
}

/** A node's fiber may be the twin from the render before. The way down from the root tells which is on screen. */
export function currentOf(fiber: Fiber): Fiber | undefined {
  if (!fiber.alternate) return fiber;
  if (!fiber.return) return (fiber.stateNode as { current?: Fiber } | null)?.current;
  let child = currentOf(fiber.return)?.child;
  while (child && child !== fiber && child !== fiber.alternate) child = child.sibling;
  return child ?? undefined;
}

/** What the component that renders this element holds in its `useRef`s. */
export function refsOfOwner(element: Element): unknown[] {
  const [, owner] = fibersAbove(element);
  const refs: unknown[] = [];
  for (let hook = owner?.memoizedState as Hook['next']; hook; hook = hook.next)
    refs.push(hook.memoizedState?.current);
  return refs;
}
