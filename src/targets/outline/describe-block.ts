/** One block's entry in an outline. */

import { isTag, matching } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation } from '../../page/operation.js';
import { renderedText, shownText } from '../../page/rendered-text.js';
import { closestWith, hasTrait, INPUTS, selectorFor } from '../../page/traits.js';
import type { BlockOutline } from '../../protocol/outline.js';
import { type BlockFacts, blockModel } from '../block-model.js';
import { type Control, isTickBox, whyBlocked } from '../controls.js';
import { blocksAround } from '../dialog-owner.js';
import { gridIn } from '../grids.js';
import { accessibleNames, nameOf } from '../names.js';
import { readBlocked, readValue } from '../read-control.js';
import { briefValue, short, some } from './brief.js';

const MOST_OPTIONS = 6;

function optionsOf(block: BlockFacts | undefined, roots: Element[], inputs: Control[]): string[] {
  const marks = matching(roots, selectorFor('mark')).map((mark) => mark.textContent ?? '');
  if (marks.length > 0) return marks;
  const listed = block?.optionLabels();
  if (listed) return listed;
  const select = inputs[0]?.element;
  if (isTag(select, 'select')) return Array.from(select.options, ({ label }) => label);
  return inputs.length > 1 ? inputs.filter(({ element }) => isTickBox(element)).map(nameOf) : [];
}

export const ownerOf = (element: Element): string | undefined => blocksAround(element)[0];

/** Never an option's label, nor what a dropdown shows: those are its value. */
function labelOf(block: BlockFacts | undefined, roots: Element[], [first, second]: Control[]): string {
  const [label] = matching(roots, selectorFor('fieldLabel'));
  if (label) return renderedText(label).styled;
  if (!first) return '';
  if (!hasTrait(first.element, 'tick'))
    return (
      accessibleNames({ ...first, surface: first.element })[0] ??
      first.element.getAttribute('placeholder') ??
      block?.placeholder() ??
      ''
    );
  const [legend] = matching(roots, 'legend');
  return second ? (legend ? renderedText(legend).styled : '') : nameOf(first);
}

async function describeInput(
  id: string,
  roots: Element[],
  inputs: Control[],
  operation: Operation,
): Promise<Partial<BlockOutline>> {
  const block = blockModel.block(id);
  const [held, blocked] = [
    await readValue({ blockId: id }, operation),
    await readBlocked({ blockId: id }, operation),
  ];

  return {
    label: short(labelOf(block, roots, inputs)),
    value: held instanceof Miss ? undefined : briefValue(held),
    options: some(optionsOf(block, roots, inputs), MOST_OPTIONS),
    required: block?.required || matching(roots, selectorFor('required')).length > 0 || undefined,
    disabled: blocked === 'disabled' || undefined,
    invalid:
      block?.error !== undefined
        ? (short(block.error) ?? true)
        : matching(roots, selectorFor('invalid')).length > 0 || undefined,
  };
}

export async function describeBlock(
  id: string,
  roots: Element[],
  controls: Control[],
  isLeaf: boolean,
  operation: Operation,
): Promise<BlockOutline | undefined> {
  const block = blockModel.block(id);
  const isClickable = block?.handles('onClick') && (!isLeaf || controls.length === 0);
  const head = { id, type: block?.type, clickable: isClickable || undefined };
  const grid = gridIn(roots);
  if (
    grid &&
    ownerOf(grid.element) === id &&
    block?.kind !== 'details' &&
    !closestWith(grid.element, 'inputPopup')
  ) {
    const inRows = controls.filter(({ element }) => !closestWith(element, 'gridHeader')).map(nameOf);
    return {
      ...head,
      columns: some(grid.columnNames(), 40),
      rows: grid.reachableRowCount(),
      controls: some(inRows, MOST_OPTIONS),
    };
  }
  const inputs = controls.filter(({ element }) => element.matches(selectorFor(...INPUTS)));
  if (isLeaf && (inputs.length > 0 || block?.kind === 'input'))
    return { ...head, ...(await describeInput(id, roots, inputs, operation)) };
  const [only] = controls;
  if (isLeaf && only && controls.length === 1 && nameOf(only) !== '') {
    const text = shownText(roots);
    return {
      ...head,
      label: short(nameOf(only)),
      text: text === nameOf(only) ? undefined : short(text),
      disabled: whyBlocked(only) === 'disabled' || undefined,
    };
  }
  const label = isLeaf ? undefined : short(block?.title() ?? '');
  const text = isLeaf || isClickable ? short(shownText(roots)) : undefined;
  // A box that only holds others says nothing that they do not.
  return label || isLeaf || isClickable || controls.length > 0 || block?.kind === 'list'
    ? { ...head, label, text, controls: some(controls.map(nameOf)) }
    : undefined;
}
