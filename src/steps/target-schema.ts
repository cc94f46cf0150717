import {
  either,
  name,
  type Objection,
  object,
  type Shaped,
  text,
  whole,
  words,
} from '../base/schema/schema.js';

export const targetKeys = {
  blockId: name('Search inside this block, and in the dialog that it owns.', 'block'),
  row: whole('A row of the grid or table in the block, from 0, as displayed.', 0),
  rowKey: text("A row by its id: AG Grid's row-id, or a table row's data-row-key."),
  column: name(
    'A cell of that row: by field or colId, and in a plain table also by its heading. With containing and no row: that cell of the row which holds the text.',
  ),
  text: words(
    'The visible control whose whole text, or else accessible name, is this. In an expect, any element.',
  ),
  containing: words('The innermost visible element whose text contains this, in any letter case.'),
  control: name("One of the block's own controls, by its key: ok, cancel or close of a dialog block."),
  nth: whole('Which of several visible matches, from 0.', 0),
};

type TargetInput = Shaped<typeof targetKeys, never>;

export function targetRule(target: TargetInput): Objection | string | undefined {
  const has = (key: keyof typeof targetKeys): boolean => target[key] !== undefined;
  const hasRow = has('row') || has('rowKey');
  const containingNamesRow = has('containing') && has('column') && !hasRow;
  if (has('control') && (!has('blockId') || has('text') || (has('containing') && !containingNamesRow)))
    return {
      key: 'control',
      message: '"control" needs the "blockId" of its block, and takes the place of "text".',
    };
  if (has('text') && has('containing') && !containingNamesRow)
    return { key: 'containing', message: 'A target takes "text" or "containing", not both.' };
  if (has('row') && !has('blockId')) return { key: 'row', message: '"row" needs the "blockId" of its grid.' };
  if (has('rowKey') && (has('row') || !has('blockId')))
    return {
      key: 'rowKey',
      message: '"rowKey" needs the "blockId" of its grid, and takes the place of "row".',
    };
  if (has('column') && !hasRow && !(containingNamesRow && has('blockId')))
    return {
      key: 'column',
      message: '"column" needs a "blockId" and a "row". Or say which row with "containing".',
    };
  if (!has('blockId') && !has('text') && !has('containing'))
    return 'A target needs one of "blockId", "text" and "containing".';
  return undefined;
}

/** For steps that type: a column with no row is that column's filter. */
export function fieldTargetRule(target: TargetInput): Objection | string | undefined {
  const { column, ...rest } = target;
  const isFilter =
    column !== undefined &&
    [rest.row, rest.rowKey, rest.containing, rest.text, rest.control].every((key) => key === undefined);
  return targetRule(isFilter ? rest : target);
}

export const target = either(name('A blockId.', 'block'), object(targetKeys, [], { rule: targetRule }));
