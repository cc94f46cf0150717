/** The fields, choices, ticks and uploads of a survey. */

import { groupBy } from '../base/values/group-by.js';
import { closest, isTag, matching } from '../page/dom.js';
import { hasTrait } from '../page/traits.js';
import type { FieldFacts, InputOffer } from '../protocol/survey.js';
import { blockModel } from '../targets/block-model.js';
import { type Control, controlsIn, isTicked, whyBlocked } from '../targets/controls.js';
import { bestLabels } from '../targets/labels.js';
import { nameOf } from '../targets/names.js';
import { SECTION } from '../targets/sections.js';
import { targetForControl } from '../targets/target-for.js';
import { innermost } from '../targets/text-search.js';
import { type Entry, identify } from './entry.js';
import { heldIn, inputBlockOf, isReadOnly, targetOfInput, type WholeInput } from './whole-inputs.js';

const TYPES_BY_BLOCK: [RegExp, string][] = [
  [/DateTime/, 'datetime'],
  [/Month/, 'month'],
  [/Week/, 'week'],
  [/Date/, 'date'],
];

/** Finding a label takes long, and a field keeps its own. */
const labels = new WeakMap<Element, string>();

export function labelOf(control: Control): string {
  const { element } = control;
  const blockId = inputBlockOf(element);
  if (blockId !== undefined) return blockModel.block(blockId)?.title() || blockId;
  if (!labels.has(element)) labels.set(element, bestLabels(control)[0] ?? element.getAttribute('name') ?? '');
  return labels.get(element) as string;
}

function commonOf(
  control: Control,
  role: string,
  name = labelOf(control),
): Omit<InputOffer, 'kind' | 'held'> {
  const { element } = control;
  const block = blockModel.block(inputBlockOf(element) ?? '');
  const breaksRule = block ? block.breaksRule : element.matches(':invalid, [aria-invalid=true]');
  return {
    ...identify(element, role, name),
    isDisabled: whyBlocked(control) !== undefined || undefined,
    isInvalid: breaksRule,
  };
}

function typeOf({ kind, control: { element } }: WholeInput): string {
  if (kind === 'sections') {
    const tops = matching([element], SECTION).map((section) => Number(section.getAttribute('aria-valuemax')));
    const [hasYear, hasMinute] = [tops.some((top) => top > 60), tops.includes(59)];
    return hasYear ? (hasMinute ? 'datetime' : 'date') : 'time';
  }
  if (kind === 'slider') return 'range';
  if (hasTrait(element, 'numeric') || element.matches('[inputmode=decimal]')) return 'number';
  if (hasTrait(element, 'password')) return 'password';
  const blockType = blockModel.block(inputBlockOf(element) ?? '')?.type ?? '';
  return (
    TYPES_BY_BLOCK.find(([pattern]) => pattern.test(blockType))?.[1] ??
    (isTag(element, 'input') ? element.type : 'textarea')
  );
}

function factsOf(input: WholeInput, name: string): FieldFacts {
  const { element } = input.control;
  const attribute = (...names: string[]): string | undefined =>
    names.map((each) => element.getAttribute(each)).find(Boolean) ?? undefined;
  return {
    type: typeOf(input),
    hints: [
      name,
      inputBlockOf(element),
      attribute('name', 'id'),
      attribute('autocomplete'),
      attribute('inputmode'),
    ].join(' '),
    placeholder: attribute('placeholder'),
    pattern: attribute('pattern'),
    min: attribute('min', 'aria-valuemin'),
    max: attribute('max', 'aria-valuemax'),
    step: attribute('step'),
    minLength: Number(attribute('minlength')) || undefined,
    maxLength: Number(attribute('maxlength')) || undefined,
  };
}

function optionsOf(element: Element): string[] | undefined {
  const listed = blockModel.block(inputBlockOf(element) ?? '')?.optionLabels();
  if (listed || !isTag(element, 'select') || element.options.length === 0) return listed;
  return [...element.options]
    .filter(({ value, disabled }) => value !== '' && !disabled)
    .map(({ label }) => label);
}

function entryOfWhole(input: WholeInput, all: WholeInput[]): Entry {
  const { kind, control } = input;
  const { element } = control;
  const common = { ...commonOf(control, kind), held: heldIn(input) };
  const offer: InputOffer =
    kind === 'dropdown'
      ? { ...common, kind: 'choice', options: optionsOf(element) }
      : { ...common, kind: 'field', field: factsOf(input, common.name) };
  return { offer, element, aim: () => targetOfInput(input, all) };
}

/** What makes one choice of several boxes: their block, or the group of a radio. */
function groupOf({ element }: Control): unknown {
  const blockId = inputBlockOf(element);
  if (blockId !== undefined) return blockId;
  return (
    (hasTrait(element, 'radio') && (closest(element, '[role=radiogroup]') ?? element.getAttribute('name'))) ||
    element
  );
}

function entryOfTicks(ticks: Control[]): Entry {
  const [first] = ticks as [Control];
  const { element } = first;
  const blockId = inputBlockOf(element);
  const ticked = ticks.filter((tick) => isTicked(tick.element));
  if (ticks.length === 1 && !optionsOf(element)) {
    const name = blockId === undefined ? nameOf(first) || labelOf(first) : labelOf(first);
    const offer: InputOffer = {
      ...commonOf(first, 'tick', name),
      kind: 'tick',
      held: ticked.map(() => 'true'),
    };
    return { offer, element, aim: () => (blockId === undefined ? targetForControl(first) : { blockId }) };
  }
  const usable = ticks.filter((tick) => !whyBlocked(tick));
  const options = usable.map(nameOf);
  const name =
    blockId === undefined
      ? (closest(element, '[aria-label]')?.getAttribute('aria-label') ?? options.join(' or '))
      : labelOf(first);
  return {
    offer: {
      ...commonOf(usable[0] ?? first, 'group', name),
      kind: 'choice',
      options,
      held: ticked.map(nameOf),
      isClicked: blockId === undefined,
    },
    element,
    aim: ({ option }) =>
      blockId === undefined ? targetForControl(usable[options.indexOf(option ?? '')] ?? first) : { blockId },
  };
}

export function inputEntries(roots: Element[], wholes: WholeInput[]): Entry[] {
  const ticks = innermost([...controlsIn(roots, ['tick'])], ({ element }) => element).filter(
    ({ element }) => !element.matches('[role^=menuitem]'),
  );
  const uploads = matching(roots, 'input[type=file]').map((element): Entry => {
    const offer: InputOffer = {
      ...commonOf({ element, surface: element }, 'upload'),
      kind: 'upload',
      held: [],
    };
    return { offer, element, aim: () => undefined };
  });
  return [
    ...wholes.filter((input) => !isReadOnly(input)).map((input) => entryOfWhole(input, wholes)),
    ...[...groupBy(ticks, groupOf).values()].map(entryOfTicks),
    ...uploads,
  ];
}
