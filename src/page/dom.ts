/**
 * The only file that walks, queries or hit-tests the page, or moves its focus.
 * It follows the tree that is drawn: into shadow roots, open or closed, and through their slots.
 */
import type { Point } from '../protocol/messages.js';

export const isElement = (node: unknown): node is Element => node instanceof Element;
export const isText = (node: unknown): node is Text => node instanceof Text;

export function isTag<Tag extends keyof HTMLElementTagNameMap>(
  node: unknown,
  tag: Tag,
): node is HTMLElementTagNameMap[Tag] {
  return node instanceof HTMLElement && node.localName === tag;
}

/** Null until the parser has come to it. */
export const pageBody = (): HTMLElement | null => document.body;
export const pageRoot = (): HTMLElement | null => document.documentElement;

const closedRoots = new WeakMap<Element, ShadowRoot>();
/** Set once the page is known to have any. Until then the browser's own, faster, methods are right. */
let hasShadows = false;
let roots: ShadowRoot[] | undefined;
let mayHaveNewRoots = true;

export function adoptShadowRoot(root: ShadowRoot): void {
  if (root.mode === 'closed') closedRoots.set(root.host, root);
  [hasShadows, roots] = [true, undefined];
}

export function watchShadowRoots(): void {
  const { attachShadow, setHTMLUnsafe } = Element.prototype;
  Element.prototype.attachShadow = function (this: Element, init: ShadowRootInit): ShadowRoot {
    const root = attachShadow.call(this, init);
    adoptShadowRoot(root);
    return root;
  };
  Element.prototype.setHTMLUnsafe = function (this: Element, ...args): void {
    mayHaveNewRoots = true;
    Reflect.apply(setHTMLUnsafe, this, args);
  };
}

export const shadowOf = (element: Element): ShadowRoot | undefined =>
  element.shadowRoot ?? closedRoots.get(element);

/** Call it before each look at the page. The parser makes shadow roots with no hook, and hosts come and go. */
export function refreshShadowRoots(): void {
  roots = undefined;
  if (hasShadows || !mayHaveNewRoots) return;
  mayHaveNewRoots = document.readyState === 'loading';
  hasShadows = rootsIn(document).length > 0;
}

function rootsIn(scope: ParentNode): ShadowRoot[] {
  const own = [...scope.querySelectorAll('*')].map(shadowOf).filter((root) => root !== undefined);
  return [...own, ...own.flatMap(rootsIn)];
}

function shadowRoots(): ShadowRoot[] {
  roots ??= hasShadows ? rootsIn(document) : [];
  return roots;
}

/** `assignedSlot` does not tell of a closed root's slots. */
function slotOf(node: Node): Element | undefined {
  const closed = node.parentElement && closedRoots.get(node.parentElement);
  if (!closed) return (node as Element).assignedSlot ?? undefined;
  return [...closed.querySelectorAll('slot')].find((slot) => slot.assignedNodes().includes(node));
}

export function parentOf(node: Node): Element | null {
  if (!hasShadows) return node.parentElement;
  return (
    slotOf(node) ??
    node.parentElement ??
    (node.parentNode instanceof ShadowRoot ? node.parentNode.host : null)
  );
}

export function childNodesOf(element: Element): Iterable<Node> {
  if (!hasShadows) return element.childNodes;
  const assigned = isTag(element, 'slot') ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (shadowOf(element) ?? element).childNodes;
}

export function childrenOf(element: Element): Element[] {
  return hasShadows ? [...childNodesOf(element)].filter(isElement) : [...element.children];
}

/** The element itself, then each element around it. */
export function* selfAndAncestors(element: Element | null): Generator<Element> {
  for (let node = element; node; node = parentOf(node)) yield node;
}

export function closest(element: Element, selector: string): Element | null {
  if (!hasShadows) return element.closest(selector);
  for (const node of selfAndAncestors(element)) if (node.matches(selector)) return node;
  return null;
}

/** An element contains itself. */
export function contains(outer: Element, inner: Element | null): boolean {
  return outer.contains(inner) || (hasShadows && [...selfAndAncestors(inner)].includes(outer));
}

/** Whether the page's own style sheets are all that can style the element. */
export const isOutsideShadows = (element: Element): boolean =>
  !hasShadows || (element.getRootNode() === document && !shadowOf(element) && !slotOf(element));

// With more roots than this, walking the tree is quicker than asking each.
const FEW_ROOTS = 8;

export function queryAll<T extends Element = Element>(selector: string, inside: ParentNode = document): T[] {
  const light = [...inside.querySelectorAll<T>(selector)];
  const all = shadowRoots();
  const top = inside === document ? pageRoot() : inside;
  if (all.length === 0 || !isElement(top)) return light;
  const isInDocumentTree = top.getRootNode() === document;
  if (isInDocumentTree && all.length <= FEW_ROOTS && !all.some((root) => root.querySelector(selector)))
    return light;
  const known = new Set<Element>(light);
  const drawn: Element[] = [];
  const visit = (parent: Element): void => {
    for (const child of childrenOf(parent)) {
      if (known.has(child) || child.matches(selector)) drawn.push(child);
      visit(child);
    }
  };
  visit(top);
  // What no slot takes is not drawn, but is still in the page.
  return [...new Set([...drawn, ...light])] as T[];
}

export function queryFirst(selector: string, inside: ParentNode = document): Element | null {
  return hasShadows ? (queryAll(selector, inside)[0] ?? null) : inside.querySelector(selector);
}

/** What matches among the roots and inside them, each once. */
export function matching(roots: readonly Element[], selector: string): Element[] {
  const found = roots.flatMap((root) => [
    ...(root.matches(selector) ? [root] : []),
    ...queryAll(selector, root),
  ]);
  return [...new Set(found)];
}

/** Each shadow root has ids of its own. `near` is the element that names the id. */
export function byId(id: string, near?: Element): Element | null {
  const scope = near?.getRootNode();
  return (scope instanceof ShadowRoot ? scope : document).getElementById(id);
}

export const labelsOf = (element: Element): Element[] => [...((element as HTMLInputElement).labels ?? [])];

/** The control of the label that this element is, or is in. */
export function labelledControl(element: Element): Element | undefined {
  return (closest(element, 'label') as HTMLLabelElement | null)?.control ?? undefined;
}

export function elementAt({ x, y }: Point): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && shadowOf(hit); root; root = hit && shadowOf(hit)) {
    // Slotted text is put down to the host, so look for what lies under it.
    const inner = root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

/** Front-most first, and not into shadow roots. */
export const elementsAt = ({ x, y }: Point): Element[] => document.elementsFromPoint(x, y);

export function eventTarget(event: Event): Element {
  const target = (event.composedPath()[0] ?? event.target) as Element;
  if (!closedRoots.has(target)) return target;
  return (
    (event instanceof MouseEvent ? elementAt({ x: event.clientX, y: event.clientY }) : focusedElement()) ??
    target
  );
}

export function focusedElement(scope: DocumentOrShadowRoot = document): Element | null {
  const { activeElement } = scope;
  const root = activeElement && shadowOf(activeElement);
  return (root && focusedElement(root)) ?? activeElement;
}

export function focus(element: Element, options?: FocusOptions): void {
  (element as HTMLElement).focus(options);
}

export function blur(element: Element | null): void {
  (element as HTMLElement | null)?.blur();
}

export const allAnimations = (): Animation[] =>
  [document, ...shadowRoots()].flatMap((scope) => scope.getAnimations());

export function observePage(observer: MutationObserver, options: MutationObserverInit): void {
  for (const scope of [document, ...shadowRoots()]) observer.observe(scope, { ...options, subtree: true });
}

/** Null for a frame of another origin. */
export const documentIn = (frame: HTMLIFrameElement): Document | null => frame.contentDocument;
