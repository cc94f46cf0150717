/** Keys, and the text that they put into inputs. */

import { byId, eventTarget, focusedElement } from '../page/dom.js';
import { hasTrait } from '../page/traits.js';
import { asControl, isTicked } from '../targets/controls.js';
import { nameOf } from '../targets/names.js';
import { Gesture, listen, lookSoon } from './channel.js';
import { InputInPlay, inputAround } from './input-in-play.js';
import { optionAround } from './pointer.js';
import { controlAt, pressOnControl } from './press-intent.js';

const NO_KEY_ALONE = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock|Dead|Process|Unidentified)$/;
const MOVES = /^(Arrow|Page|Home$|End$)/;
const EDITS = /^([acvxyzbiu]|Backspace|Delete|Insert)$/i;

/** A key that may only move the focus, and the element that had it. */
let moving: { gesture: Gesture; from: Element } | undefined;

function chordOf({ key, ctrlKey, metaKey, altKey, shiftKey }: KeyboardEvent): string {
  const isShifted = shiftKey && (key.length > 1 || ctrlKey || metaKey);
  const held = [(ctrlKey || metaKey) && 'Mod', altKey && 'Alt', isShifted && 'Shift'];
  return [...held, key === ' ' ? 'Space' : key].filter(Boolean).join('+');
}

/** Returns whether the key is a part of giving the input its value. */
function worksInput(play: InputInPlay, event: KeyboardEvent, element: Element): boolean {
  const { key } = event;
  const isChord = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (isChord && !EDITS.test(key) && !MOVES.test(key)) return false;
  if (key === 'Escape') return play.hasPopup;
  if (key !== 'Enter') {
    if (play.input.kind !== 'field' || /^Arrow(Up|Down)$/.test(key)) play.worked();
    return true;
  }
  const active = byId(element.getAttribute('aria-activedescendant') ?? '', element) ?? optionAround(element);
  if (active && play.input.kind === 'field') play.chose(nameOf(asControl(active)));
  else if (play.takesEnter) play.entered();
  else return false;
  return true;
}

function onKey(event: KeyboardEvent): void {
  const { key } = event;
  if (NO_KEY_ALONE.test(key) || event.isComposing) return;
  const element = eventTarget(event);
  lookSoon();
  const { current } = InputInPlay;
  const isInPlay = current && (current.input.control.element === element || current.hasInPopup(element));
  const input = key === 'Tab' ? undefined : isInPlay ? current.input : inputAround(element);
  const play = input && InputInPlay.at(input);
  if (play && worksInput(play, event, element)) return;
  InputInPlay.end();
  const gesture = new Gesture();
  if (key === 'Tab') return;
  const chord = chordOf(event);
  const control = !input && ['Enter', 'Space'].includes(chord) ? controlAt(element) : undefined;
  // Enter in a checkbox sends its form, and a space on a link scrolls.
  const isPress =
    control &&
    !(chord === 'Enter'
      ? control.element.matches('[type=checkbox], [type=radio]')
      : control.element.matches('a'));
  const intent = isPress ? pressOnControl(control) : undefined;
  // With no step before it in this field, a run would have its focus elsewhere.
  const focusing =
    play && !play.hasIntents && key === 'Enter' ? pressOnControl(play.input.control) : undefined;
  gesture.is([
    ...(focusing ? [focusing] : []),
    intent ?? { kind: 'press', key: chord, isDoubtful: !(input && key === 'Enter') },
  ]);
  moving = MOVES.test(key) ? { gesture, from: element } : undefined;
}

/** Moving through a menu is nothing yet. Moving through radios or tabs chooses one. */
function onKeyUp(): void {
  const [move, now] = [moving, focusedElement()];
  moving = undefined;
  if (!move || !now || now === move.from) return;
  const isChosen = (hasTrait(now, 'radio') || now.matches('[role=tab]')) && isTicked(now);
  const control = isChosen ? controlAt(now) : undefined;
  const intent = control && pressOnControl(control);
  move.gesture.is(intent ? [intent] : []);
}

/** Text may also come by a paste, a drop or autofill, with no key. */
function playFor(event: Event, hasChanged: boolean): InputInPlay | undefined {
  const element = eventTarget(event);
  const { current } = InputInPlay;
  if (current && (current.input.control.element === element || current.hasInPopup(element))) return current;
  const input = inputAround(element);
  return input && InputInPlay.at(input, { hasChanged });
}

export function watchKeyboard(): void {
  listen('keydown', onKey);
  listen('keyup', onKeyUp);
  listen('beforeinput', (event) => {
    // An Enter that sends a form is announced as a line break.
    if (event.inputType === 'insertLineBreak' && !InputInPlay.current) return;
    const play = playFor(event, false);
    // An editor may make the change itself, and then no `input` follows.
    if (eventTarget(event).matches(':not(input, textarea)')) play?.worked();
  });
  listen('input', (event) => {
    playFor(event, true)?.typed();
    lookSoon();
  });
}
