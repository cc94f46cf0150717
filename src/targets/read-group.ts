/** The value of choices that are no inputs: tabs, toggle buttons, and the items of a listbox or a tree. */

import type { Operation } from '../page/operation.js';
import { closestWith, hasTrait } from '../page/traits.js';
import { type Held, heldByChoice } from './adapter.js';
import { type Control, controlsIn, isTicked, saysIfChosen } from './controls.js';
import { everyMatch } from './every-match.js';
import { nameOf, textOf } from './names.js';
import { isNodeChosen, labelOfNode, nodesIn } from './tree.js';

const heldBy = (labels: string[]): Held => heldByChoice(labels, labels.length > 1);

/** `isWhole`: only when a root is such a choice, or a group of them. */
export async function readGroup(
  roots: Element[],
  isWhole: boolean,
  operation: Operation,
): Promise<Held | undefined> {
  const own = roots.map((root) => closestWith(root, 'choice', 'treeNode')).find(Boolean);
  if (own && hasTrait(own, 'treeNode')) return { shown: isNodeChosen(own) };
  if (own && !hasTrait(own, 'tick') && saysIfChosen(own)) return { shown: isTicked(own) };
  if (isWhole && !roots.some((root) => hasTrait(root, 'choiceGroup'))) return undefined;
  const nodes = nodesIn(roots);
  if (nodes.length > 0) return heldBy(nodes.filter(isNodeChosen).map(labelOfNode));
  const choicesNow = (): Control[] =>
    [...controlsIn(roots, ['choice'])].filter(
      ({ element }) => saysIfChosen(element) && !hasTrait(element, 'tick'),
    );
  const [first, second] = choicesNow();
  if (!first) return undefined;
  if (!second && first.element.hasAttribute('aria-pressed')) return { shown: isTicked(first.element) };
  const [labels, pieces]: [string[], string[]] = [[], []];
  const chosenNow = (): Control[] => choicesNow().filter(({ element }) => isTicked(element));
  for await (const choice of everyMatch(roots, chosenNow, operation)) {
    labels.push(nameOf(choice));
    pieces.push(textOf(choice).source || nameOf(choice));
  }
  return { ...heldBy(labels), pieces };
}
