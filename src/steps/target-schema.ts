import { parse } from 'css-what';
import {
  either,
  name,
  type Objection,
  object,
  type Shaped,
  text,
  unknownName,
  whole,
  words,
} from '../base/schema/schema.js';
import { messageOf, quote, sentence } from '../base/text/wording.js';
import { isContainerRole, ROLES } from '../protocol/roles.js';

function checkSelector(selector: string): string | undefined {
  try {
    return parse(selector).length > 0 ? undefined : 'This selector is empty.';
  } catch (error) {
    return `${quote(selector)} is not a CSS selector. ${sentence(messageOf(error).trim())}`;
  }
}

export const targetKeys = {
  blockId: name('Search inside this block, and in the dialog that it owns.', 'block'),
  row: whole('A row of the grid or table in the block. Rows count from 0, as they are displayed.', 0),
  rowKey: text("A row by its id: AG Grid's row-id, or a table row's data-row-key."),
  column: name(
    'A cell of that row, by its field or colId. In a plain table, the heading works too. With `containing` and no `row`, the row is the one that holds that text.',
  ),
  text: words(
    'The whole text of a visible control, or else its accessible name. In an expect, it can match any element, not only a control.',
  ),
  containing: words('The innermost visible element whose text contains this, in any letter case.'),
  label: words(
    'The whole name by which a person knows a control. Its label is tried first, then its placeholder or tooltip, then the caption before it. It also finds a named group, or a Lowdefy block by its title.',
  ),
  role: {
    ...name(
      "An ARIA role. A container's role, such as grid, list, dialog or form, says where to search. Any other role, such as button or link, narrows the match.",
    ),
    rule: (role: string) => (ROLES.includes(role) ? undefined : unknownName('role', role, ROLES)),
  },
  near: words('Take the match that is in the same row, item or card as this text.'),
  css: {
    ...name('A CSS selector. A last resort, since it breaks when the markup changes.'),
    rule: checkSelector,
  },
  control: name(
    "One of the block's own controls, by its key. A dialog block has `ok`, `cancel` and `close`.",
  ),
  nth: whole('Which of several visible matches, from 0.', 0),
};

type TargetInput = Shaped<typeof targetKeys, never>;

export function targetRule(target: TargetInput): Objection | string | undefined {
  const has = (key: keyof typeof targetKeys): boolean => target[key] !== undefined;
  const hasPlace = has('blockId') || has('css') || has('label') || isContainerRole(target.role);
  const hasRow = has('row') || has('rowKey');
  const containingNamesRow = has('containing') && has('column') && !hasRow;
  if (has('control') && (!has('blockId') || has('text') || (has('containing') && !containingNamesRow)))
    return {
      key: 'control',
      message: '"control" needs the "blockId" of its block, and takes the place of "text".',
    };
  if (has('text') && has('containing') && !containingNamesRow)
    return { key: 'containing', message: 'A target takes "text" or "containing", not both.' };
  if (has('row') && !hasPlace)
    return {
      key: 'row',
      message: '"row" needs the "blockId" of its grid. Or give "role: grid" or "role: list".',
    };
  if (has('rowKey') && (has('row') || !hasPlace))
    return {
      key: 'rowKey',
      message: '"rowKey" needs the "blockId" of its grid, and takes the place of "row".',
    };
  if (has('column') && !hasRow && !(containingNamesRow && hasPlace))
    return {
      key: 'column',
      message:
        '"column" needs a "blockId" and a "row". Or give role: grid, and say which row with "row" or "containing".',
    };
  if (!hasPlace && !has('text') && !has('containing') && !has('role'))
    return 'A target needs one of "blockId", "text" and "containing". Or give "label", "role" or "css".';
  return undefined;
}

/** For steps that type: a column with no row is that column's filter. */
export function fieldTargetRule(target: TargetInput): Objection | string | undefined {
  const { column, ...rest } = target;
  const isFilter =
    column !== undefined &&
    [rest.row, rest.rowKey, rest.containing, rest.text, rest.control, rest.near].every(
      (key) => key === undefined,
    );
  return targetRule(isFilter ? rest : target);
}

export const target = either(name('A blockId.', 'block'), object(targetKeys, [], { rule: targetRule }));
