/** Trees, as ARIA defines them. A node's element may hold the nodes under it, whose words are not its own. */

import { sameText } from '../base/text/matching.js';
import { closest, focus, matching, queryAll } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import { type Control, controlsIn, isTicked } from './controls.js';
import { clickOn } from './pointer.js';
import { joinRuns, type Run, textRuns } from './text-runs.js';

const ownRuns = (node: Element): Run[] =>
  textRuns(node, (part) => hasTrait(part, 'treeNode') || part.matches('[aria-hidden=true], svg')).filter(
    ({ text }) => /[^\s▸▶►▾▼›⌄]/.test(text),
  );

export const labelOfNode = (node: Element): string =>
  joinRuns(ownRuns(node)) || (node.getAttribute('aria-label') ?? '');

/** A library that marks its nodes as cards is read through those. */
export function nodesIn(roots: Element[]): Element[] {
  const nodes = matching(roots, selectorFor('treeNode'));
  return nodes.length === 0 || matching(roots, selectorFor('cardChoice')).length > 0
    ? []
    : nodes.filter(isShown);
}

/** Its own checkbox, or else its words. */
function handleOf(node: Element): Control {
  const box = [...controlsIn([node], ['tick'])].find(
    ({ element }) => closestWith(element, 'treeNode') === node,
  );
  const words = ownRuns(node)[0]?.holder;
  return box ?? { element: node, surface: words && isShown(words) ? words : node };
}

export const isNodeChosen = (node: Element): boolean => isTicked(handleOf(node).element);

export function nodesWithText(nodes: Element[], label: string): Control[] {
  return nodes.filter((node) => sameText(labelOfNode(node), label)).map(handleOf);
}

/** Where several nodes may be chosen, a plain click would unchoose the others. */
export function keepsOthersOnlyWithKey({ element }: Control): boolean {
  const tree = hasTrait(element, 'treeNode') && closest(element, '[aria-multiselectable=true]');
  return tree ? queryAll(selectorFor('treeNode'), tree).some(isTicked) : false;
}

/** Opens folded nodes until `isFound`, with the right arrow, since a click may also choose them. */
export async function* unfoldNodes(
  isFound: () => Promise<boolean>,
  rootsNow: () => Element[],
  operation: Operation,
): Plan {
  const tried = new Set<Element>();
  const isFolded = (node: Element): boolean => node.getAttribute('aria-expanded') === 'false';
  for (;;) {
    const node = nodesIn(rootsNow()).find((each) => isFolded(each) && !tried.has(each));
    if (!node || operation.expired || (await isFound())) return;
    tried.add(node);
    if (closestWith(node, 'disabled')) continue;
    operation.beginAction();
    focus(node);
    await operation.rendered();
    if (node.matches(':focus-within')) yield { kind: 'press', key: 'ArrowRight' };
    await operation.settle();
    if (!node.isConnected || !isFolded(node)) continue;
    yield* clickOn(
      () => (node.isConnected ? { element: node, surface: node } : new Miss(() => 'its tree has changed')),
      operation,
    );
    await operation.settle();
  }
}
