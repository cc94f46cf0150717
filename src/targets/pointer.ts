import { blur, contains, elementAt, focusedElement, isTag } from '../page/dom.js';
import { readFrames } from '../page/frames.js';
import { guardPointer } from '../page/guard.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import { passOverTimers } from '../page/timers.js';
import { closestWith, hasTrait } from '../page/traits.js';
import { isShown } from '../page/visibility.js';
import type { Point } from '../protocol/messages.js';
import type { Target } from '../protocol/target.js';
import { aimAt, describeCover, reaches } from './aim.js';
import { blockedMiss, type Control, whyBlocked } from './controls.js';
import { openPopups } from './layers.js';
import { placesToHover } from './reveal.js';

/** What an earlier step left in the way, and a person would put away without a thought. */
export async function* clearAway(cover: Element, { surface }: Control, operation: Operation): Plan {
  if (openPopups().some((popup) => contains(popup, surface))) return;
  const focused = focusedElement();
  const belongsToFocus =
    closestWith(cover, 'inputPopup') ??
    (focused?.matches('[role=combobox]') && closestWith(cover, 'listbox'));
  if (belongsToFocus) {
    operation.beginAction();
    blur(focused);
  } else if (closestWith(cover, 'leavesWithPointer')) {
    yield { kind: 'hover', x: 0, y: 0 };
  }
}

/** Waits until what `locate` finds can take input, and gives the point at which it does. */
export async function* approach<T extends Control>(
  locate: Probe<T>,
  operation: Operation,
): Plan<{ control: T; point: Point }> {
  const cleared = new WeakSet<Element>();
  for (;;) {
    const control = await operation.until(locate);
    const blocked = whyBlocked(control);
    if (blocked) {
      await operation.retry(blockedMiss(blocked));
      continue;
    }
    const aim = aimAt(control);
    if ('point' in aim) return { control, point: aim.point };
    if (aim.cover && !cleared.has(aim.cover)) {
      cleared.add(aim.cover);
      yield* clearAway(aim.cover, control, operation);
    }
    await operation.retry(new Miss(() => describeCover(control, aim.cover)));
  }
}

/** A target that is still missing once the page is at rest may be one that shows under the pointer. */
export async function* hoverToReveal(target: Target, locate: Probe<unknown>, operation: Operation): Plan {
  const isMissing = async (): Promise<boolean> =>
    (await operation.withSweeps('none', locate)) instanceof Miss;
  if (!(await isMissing())) return;
  await operation.rendered();
  // The text of `near`, or of a row, may be in a frame.
  await readFrames();
  for (const place of (await isMissing()) ? await placesToHover(target, operation) : []) {
    const aim = aimAt({ element: place, surface: place });
    if (!('point' in aim)) continue;
    yield { kind: 'hover', ...aim.point };
    await operation.settle();
    if (!(await isMissing())) return;
  }
}

export interface ClickOptions {
  decisive?: boolean;
  modifier?: string;
  count?: number;
  button?: 'right';
}

/** Clicks what `locate` finds, exactly once: a press that would have landed elsewhere is stopped and aimed again. */
export async function* clickOn<T extends Control>(
  locate: Probe<T>,
  operation: Operation,
  options: ClickOptions = {},
): Plan<T> {
  for (;;) {
    const { control, point } = yield* approach(locate, operation);
    const needsClick = !options.button && !closestWith(control.element, 'actsOnPress');
    if (options.decisive && control.element.matches('[role=option]')) passOverTimers();
    const guard = guardPointer((hit) => reaches(control, hit) && !whyBlocked(control), needsClick);
    const inFrame = isTag(elementAt(point), 'iframe');
    yield { kind: 'click', ...point, ...options, count: options.count ?? 1 };
    if (guard.outcome === 'landed' || inFrame) return control;
    if (guard.outcome === 'pressed') {
      if (!needsClick) return control;
      const gone = !isShown(control.surface);
      // A control that vanished during the press has acted on it. Another press would hit whatever took its place.
      if (gone && !guard.outlivedPress) return control;
      if (gone && (await locate()) instanceof Miss) {
        if (!hasTrait(control.element, 'actsOnClick')) return control;
        throw new Miss(() => 'it disappeared between the press and the release, so the click never landed');
      }
    }
    await operation.retry(new Miss(() => 'it kept moving or changing under the pointer'));
  }
}
