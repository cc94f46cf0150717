/** antd's date and time pickers. */

import { blur, focusedElement, matching, queryAll, queryFirst } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan } from '../../page/operation.js';
import { isShown } from '../../page/visibility.js';
import type { Held, Widget } from '../../targets/adapter.js';
import { type Control, textInField } from '../../targets/controls.js';
import { openPopups } from '../../targets/layers.js';
import { clickOn } from '../../targets/pointer.js';
import { confirmAndLeave } from '../../targets/text-entry.js';

async function* clear(picker: Element, operation: Operation): Plan {
  const { x, y, width, height } = picker.getBoundingClientRect();
  yield { kind: 'hover', x: x + width / 2, y: y + height / 2 };
  const locateCross = (): Control | Miss => {
    const cross = queryAll('.ant-picker-clear', picker).find(isShown);
    return cross ? { element: cross, surface: cross } : new Miss(() => 'its date cannot be cleared');
  };
  yield* clickOn(locateCross, operation, { decisive: true });
}

/** A range is only whole with its second date, so it must stay open after its first. */
async function* commitStartOfRange(field: Element, operation: Operation): Plan {
  await operation.rendered();
  yield { kind: 'confirm', decisive: true };
  await operation.settle({ includeTimers: true });
  // A date that was taken moves the focus on. One that was not shows as typed until it is left.
  if (focusedElement() === field) blur(field);
}

export function pickerWidget(picker: Element, field: Element): Widget {
  const startsRange = picker.matches('.ant-picker-range') && queryFirst('input', picker) === field;
  return {
    entry: {
      // A closed picker may take text, but its Enter then only opens the calendar.
      opensFirst: true,
      parsesLate: true,
      clear: (operation) => clear(picker, operation),
      commit: (operation) =>
        startsRange ? commitStartOfRange(field, operation) : confirmAndLeave(operation),
    },
    isOpen: () =>
      picker.matches('.ant-picker-focused') &&
      openPopups().some((popup) => popup.matches('.ant-picker-dropdown')),
  };
}

export function readRange(roots: Element[]): Held | undefined {
  const ends = matching(roots, '.ant-picker-range input');
  return ends.length === 2 ? { shown: ends.map(textInField).filter(Boolean) } : undefined;
}
