/** Where a person takes hold of something to drag it. */

import { contains, matching, selfAndAncestors } from '../page/dom.js';
import { renderedText } from '../page/rendered-text.js';
import { isShown } from '../page/visibility.js';
import { type Control, closestControl } from './controls.js';
import { hasWords } from './names.js';

const MARKED = '[draggable=true], [aria-roledescription=sortable], [aria-roledescription=draggable]';
const NAMED_AS_HANDLE = /handle|grip|drag|reorder/i;
const MOST_LEVELS = 5;

const invitesDrag = (element: Element): boolean =>
  element.matches(MARKED) || /grab|move|all-scroll/.test(getComputedStyle(element).cursor);

const isHandle = (element: Element): boolean =>
  invitesDrag(element) ||
  ['class', 'aria-label', 'title'].some((name) => NAMED_AS_HANDLE.test(element.getAttribute(name) ?? ''));

const isWordless = (element: Element): boolean => !hasWords(renderedText(element));

/** The words nearest to a handle are its item's. Otherwise it is a neighbour's handle. */
function belongsTo(handle: Element, item: Element): boolean {
  const holder = [...selfAndAncestors(handle)].find((node) => !isWordless(node));
  return holder !== undefined && (contains(holder, item) || contains(item, holder));
}

/** The item's handle, or else the item itself, away from any button in it. */
export function gripOf(item: Control): Control {
  const { surface } = item;
  const around = [...selfAndAncestors(surface)].slice(0, MOST_LEVELS);
  if (invitesDrag(surface) || closestControl(surface)?.matches(MARKED)) return item;
  for (const node of around) {
    const handles = matching([node], '*').filter(
      (part) => !contains(part, surface) && isHandle(part) && isWordless(part),
    );
    const handle = handles.find((part) => isShown(part) && belongsTo(part, surface));
    if (handle) return { element: handle, surface: handle };
    if (handles.length > 0 || invitesDrag(node)) break;
  }
  return item;
}
