import { quote } from '../base/text/wording.js';

export interface Target {
  blockId?: string;
  row?: number;
  rowKey?: string;
  column?: string;
  text?: string;
  containing?: string;
  control?: string;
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

/** Whether it picks an element out of its block, row or cell, and does not mean that place as a whole. */
export function namesContent(target: Target): boolean {
  const { text, containing } = wordsOf(target);
  return (text ?? containing ?? target.control) !== undefined;
}

export function describeTarget(target: Target): string {
  const { blockId, row, rowKey, column, control, nth } = target;
  const [rowText, { text, containing }] = [rowTextOf(target), wordsOf(target)];
  const parts = [
    blockId !== undefined && `block ${quote(blockId)}`,
    row !== undefined && `row ${row}`,
    rowKey !== undefined && `row ${quote(rowKey)}`,
    rowText !== undefined && `row containing ${quote(rowText)}`,
    column !== undefined && `column ${quote(column)}`,
    text !== undefined && `control ${quote(text)}`,
    control !== undefined && `control ${quote(control)}`,
    containing !== undefined && `text containing ${quote(containing)}`,
    nth !== undefined && `(nth ${nth})`,
  ];
  return parts.filter(Boolean).join(' ');
}
