/** Choosing a date in the calendar of an input that takes no text. */

import { describeHeld } from '../base/text/partial-values.js';
import { quote } from '../base/text/wording.js';
import { matching } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { isShown } from '../page/visibility.js';
import { floatingCalendars } from './calendar.js';
import { asControl, type Control, textInField } from './controls.js';
import { clickOn } from './pointer.js';

const DATED_BY = ['data-date', 'data-day', 'aria-label', 'title'];

export const isIsoDay = (text: string): boolean => /^\d{4}-\d\d-\d\d$/.test(text);

/** The date that a day's cell states, in ISO's form or in English. */
function dateOf(cell: Element): string | undefined {
  for (const name of DATED_BY) {
    const stated = cell.getAttribute(name) ?? '';
    if (isIsoDay(stated)) return stated;
    const words =
      /(\p{L}+ \d\d?(st|nd|rd|th)?,?|\b\d\d?(st|nd|rd|th)?,? \p{L}+,?) \d{4}/u.exec(stated)?.[0] ?? '';
    const time = Date.parse(`${words.replace(/(?<=\d)(st|nd|rd|th)|,/g, '')} UTC`);
    if (words && !Number.isNaN(time)) return new Date(time).toISOString().slice(0, 10);
  }
  return undefined;
}

function turnsMonth(button: Element, way: RegExp): boolean {
  const names = ['class', 'aria-label', 'title'].map((name) => button.getAttribute(name)).join(' ');
  return (
    way.test(names) && !/year|super/i.test(names) && !/\d/.test(button.textContent ?? '') && isShown(button)
  );
}

export async function* pickDay(field: Control, day: string, operation: Operation): Plan {
  const parts = (): Element[] => matching(floatingCalendars(field.element), '*');
  const before = textInField(field.element);
  if (parts().length === 0) yield* clickOn(() => field, operation);
  await operation.settle();
  const nextPress = (): (Control & { isDay: boolean }) | Miss => {
    const all = parts();
    const cells = all.filter((part) => dateOf(part) !== undefined && isShown(part));
    const cell = cells.find((each) => dateOf(each) === day);
    if (cell) return { ...asControl(cell), isDay: true };
    if (!cells[0])
      return new Miss(() =>
        all.length > 0
          ? 'its input is read-only, and the days of its calendar do not state their dates. Click the day'
          : 'its input is read-only',
      );
    const way = day > (dateOf(cells[0]) as string) ? /next/i : /prev/i;
    const button = all.find((part) => turnsMonth(part, way));
    return button && !operation.expired
      ? { ...asControl(button), isDay: false }
      : new Miss(
          () =>
            `its calendar did not get to ${day}, and shows ${dateOf(cells[cells.length >> 1] as Element)}`,
        );
  };
  for (let isDay = false; !isDay; ) {
    ({ isDay } = yield* clickOn(nextPress, operation, {
      decisive: (await operation.until(nextPress)).isDay,
    }));
    await operation.settle();
  }
  // The input has a format of its own, so the date is known by its numbers.
  const held = textInField(field.element);
  const [year = 0, month, date] = day.split('-').map(Number);
  const left = (held.match(/\d+/g) ?? []).map(Number);
  const has = (part?: number): boolean =>
    left.includes(part as number) && left.splice(left.indexOf(part as number), 1).length > 0;
  const monthName = new Date(day).toLocaleString('en', { month: 'short', timeZone: 'UTC' });
  const namesMonth = held.includes(monthName) || (held !== before && /\p{L}{3}/u.test(held));
  const isHeld = has(date) && (has(year) || has(year % 100)) && (has(month) || namesMonth);
  if (!isHeld && field.element.isConnected) throw new Miss(() => describeHeld(quote(held), quote(day)));
}
