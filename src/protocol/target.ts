import { quote } from '../base/text/wording.js';
import { isContainerRole } from './roles.js';

export interface Target {
  blockId?: string;
  row?: number;
  rowKey?: string;
  column?: string;
  text?: string;
  containing?: string;
  control?: string;
  label?: string;
  role?: string;
  near?: string;
  css?: string;
  nth?: number;
}

export function toTarget(target: string | Target): Target {
  return typeof target === 'string' ? { blockId: target } : target;
}

/** With a `column` and no other word on the row, `containing` says which row. */
export function rowTextOf({ row, rowKey, column, containing }: Target): string | undefined {
  return column !== undefined && row === undefined && rowKey === undefined ? containing : undefined;
}

export const namesRow = (target: Target): boolean =>
  target.row !== undefined || target.rowKey !== undefined || rowTextOf(target) !== undefined;

/** The words that the element itself must show. */
export function wordsOf(target: Target): Pick<Target, 'text' | 'containing'> {
  return { text: target.text, containing: rowTextOf(target) === undefined ? target.containing : undefined };
}

export type Place = Pick<Target, 'blockId' | 'role' | 'css' | 'label'>;

/** The keys that say where to search. `css` and `label` do so when other words say what to find there. */
export function placeOf(target: Target): Place {
  const { blockId, role, css, label, column } = target;
  const { text, containing } = wordsOf(target);
  const hasWords = (text ?? containing) !== undefined;
  const inGrid = namesRow(target) || column !== undefined;
  const container = isContainerRole(role) ? role : undefined;
  return {
    blockId,
    role: container,
    css: hasWords || inGrid || label !== undefined || role !== container ? css : undefined,
    label: hasWords || (inGrid && (blockId ?? container ?? css) === undefined) ? label : undefined,
  };
}

export const namesPlace = (target: Target): boolean =>
  Object.values(placeOf(target)).some((key) => key !== undefined);

/** The keys that pick an element out of its place. */
export function contentOf(target: Target): Target {
  const place = placeOf(target);
  const unlessPlace = (key: keyof Place): string | undefined =>
    place[key] === undefined ? target[key] : undefined;
  return {
    ...wordsOf(target),
    control: target.control,
    label: unlessPlace('label'),
    role: unlessPlace('role'),
    css: unlessPlace('css'),
  };
}

/** Whether it picks an element out of its block, row or cell, and does not mean that place as a whole. */
export const namesContent = (target: Target): boolean =>
  Object.values(contentOf(target)).some((key) => key !== undefined);

/** As it is written in a journey. */
export function formatTarget(target: Target): string {
  const keys = Object.entries(target).filter(([, value]) => value !== undefined);
  return `{ ${keys.map(([key, value]) => `${key}: ${key === 'role' ? value : JSON.stringify(value)}`).join(', ')} }`;
}

export function describeTarget(target: Target): string {
  const { blockId, row, rowKey, column, control, near, nth } = target;
  const [place, { role, label, css }] = [placeOf(target), contentOf(target)];
  const [rowText, { text, containing }] = [rowTextOf(target), wordsOf(target)];
  const parts = [
    blockId !== undefined && `block ${quote(blockId)}`,
    place.role !== undefined && `the ${place.role}`,
    place.css !== undefined && `css ${quote(place.css)}`,
    place.label !== undefined && `labelled ${quote(place.label)}`,
    row !== undefined && `row ${row}`,

    rowKey !== undefined && `row ${quote(rowKey)}`,
    rowText !== undefined && `row containing ${quote(rowText)}`,
    column !== undefined && `column ${quote(column)}`,
    css !== undefined && `css ${quote(css)}`,
    role !== undefined && (text ?? label) === undefined && `${/^[aeiou]/.test(role) ? 'an' : 'a'} ${role}`,
    text !== undefined && `${role ?? 'control'} ${quote(text)}`,
    label !== undefined && `${role ?? 'control'} labelled ${quote(label)}`,
    control !== undefined && `control ${quote(control)}`,
    containing !== undefined && `${role === undefined ? 'text ' : ''}containing ${quote(containing)}`,
    near !== undefined && `near ${quote(near)}`,
    nth !== undefined && `(nth ${nth})`,
  ];
  return parts.filter(Boolean).join(' ');
}
