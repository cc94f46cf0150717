import { labelledControl, matching, parentOf } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { closestWith } from '../page/traits.js';
import { FILE_INPUT } from '../protocol/messages.js';
import type { Target } from '../protocol/target.js';
import { contentOf, namesContent, namesRow } from '../protocol/target.js';
import { wrappersOf } from './block-ids.js';
import { asControl, blockedMiss, isFileInput, whyBlocked } from './controls.js';
import { findControl, findRoots } from './find.js';
import { findPlace, matchingCss } from './places.js';
import { approach, clickOn } from './pointer.js';
import { tooFew } from './views.js';

/** What an id or a selector names, seen or not. */
function namedOutright(target: Target): Element[] {
  const { blockId, near } = target;
  const { css } = contentOf(target);
  if (near !== undefined || namesRow(target)) return [];
  if (css === undefined) return blockId === undefined || namesContent(target) ? [] : wrappersOf(blockId);
  const place = findPlace(target);
  return place instanceof Miss ? [] : matchingCss(place.flat(), css);
}

/** A file input is nearly always hidden, so it is what holds it that must be seen. Null when it holds none. */
async function findInput(target: Target, operation: Operation): Promise<HTMLInputElement | null | Miss> {
  const named = namedOutright(target).filter(
    (element) => isFileInput(element) && parentOf(element)?.checkVisibility(),
  );
  const found = named.length > 0 ? { roots: named, nth: target.nth } : await findRoots(target, operation);
  if (found instanceof Miss) return found;
  const { roots, nth = 0 } = found;
  const inputs = [...matching(roots, 'input'), ...roots.map(labelledControl)].filter(isFileInput);
  const input = inputs[nth];
  if (!input) return inputs.length > 0 ? tooFew(inputs.length, nth, 'file input', 'file inputs') : null;
  const blocked = closestWith(input, 'disabledUpload') ? 'disabled' : whyBlocked(asControl(input));
  return blocked ? blockedMiss(blocked) : input;
}

/** Clicks, and catches the input whose chooser that opens. It may never be in the page. */
async function* catchChooser(target: Target, operation: Operation): Plan<HTMLInputElement> {
  const { prototype } = HTMLInputElement;
  // Whatever is there now is put back afterwards, the app's own included.
  const [click, showPicker] = ['click', 'showPicker'].map((name) => Reflect.get(prototype, name));
  let caught: HTMLInputElement | undefined;
  const catching = (native: () => void) =>
    function (this: HTMLInputElement): void {
      if (isFileInput(this)) caught = this;
      else native.call(this);
    };
  Object.assign(prototype, { click: catching(click), showPicker: catching(showPicker) });
  try {
    yield* clickOn(() => findControl(target, operation), operation);
    return await operation.until(
      () => caught ?? new Miss(() => 'it has no file input, and a click on it opened no file chooser'),
    );
  } finally {
    Object.assign(prototype, { click, showPicker });
  }
}

export async function* upload(target: Target, paths: string[], operation: Operation): Plan {
  const held = await operation.until(() => findInput(target, operation));
  // What shows of it must not lie under a dialog.
  const shown = held && (await findRoots(target, operation));
  if (shown && !(shown instanceof Miss) && shown.roots[0])
    yield* approach(() => ({ element: held, surface: shown.roots[0] as Element }), operation);
  const input = held ?? (yield* catchChooser(target, operation));
  if (paths.length > 1 && !input.multiple)
    throw new Miss(() => `its input takes one file, and ${paths.length} were given`);
  Object.defineProperty(window, FILE_INPUT, { value: input, configurable: true });
  yield { kind: 'files', paths, decisive: true };
}
