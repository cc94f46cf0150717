/** The target key `near`: of several matches, the one that goes with a text. */

import { containsInAnyCase, containsText, sameText } from '../base/text/matching.js';
import { childNodesOf, childrenOf, closest, contains, isTag, isText, selfAndAncestors } from '../page/dom.js';
import { closestWith, hasTrait } from '../page/traits.js';
import { type Control, controlsIn, textInField } from './controls.js';
import { elementsWithText, innermost } from './text-search.js';

const ITEM = 'tr, li, article, [role=row], [role=listitem], [role=option], [role=treeitem], [role=article]';
const CELL = 'td, th, [role=cell], [role=gridcell], [role=rowheader]';

/** Where the text is: whole, or else as a part, or else in a field. */
export function anchorsIn(roots: Element[], near: string): Element[] {
  const tests = [sameText, containsText, containsInAnyCase];
  for (const test of tests) {
    const holders = elementsWithText(roots, (shown) => test(shown, near));
    if (holders.length > 0) return holders;
  }
  const fields = [...controlsIn(roots, ['field'])].filter(({ element }) => !hasTrait(element, 'password'));
  return fields
    .filter(({ element }) => containsText(textInField(element), near))
    .map(({ surface }) => surface);
}

const kindOf = (element: Element): string => `${element.localName}.${element.classList[0] ?? ''}`;

/** As `status field` and `priority field` are. */
const haveClassInCommon = (one: Element, other: Element): boolean =>
  one.localName === other.localName &&
  one.classList.length === other.classList.length &&
  [...one.classList].filter((name) => [...other.classList].includes(name)).length * 2 >= one.classList.length;

/** Two cards of one make, each with words in the same place. `ownWay` leads from the first down to the anchor. */
function areTwinCards(ownWay: Element[], other: Element, match: Element): boolean {
  const [own, ...below] = ownWay;
  if (!own || own.matches(CELL) || other === match) return false;
  const hasNamedParts = below.some(({ classList }) => classList.length > 0);
  if (kindOf(own) !== kindOf(other) && !(hasNamedParts && haveClassInCommon(own, other))) return false;
  const twins = below.reduce(
    (found, step) => found.flatMap(childrenOf).filter((each) => kindOf(each) === kindOf(step)),
    [other],
  );
  const hasOwnWords = (twin: Element): boolean =>
    !contains(match, twin) &&
    !isTag(twin, 'label') &&
    [...childNodesOf(twin)].some((node) => isText(node) && /[\p{L}\p{N}]/u.test(node.data));
  return twins.some(hasOwnWords);
}

/** The smallest element around both. None when they are in different rows or cards: a row that lacks its button must not borrow its neighbour's. */
function sharedBy(anchor: Element, match: Element): Element | undefined {
  const [own, other] = [anchor, match].map((element) => [...selfAndAncestors(element)].reverse()) as [
    Element[],
    Element[],
  ];
  const fork = own.findIndex((node, depth) => node !== other[depth]);
  if (fork < 0) return anchor;
  if (fork === other.length) return match;
  const [ownWay, otherWay] = [own.slice(fork), other.slice(fork)];
  const item = ownWay.find((node) => node.matches(ITEM));
  if (item) {
    // Pinned columns split a row over several elements.
    const index = item.getAttribute('aria-rowindex');
    const isSameRow = index !== null && closest(match, ITEM)?.getAttribute('aria-rowindex') === index;
    return isSameRow && closestWith(anchor, 'table') === closestWith(match, 'table') ? item : undefined;
  }
  return otherWay[0] && areTwinCards(ownWay, otherWay[0], match) ? undefined : own[fork - 1];
}

/** Several, when they tie. */
export function nearestTo<T extends Control>(matches: T[], near: string, roots: Element[]): T[] {
  const anchors = matches.length > 0 ? anchorsIn(roots, near) : [];
  // Only what lies in an anchor's own row can go with it, which spares comparing the others.
  const pairs = anchors.flatMap((anchor) => {
    const item = closest(anchor, ITEM);
    const isSplit = item?.hasAttribute('aria-rowindex');
    const candidates = item && !isSplit ? matches.filter(({ surface }) => contains(item, surface)) : matches;
    return (candidates.length > 0 ? candidates : matches).flatMap((match) => {
      const shared = sharedBy(anchor, match.surface);
      return shared ? { match, shared, anchor } : [];
    });
  });
  const closestPairs = innermost(pairs, ({ shared }) => shared);
  // Of a tie, a person would take the one that comes after the text.
  const follows = ({ match, anchor }: (typeof pairs)[number]): number =>
    Number((anchor.compareDocumentPosition(match.surface) & Node.DOCUMENT_POSITION_FOLLOWING) > 0);
  return [...new Set(closestPairs.sort((a, b) => follows(b) - follows(a)).map(({ match }) => match))];
}
