import { isTag, queryAll } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { renderedText } from '../page/rendered-text.js';
import { closestWith, hasTrait, selectorFor } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import { describeTarget, namesContent, type Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import { noticeAmbiguity } from './click.js';
import type { Control } from './controls.js';
import { type Found, findByText, findControl } from './find.js';
import { isPositionedApart, openPopups } from './layers.js';
import { approach, clickOn, hoverToReveal } from './pointer.js';

/** Whatever floats over the page. A menu that only CSS opens has no other mark. */
function floating(): Element[] {
  const others = queryAll('body *').filter(
    (element) =>
      (element.matches(selectorFor('tooltip', 'menu')) || isPositionedApart(element)) &&
      !closestWith(element, 'notice') &&
      isShown(element) &&
      renderedText(element).source !== '',
  );
  return [...openPopups(), ...others];
}

function saysItIsOpen({ element, surface }: Control): boolean {
  return (
    hasTrait(element, 'expanded') ||
    closestWith(surface, 'expandedBox') !== null ||
    widgetPart(element, 'isOpen')?.() === true
  );
}

export async function* openPopup(target: Target, operation: Operation): Plan {
  const locate = async (): Promise<Found | Miss> => {
    const control = await findControl(target, operation);
    // Plain words may have a tooltip.
    return control instanceof Miss && namesContent(target) ? findByText(target, false, operation) : control;
  };
  yield* hoverToReveal(target, locate, operation);
  const { control, point } = yield* approach(locate, operation);
  noticeAmbiguity(target, control, operation);
  if (isTag(control.element, 'select'))
    throw new Miss(() => "a native select's list belongs to the system. Choose from it with select");
  if (saysItIsOpen(control)) return;
  const before = new Set(floating());
  const opened = (): boolean => saysItIsOpen(control) || floating().some((popup) => !before.has(popup));
  if (!closestWith(control.element, 'opensOnClick')) {
    yield { kind: 'hover', ...point };
    await operation.settle({ includeTimers: true });
    if (opened()) return;
  }
  yield* clickOn(locate, operation, { decisive: true });
  await operation.settle();
  if (!opened()) await operation.settle({ includeTimers: true });
  while (closestWith(control.element, 'opensOnClick') && !opened() && !operation.expired)
    await operation.pause();
  if (!opened())
    throw new Miss(() => 'neither a hover nor a click opened one').expecting(
      `${describeTarget(target)} to open a popup`,
    );
}
