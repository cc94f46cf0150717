/** Menus that the pointer opened on its way to a press. */

import { closest, contains, eventTarget, parentOf } from '../page/dom.js';
import { closestWith, hasTrait } from '../page/traits.js';
import type { Intent } from '../protocol/recording.js';
import { asControl, controlsIn } from '../targets/controls.js';
import { floatingAround, openPopups } from '../targets/layers.js';
import { nameOf } from '../targets/names.js';
import { targetForControl } from '../targets/target-for.js';
import { listen } from './channel.js';

const MENU_BOX = 'li, [class*=dropdown i], [class*=menu i]';

/** Since the last press, and closed when the pointer came. */
const passed = new Set<Element>();
let lastPressed: Element | undefined;

const isOpen = (trigger: Element): boolean =>
  hasTrait(trigger, 'expanded') || hasTrait(trigger, 'expandedBox');

export function watchHovering(): void {
  listen('pointerover', (event) => {
    const element = eventTarget(event);
    const trigger = closestWith(element, 'opensOnHover') ?? closestWith(element, 'control') ?? element;
    if (!isOpen(trigger)) passed.add(trigger);
  });
}

/** A menu that a style sheet shows under the pointer says so nowhere. It floats beside its trigger, in one box. */
function showsByStyle(trigger: Element, pressed: Element): boolean {
  const box = parentOf(trigger);
  const panel =
    box?.matches(MENU_BOX) && contains(box, pressed) ? floatingAround(pressed, trigger) : undefined;
  return (
    panel !== undefined &&
    !contains(panel, trigger) &&
    !closest(trigger, '[aria-expanded]') &&
    [...controlsIn([panel])].length > 1
  );
}

export function takeOpenedMenus(pressed: Element): Intent[] {
  const isInPopup = openPopups().some((popup) => contains(popup, pressed));
  const triggers = [...passed].filter(
    (trigger) =>
      trigger.isConnected &&
      !contains(trigger, pressed) &&
      !(lastPressed && contains(trigger, lastPressed)) &&
      ((isInPopup && isOpen(trigger)) || showsByStyle(trigger, pressed)),
  );
  passed.clear();
  lastPressed = pressed;
  return triggers.map(asControl).flatMap((control): Intent[] => {
    const aim = targetForControl(control);
    return aim ? [{ kind: 'open', aim, label: nameOf(control) }] : [];
  });
}
