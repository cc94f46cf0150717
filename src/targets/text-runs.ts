import { normalise } from '../base/text/matching.js';
import { childNodesOf, contains, isElement, isText } from '../page/dom.js';
import { boxedSelf, isShown } from '../page/visibility.js';

/** A piece of text, and the element that it is directly in. */
export interface Run {
  text: string;
  holder: Element;
}

/** The visible text of an element, piece by piece, without the parts that `skips` names. */
export function textRuns(holder: Element, skips: (part: Element) => boolean): Run[] {
  return [...childNodesOf(holder)].flatMap((node) => {
    if (isElement(node)) return skips(node) ? [] : textRuns(node, skips);
    return isText(node) && isShown(boxedSelf(holder) ?? holder) ? { text: node.data, holder } : [];
  });
}

export function joinRuns(runs: Run[]): string {
  const isBlock = ({ holder }: Run): boolean => !/^(inline|contents)/.test(getComputedStyle(holder).display);
  const startsApart = (run: Run, before?: Run): boolean =>
    before !== undefined &&
    !contains(run.holder, before.holder) &&
    !contains(before.holder, run.holder) &&
    (isBlock(run) || isBlock(before));
  return normalise(
    runs.map((run, index) => (startsApart(run, runs[index - 1]) ? ` ${run.text}` : run.text)).join(''),
  );
}
