/** The click step. */

import { quote } from '../base/text/wording.js';
import { childrenOf, parentOf, selfAndAncestors } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { closestWith, hasTrait } from '../page/traits.js';
import { describeTarget, namesContent, namesRow, type Target } from '../protocol/target.js';
import { blockIdOf, enclosingBlockId } from './block-ids.js';
import { blockModel } from './block-model.js';
import { type Control, controlsIn } from './controls.js';
import { describeTie } from './explain-match.js';
import { type Found, findByText, findControl, findRoots } from './find.js';
import { nameOf } from './names.js';
import { clickOn, hoverToReveal } from './pointer.js';
import { tooFew } from './views.js';

export function noticeAmbiguity(target: Target, { tied = [] }: Found, operation: Operation): void {
  if (tied.length > 1) operation.notice({ kind: 'ambiguous-target', message: describeTie(target, tied) });
}

/** The block, row or cell itself. Of a row's cells, one that holds no control comes first. */
async function findSelf(target: Target, operation: Operation): Promise<Found | Miss> {
  if (namesContent(target)) return findByText(target, false, operation);
  const found = await findRoots(target, operation);
  if (found instanceof Miss) return found;
  if (found.nth) return tooFew(1, found.nth);
  const surface = found.roots.find((root) => controlsIn([root]).next().done) ?? (found.roots[0] as Element);
  return hasTrait(surface, 'control') || blockIsControl(target, surface)
    ? findControl(target, operation)
    : { element: surface, surface, isSelf: true };
}

/** A Button's wrapper holds nothing but its button. */
function blockIsControl({ blockId }: Target, wrapper: Element): boolean {
  const [only, second] = blockIdOf(wrapper) === blockId ? childrenOf(wrapper) : [];
  return only !== undefined && !second && hasTrait(only, 'control');
}

/** A card or row with a click of its own, where the step would press a control in it, such as Remove. */
function doubtIfInner(target: Target, control: Control, operation: Operation): void {
  const { blockId = '', column, nth } = target;
  if (
    namesContent(target) ||
    column !== undefined ||
    nth !== undefined ||
    !hasTrait(control.element, 'control')
  )
    return;
  const block = blockModel.block(blockId);
  const around = [...selfAndAncestors(parentOf(control.element))];
  const place = around.findIndex((node) =>
    namesRow(target) ? hasTrait(node, 'row') : blockIdOf(node) === blockId,
  );
  const hasOwnClick = namesRow(target)
    ? block?.handles('onRowClick')
    : block?.handles('onClick') && enclosingBlockId(control.element) !== blockId;
  // With no framework to ask, a handler on the place or on the box just inside it.
  const hasHandler =
    !block && around.slice(Math.max(place - 1, 0), place + 1).some((node) => (node as HTMLElement).onclick);
  if (!hasOwnClick && !hasHandler) return;
  const name = nameOf(control);
  const message = `The click on ${describeTarget(target)} went to the control ${name ? `${quote(name, 60)} ` : ''}inside it. For its own click, add self: true.`;
  operation.notice({ kind: 'doubtful', message });
}

export async function* click(
  target: Target,
  { count, self, button }: { count?: number; self?: boolean; button?: 'right' },
  operation: Operation,
): Plan {
  const locate = async (): Promise<Found | Miss> => {
    // Told before the click, which may take the document with it.
    operation.notices.length = 0;
    let found = await (self ? findSelf : findControl)(target, operation);
    // Plain text may have a context menu, and nothing in the page tells.
    if (found instanceof Miss && button) found = await findSelf(target, operation);
    if (found instanceof Miss) return found;
    noticeAmbiguity(target, found, operation);
    if (!self) doubtIfInner(target, found, operation);
    return found;
  };
  yield* hoverToReveal(target, locate, operation);
  const { surface } = yield* clickOn(locate, operation, { decisive: true, count, button });
  if (closestWith(surface, 'opensOnHover')) await operation.settle({ includeTimers: true });
}
