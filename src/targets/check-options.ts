import { sameText } from '../base/text/matching.js';
import { listOf, quote } from '../base/text/wording.js';
import { closeEffects } from '../page/effects.js';
import { foundInstead, Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import type { Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import { blockModel } from './block-model.js';
import { type Control, whyBlocked } from './controls.js';
import { everyMatch } from './every-match.js';
import { findRoots } from './find.js';
import { nameOf, textOf } from './names.js';
import { offersIn } from './select.js';
import { labelOfNode, nodesIn } from './tree.js';

/** Of every choice that `choicesNow` gives as the roots are scrolled. */
export async function labelsAlong(
  roots: Element[],
  choicesNow: () => Control[],
  operation: Operation,
  wanted: string[] = [],
): Promise<string[]> {
  const labels: string[] = [];
  for await (const choice of everyMatch(roots, choicesNow, operation)) {
    // A style sheet may have put it in capitals.
    const { source } = textOf(choice);
    labels.push(source !== '' && wanted.includes(source) ? source : nameOf(choice));
  }
  return labels;
}

export async function* confirmOptions(target: Target, wanted: string[], operation: Operation): Plan {
  const judge = (labels: string[]): true | Miss => {
    const offered = labels.filter(Boolean);
    const differs = wanted.findIndex((label, index) => !sameText(offered[index] ?? '', label));
    if (differs < 0 && offered.length === wanted.length) return true;
    const lacking = (some: string[], all: string[]): string[] =>
      some.filter((label) => !all.some((each) => sameText(each, label))).map((label) => quote(label));
    const [missing, extra] = [lacking(wanted, offered), lacking(offered, wanted)];
    return foundInstead(offered, () => [
      ...(missing.length > 0 ? [`Missing: ${listOf(missing)}.`] : []),
      ...(extra.length > 0 ? [`Not expected: ${listOf(extra)}.`] : []),
      ...(missing.length + extra.length === 0 && offered.length === wanted.length
        ? ['Only the order differs.']
        : []),
    ]);
  };
  /** A dropdown that is still to be read, or the verdict on a group. */
  const look = async (): Promise<Control | true | Miss> => {
    const found = await findRoots(target, operation);
    if (found instanceof Miss) return found;
    const { roots, nth = 0 } = found;
    const { dropdowns, choices } = offersIn(roots);
    const dropdown = dropdowns[nth];
    const listed = blockModel.block(target.blockId ?? '')?.optionLabels();
    // One that is disabled cannot be opened, and a group with no options shows nothing but its title.
    if (listed && (dropdown ? whyBlocked(dropdown) === 'disabled' : choices.length + listed.length === 0))
      return judge(listed);
    const nodes = nodesIn(roots);
    if (nodes.length > 0 && !dropdown) return judge(nodes.map(labelOfNode));
    if (dropdown) return dropdown;
    if (choices.length === 0 || nth > 0)
      return new Miss(() => 'it has no dropdown and no options to choose from');
    return judge(await labelsAlong(roots, () => offersIn(roots).choices, operation, wanted));
  };
  operation.joinLastAction();
  const dropdown = await operation.until(() => operation.onceSettled(look));
  if (dropdown === true) return;
  const read = widgetPart(dropdown.element, 'readOptions');
  if (!read) throw new Miss(() => 'no adapter can read its dropdown');
  const locate = async (): Promise<Control | Miss> => {
    const now = await look();
    return now === true ? dropdown : now;
  };
  closeEffects();
  yield* read(locate, judge, operation);
}
