/** The fill and clear steps: which input the target means, and how that kind is set. */

import { matching, parentOf } from '../page/dom.js';
import { Miss } from '../page/miss.js';
import type { Operation, Plan } from '../page/operation.js';
import { hasTrait, selectorFor } from '../page/traits.js';
import { whyHidden } from '../page/visibility.js';
import { namesRow, placeOf, type Target } from '../protocol/target.js';
import { widgetPart } from './adapter.js';
import { asControl, type Control, controlsIn, isTicked } from './controls.js';
import { findRoots } from './find.js';
import { gridIn, NO_GRID } from './grids.js';
import { isIsoDay, pickDay } from './pick-day.js';
import { clickOn } from './pointer.js';
import { fillSections } from './section-entry.js';
import { sectionsIn } from './sections.js';
import { slideTo } from './slider.js';
import { type Input, typeInto } from './text-entry.js';
import { setTick } from './tick.js';
import { tooFew } from './views.js';

const ARIA_CELL = '[role=gridcell]:not([aria-readonly=true])';

async function findInput(target: Target, operation: Operation): Promise<Input | Miss> {
  const found = await findRoots(target, operation);
  if (found instanceof Miss) return found;
  const { roots, nth = 0 } = found;
  const fields = [...controlsIn(roots, ['field'])];
  const typed = fields.filter(({ element }) => !hasTrait(element, 'searchField'));
  const input = (
    typed.length > 0 ? typed : fields.filter(({ element }) => !element.hasAttribute('readonly'))
  )[nth];
  if (input) return input;
  if (typed.length > 0) return tooFew(typed.length, nth, 'input', 'inputs');
  const [pencil] = controlsIn(roots, ['editButton']);
  if (pencil) return { ...pencil, opensBy: 'click' };
  // A search box may be folded to its icon.
  const folded = matching(roots, '[role=search] input, input[type=search]').find(
    (field) => whyHidden(field) === 'transparent' && !hasTrait(field, 'searchField'),
  );
  if (folded) return { element: folded, surface: parentOf(folded) ?? folded, opensBy: 'click' };
  const [cell] = roots;
  if (target.column !== undefined && cell && hasTrait(cell, 'editableCell'))
    return { ...asControl(cell), opensBy: 'F2' };
  // In an ARIA grid, Enter opens a cell's editor, unless the cell has a control for it to press.
  if (target.column !== undefined && cell?.matches(ARIA_CELL) && [...controlsIn(roots)].length === 0)
    return { ...asControl(cell), opensBy: 'Enter' };
  const chooses = matching(roots, selectorFor('dropdown', 'tick')).length > 0;
  return new Miss(
    () => `it has no visible input or textarea${chooses ? '. To choose an option, use select' : ''}`,
  );
}

/** What the target holds that is not typed into. */
type Other =
  { kind: 'slider' | 'dropdown' | 'ticks' | 'tick' | 'sections'; controls: Control[] } | { kind: 'field' };

async function kindOfInput(target: Target, text: string, operation: Operation): Promise<Other | Miss> {
  const found = await findRoots(target, operation);
  if (found instanceof Miss) return found;
  const { roots, nth = 0 } = found;
  const sections = found.nth === undefined ? sectionsIn(roots) : undefined;
  if (sections) return { kind: 'sections', controls: sections.map(asControl) };
  const typed = [...controlsIn(roots, ['field'])].some(({ element }) => !hasTrait(element, 'searchField'));
  const input = await findInput(target, operation);
  const opensEditor = !(input instanceof Miss) && input.opensBy !== undefined;
  const boxes = !typed && /^(true|false)$/.test(text) ? [...controlsIn(roots, ['tick'])] : [];
  if (boxes.length > 1 && found.nth === undefined)
    return new Miss(() => `it has ${boxes.length} boxes. Name one, or choose with select`);
  if (boxes.length > 0)
    return boxes[nth] ? { kind: 'tick', controls: [boxes[nth]] } : tooFew(boxes.length, nth, 'box', 'boxes');
  const kinds = [
    ['slider', 'slider'],
    ...(text === ''
      ? ([
          ['dropdown', 'dropdown'],
          ['ticks', 'tick'],
        ] as const)
      : []),
  ] as const;
  for (const [kind, trait] of typed || opensEditor ? [] : kinds) {
    const controls = [...controlsIn(roots, [trait])];
    if (controls.length > 0 && !(kind === 'slider' && text === ''))
      return controls[nth]
        ? {
            kind,
            controls: kind === 'ticks' && found.nth === undefined ? controls : controls.slice(nth, nth + 1),
          }
        : tooFew(controls.length, nth, 'input', 'inputs');
  }
  return input instanceof Miss ? input : { kind: 'field' };
}

async function* untickAll(locateAll: () => Promise<Control[] | Miss>, operation: Operation): Plan {
  const ticked = async (): Promise<Control[] | Miss> => {
    const all = await locateAll();
    return all instanceof Miss ? all : all.filter(({ element }) => isTicked(element));
  };
  for (let left = await operation.until(ticked); left.length > 0; ) {
    if (left.some(({ element }) => hasTrait(element, 'radio')))
      throw new Miss(() => 'a radio button cannot be unticked');
    const before = left.length;
    yield* clickOn(
      async () => {
        const now = await ticked();
        return now instanceof Miss ? now : (now[0] ?? new Miss(() => 'it changed by itself'));
      },
      operation,
      { decisive: before === 1 },
    );
    await operation.settle();
    left = await operation.until(async () => {
      const now = await ticked();
      return now instanceof Miss || now.length < before ? now : new Miss(() => 'a box stayed ticked');
    });
  }
}

async function* fillFilter(target: Target, column: string, text: string, operation: Operation): Plan {
  const grid = await operation.until(async () => {
    const found = await findRoots(placeOf(target), operation);
    return found instanceof Miss ? found : (gridIn(found.roots) ?? new Miss(() => NO_GRID));
  });
  if (!grid.filter)
    throw new Miss(() => 'only the column filters of AG Grid can be typed in. For a cell, give its row');
  yield* grid.filter(column, (locate) => typeInto(locate, text, operation), operation);
}

export async function* fill(target: Target, text: string, operation: Operation): Plan {
  if (target.column !== undefined && !namesRow(target))
    return yield* fillFilter(target, target.column, text, operation);
  const { kind } = await operation.until(() => kindOfInput(target, text, operation));
  if (kind === 'field' && isIsoDay(text)) {
    const input = await operation.until(() => findInput(target, operation));
    if (input.element.matches('input[readonly]') && !widgetPart(input.element, 'entry'))
      return yield* pickDay(input, text, operation);
  }
  if (kind === 'field') return yield* typeInto(() => findInput(target, operation), text, operation);
  const locateAll = async (): Promise<Control[] | Miss> => {
    const now = await kindOfInput(target, text, operation);
    return now instanceof Miss
      ? now
      : 'controls' in now && now.kind === kind
        ? now.controls
        : new Miss(() => 'its input has gone');
  };
  const locate = async (): Promise<Control | Miss> => {
    const all = await locateAll();
    return all instanceof Miss ? all : (all[0] as Control);
  };
  if (kind === 'slider') return yield* slideTo(locate, text, operation);
  if (kind === 'tick') return yield* setTick(locate, text === 'true', operation);
  if (kind === 'sections') {
    const locateSections = async (): Promise<Element[] | Miss> => {
      const all = await locateAll();
      return all instanceof Miss ? all : all.map(({ element }) => element);
    };
    return yield* fillSections(locateSections, text, operation);
  }
  if (kind === 'ticks') return yield* untickAll(locateAll, operation);
  const clear = widgetPart((await operation.until(locate)).element, 'clear');
  if (!clear) throw new Miss(() => 'it has no way to be cleared');
  yield* clear(locate, operation);
}
