/** Keeps a long list of controls short. What repeats goes first, and a form's own buttons never do. */

import { count } from '../../base/text/wording.js';
import { closest, parentOf } from '../../page/dom.js';
import { selectorFor } from '../../page/traits.js';
import { type Control, controlsIn } from '../controls.js';
import { nameOf } from '../names.js';
import { roleOf } from '../roles.js';

const MOST_CONTROLS = 90;
const KEPT_ROWS = 2;
const KEPT_MENU_ITEMS = 5;

const ROW = 'tr, li, [role=row], [role=listitem], [role=option], [role=treeitem]';
const MENU = 'nav, footer, [role=navigation], [role=menu], [role=menubar], [role=contentinfo]';

const isFormButton = ({ element }: Control): boolean =>
  roleOf(element) === 'button' &&
  closest(element, `form, ${selectorFor('dialog')}`) !== null &&
  !closest(element, ROW);

/** Of each group, keeps the controls of its first `most` members. */
function keepFirst(
  controls: Control[],
  most: number,
  placeOf: (control: Control) => [group: unknown, member: unknown] | undefined,
): Control[] {
  const groups = new Map<unknown, Set<unknown>>();
  return controls.filter((control) => {
    const [group, member] = placeOf(control) ?? [];
    if (group === undefined) return true;
    const members = groups.get(group) ?? new Set();
    groups.set(group, members);
    if (members.size < most) members.add(member);
    return members.has(member);
  });
}

const FOLDS: [what: string, fold: (controls: Control[]) => Control[]][] = [
  [
    'in further rows, like those above. Name the row with near',
    (controls) =>
      keepFirst(controls, KEPT_ROWS, ({ element }) => {
        const row = closest(element, MENU) ? null : closest(element, ROW);
        return row ? [parentOf(row), row] : undefined;
      }),
  ],
  [
    'with the names of those above. Say which with near',
    (controls) =>
      keepFirst(controls, KEPT_ROWS, (control) => {
        const name = nameOf(control);
        const isOwnButton =
          isFormButton(control) &&
          controlsIn([closest(control.element, 'form') ?? control.element], ['field']).next().done === false;
        return name === '' || isOwnButton ? undefined : [`${roleOf(control.element)} ${name}`, control];
      }),
  ],
  [
    'further down menus',
    (controls) =>
      keepFirst(controls, KEPT_MENU_ITEMS, (control) => {
        const menu = isFormButton(control) ? null : closest(control.element, MENU);
        return menu ? [menu, control] : undefined;
      }),
  ],
  [
    'that are links further down the page',
    (controls) => {
      const isLink = ({ element }: Control): boolean => roleOf(element) === 'link';
      const room = Math.max(
        MOST_CONTROLS - controls.filter((control) => !isLink(control)).length,
        KEPT_MENU_ITEMS,
      );
      return keepFirst(controls, room, (control) => (isLink(control) ? ['links', control] : undefined));
    },
  ],
  [
    'further down the page',
    (controls) =>
      keepFirst(controls, MOST_CONTROLS, (control) => (isFormButton(control) ? undefined : ['all', control])),
  ],
];

export function fold(all: Control[]): { kept: Control[]; folded: string[] } {
  let kept = all;
  const folded: string[] = [];
  for (const [what, keep] of FOLDS) {
    if (kept.length <= MOST_CONTROLS) break;
    const fewer = keep(kept);
    if (fewer.length < kept.length) folded.push(`${count(kept.length - fewer.length, 'control')} ${what}`);
    kept = fewer;
  }
  return { kept, folded };
}
