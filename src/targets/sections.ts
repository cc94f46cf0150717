/** A date or time field that is a row of spin buttons, one for each of its parts. */

import { normalise } from '../base/text/matching.js';
import { closest, contains, matching, selfAndAncestors } from '../page/dom.js';
import { isShown } from '../page/visibility.js';
import type { Held } from './adapter.js';
import { controlsIn } from './controls.js';

export const SECTION = '[role=spinbutton][contenteditable]';
const ISO =
  /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:(?:^|[T ])(?<hour>\d\d?):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;

type Unit = 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second' | 'half';

/** The sections, when the roots hold one such field and no other. */
export function sectionsIn(roots: Element[]): Element[] | undefined {
  // Those of an empty field may be transparent, under its label.
  const sections = matching(roots, SECTION).filter((section) => section.checkVisibility());
  const group = sections[0] && closest(sections[0], '[role=group]');
  if (!group || sections.length < 2 || !isShown(group)) return undefined;
  const fields = Array.from(controlsIn(roots, ['field']), ({ element }) => element);
  return [...sections, ...fields].every((field) => field.matches(SECTION) && contains(group, field))
    ? sections
    : undefined;
}

export const isBlank = (section: Element): boolean =>
  !section.hasAttribute('aria-valuenow') || section.hasAttribute('data-placeholder');

export const textOfSection = (section: Element): string => normalise(section.textContent ?? '');

const mostOf = (section: Element): number => Number(section.getAttribute('aria-valuemax'));

/** By their ranges, since their names are in the page's language. A month comes before an hour. */
function unitsOf(sections: Element[]): Unit[] {
  const isDated = sections.some(
    (section) => mostOf(section) > 60 || (mostOf(section) > 27 && mostOf(section) < 32),
  );
  const units: Unit[] = [];
  for (const section of sections) {
    const most = mostOf(section);
    if (most > 60) units.push('year');
    else if (most > 31) units.push(units.includes('minute') ? 'second' : 'minute');
    else if (most > 27) units.push('day');
    else if (most === 12 && isDated && !units.includes('month')) units.push('month');
    else units.push(most < 11 || units.includes('hour') ? 'half' : 'hour');
  }
  return units;
}

/** What each section is to be given, for a text in the field's own format or in ISO's. */
export function partsOf(text: string, sections: Element[]): string[] | undefined {
  const units = unitsOf(sections);
  const iso = ISO.exec(text)?.groups;
  if (!iso) {
    const parts = text.match(/\d+|\p{L}+/gu) ?? [];
    return parts.length === sections.length ? parts : undefined;
  }
  const hour = Number(iso.hour);
  const parts = units.map((unit) => {
    if (iso.hour === undefined || !units.includes('half')) return iso[unit];
    if (unit === 'hour') return String(hour > 23 ? hour : hour % 12 || 12).padStart(2, '0');
    return unit === 'half' ? (hour < 12 ? 'AM' : 'PM') : iso[unit];
  });
  const isAllUsed = Object.entries(iso).every(
    ([unit, part]) => part === undefined || units.includes(unit as Unit),
  );
  return isAllUsed && parts.every((part) => part !== undefined) ? parts : undefined;
}

export function holdsPart(section: Element, part: string): boolean {
  if (isBlank(section)) return false;
  const shown = textOfSection(section);
  if (!/^\d+$/.test(part)) return shown.toLowerCase() === part.toLowerCase();
  return Number(/^\d+$/.test(shown) ? shown : section.getAttribute('aria-valuenow')) === Number(part);
}

function isoOf(sections: Element[]): string[] {
  const units = unitsOf(sections);
  const sectionOf = (unit: Unit): Element | undefined => sections[units.indexOf(unit)];
  const half = sectionOf('half');
  const spell = (wanted: Unit[]): string[] =>
    wanted.flatMap((unit) => {
      const now = sectionOf(unit)?.getAttribute('aria-valuenow');
      if (now == null) return [];
      const isLater = half && Number(half.getAttribute('aria-valuenow')) > 0;
      return String(unit === 'hour' && half ? (Number(now) % 12) + (isLater ? 12 : 0) : now).padStart(2, '0');
    });
  const pieces = [spell(['year', 'month', 'day']).join('-'), spell(['hour', 'minute', 'second']).join(':')];
  return ['T', ' '].map((between) => pieces.filter(Boolean).join(between));
}

export function readSections(sections: Element[]): Held & { shown: string } {
  if (sections.every(isBlank)) return { shown: '' };
  const row = [...selfAndAncestors(sections[0] as Element)].find((node) =>
    contains(node, sections.at(-1) as Element),
  );
  // Each section may be a box of its own, which would read as a word apart.
  const shown = normalise(row?.textContent ?? '');
  return { shown, lines: sections.some(isBlank) ? undefined : isoOf(sections) };
}
