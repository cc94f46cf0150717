/** Each control and grid of a page, with its role, its state and a target for it. */

import { contains, isTag } from '../../page/dom.js';
import { askFrame, GLANCE, shownFrames } from '../../page/frames.js';
import { framework } from '../../page/framework.js';
import { withFrozenPage } from '../../page/frozen.js';
import { Miss } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import { renderedText } from '../../page/rendered-text.js';
import { hasTrait, INPUTS, selectorFor } from '../../page/traits.js';
import type { ElementOutline, Outline } from '../../protocol/outline.js';
import { formatTarget, type Target } from '../../protocol/target.js';
import { type Control, isTicked, whyBlocked } from '../controls.js';
import { blocksAround } from '../dialog-owner.js';
import { gridIn } from '../grids.js';
import { groupNames } from '../label-search.js';
import { bestLabels } from '../labels.js';
import { layers } from '../layers.js';
import { nameOf } from '../names.js';
import { findPlace } from '../places.js';
import { readValue } from '../read-control.js';
import { elementsWithRole, roleOf } from '../roles.js';
import { matchesNow, targetFor } from '../target-for.js';
import { allControls } from '../text-search.js';
import { briefValue, short, some } from './brief.js';
import { fold } from './fold.js';

const MOST_OPTIONS = 6;
const MOST_GRIDS = 8;

const flagOf = (element: Element, name: string): boolean | undefined =>
  element.hasAttribute(name) ? element.getAttribute(name) === 'true' : undefined;

function stateOf(control: Control): Partial<ElementOutline> {
  const { element } = control;
  const isTick = hasTrait(element, 'tick');
  const options = isTag(element, 'select') ? Array.from(element.options, ({ label }) => label) : [];
  return {
    checked: isTick
      ? isTicked(element)
      : (flagOf(element, 'aria-checked') ?? flagOf(element, 'aria-pressed')),
    selected: flagOf(element, 'aria-selected') || undefined,
    expanded:
      hasTrait(element, 'expanded') ||
      (hasTrait(element, 'dropdown') ? undefined : flagOf(element, 'aria-expanded')),
    options: some(options, MOST_OPTIONS),
    required: hasTrait(element, 'required') || flagOf(element, 'aria-required') || undefined,
    disabled: whyBlocked(control) === 'disabled' || undefined,
    invalid: hasTrait(element, 'invalid') || undefined,
  };
}

function describeControl(control: Control): ElementOutline | undefined {
  const target = targetFor(control.element);
  const isNamed = (target?.text ?? target?.label) !== undefined;
  const name = isNamed ? undefined : short(bestLabels(control)[0] ?? nameOf(control));
  return target && { role: roleOf(control.element) ?? 'button', target, name, ...stateOf(control) };
}

function describeGrids(isListed: (element: Element) => boolean): ElementOutline[] {
  const all = findPlace({ role: 'grid' });
  const places = all instanceof Miss ? [] : all;
  return places.slice(0, MOST_GRIDS).flatMap((roots, nth) => {
    const grid = gridIn(roots);
    if (!grid || !isListed(grid.element)) return [];
    const target = places.length > 1 ? { role: 'grid', nth } : { role: 'grid' };
    return {
      role: 'grid',
      target,
      name: short(groupNames(roots)[0] ?? ''),
      columns: some(grid.columnNames(), 40),
      rows: grid.reachableRowCount(),
    };
  });
}

const FRAME_TERMS = { ...GLANCE, timeoutMs: 2000 };

/** A frame knows only its own controls. Where its target would also fit another, the frame is named too. */
async function describeFrames(frames: HTMLIFrameElement[]): Promise<ElementOutline[]> {
  const outlines = await Promise.all(
    frames.map((frame) => askFrame<Outline>(frame, 'describeElements', [], FRAME_TERMS)),
  );
  const written = outlines.flatMap((each) => each?.elements ?? []).map(({ target }) => formatTarget(target));
  const isShared = (target: Target): boolean =>
    matchesNow(target).length > 0 || written.filter((each) => each === formatTarget(target)).length > 1;
  return frames.flatMap((frame, index) => {
    const attribute = ['title', 'name', 'id', 'src'].find((name) => frame.getAttribute(name));
    const css = attribute
      ? `${frame.localName}[${attribute}=${JSON.stringify(frame.getAttribute(attribute))}]`
      : frame.localName;
    return (outlines[index]?.elements ?? []).map((entry) =>
      isShared(entry.target) ? { ...entry, target: { css, ...entry.target } } : entry,
    );
  });
}

export async function describeElements(
  operation: Operation,
): Promise<Pick<Outline, 'elements' | 'folded' | 'headings'>> {
  const isListed = (element: Element): boolean =>
    !framework.isPresent() || blocksAround(element).length === 0;
  const { described, grids, frames, folded, headings } = withFrozenPage(() => {
    const stack = layers();
    const modal = stack.findIndex(([root]) => root?.matches(':modal, [aria-modal=true]'));
    const roots = (modal < 0 ? stack : stack.slice(0, modal + 1)).flat();
    const controls = new Map(
      roots.flatMap((root) => allControls([root])).map((control) => [control.element, control]),
    );
    const { kept, folded } = fold([...controls.values()].filter(({ element }) => isListed(element)));
    const isInFront = (element: Element): boolean =>
      isListed(element) && roots.some((root) => contains(root, element));
    return {
      described: kept.map((control) => ({ control, entry: describeControl(control) })),
      grids: describeGrids(isInFront),
      frames: shownFrames(roots),
      folded,
      headings: elementsWithRole(roots, 'heading')
        .filter(isListed)
        .map((heading) => renderedText(heading).styled),
    };
  });
  for (const {
    control: { element },
    entry,
  } of described) {
    if (!entry || hasTrait(element, 'tick') || !element.matches(selectorFor(...INPUTS))) continue;
    const held = await operation.withSweeps('none', () => readValue(entry.target, operation));
    if (!(held instanceof Miss)) entry.value = briefValue(held);
  }
  const elements = [
    ...described.flatMap(({ entry }) => entry ?? []),
    ...grids,
    ...(await describeFrames(frames)),
  ];
  return {
    headings: some(headings),
    elements: elements.length > 0 ? elements : undefined,
    folded: folded.length > 0 ? folded : undefined,
  };
}
