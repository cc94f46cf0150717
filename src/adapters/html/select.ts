import { normalise, sameText } from '../../base/text/matching.js';
import { blur, eventTarget, focus, isTag } from '../../page/dom.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan, Probe } from '../../page/operation.js';
import { type Choice, type Held, heldByChoice, type Widget } from '../../targets/adapter.js';
import type { Control } from '../../targets/controls.js';
import { blockedMiss } from '../../targets/controls.js';
import { approach, clickOn } from '../../targets/pointer.js';
import { noSuchOption } from '../../targets/select.js';

/** No key leads to an option that is blank, or starts with an emoji. */
async function* chooseWithoutKey(select: HTMLSelectElement, option: HTMLOptionElement): Plan {
  yield { kind: 'none', decisive: true };
  select.selectedIndex = option.index;
  for (const type of ['input', 'change']) select.dispatchEvent(new Event(type, { bubbles: true }));
}

export async function* chooseFromNativeSelect(
  { locate, label, expected }: Choice,
  operation: Operation,
): Plan {
  const locateOption = async (): Promise<(Control & { option: HTMLOptionElement }) | Miss> => {
    const control = await locate();
    if (control instanceof Miss) return control;
    const options = isTag(control.element, 'select') ? listedOptions(control) : [];
    const matches = options.filter((option) => sameText(option.label, label));
    const option = matches.find(
      (match) => !match.matches(':disabled') || control.element.matches(':disabled'),
    );
    if (option) return { ...control, option };
    const labels = options.map((each) => each.label);
    return (
      matches.length > 0 ? blockedMiss('disabled') : new Miss(() => noSuchOption(label, labels))
    ).expecting(expected);
  };

  for (;;) {
    const { control } = yield* approach(locateOption, operation);
    const { option } = control;
    const select = control.element as HTMLSelectElement;
    if (option.selected) return;
    operation.beginAction();
    if (select.multiple || select.size > 1) {
      const modifier = select.multiple ? 'ControlOrMeta' : undefined;
      yield* clickOn(() => ({ element: option, surface: option }), operation, { decisive: true, modifier });
      return;
    }
    // Its menu belongs to the system, and takes no input of ours. But a typed letter moves a closed select to the
    // next option that starts with it. So we start from the option before, and one key makes one real change.
    blur(select);
    focus(select, { preventScroll: true });
    // A controlled select is put back by the render that the focus sets off.
    await operation.rendered();
    const [key = ''] = option.label.trim();
    if (key.length !== 1) return yield* chooseWithoutKey(select, option);
    const before = select.selectedIndex;
    let changed = false;
    const listening = new AbortController();
    const check = (event: Event): void => {
      if (eventTarget(event) !== select || changed) return;
      if (option.selected) changed = true;
      else event.stopImmediatePropagation();
    };
    for (const type of ['input', 'change'])
      window.addEventListener(type, check, { capture: true, signal: listening.signal });
    select.selectedIndex = (option.index || select.length) - 1;
    if (select.length === 1) select.selectedIndex = -1;
    yield { kind: 'key', text: key, decisive: true };
    listening.abort();
    if (changed) return;
    select.selectedIndex = before;
    await operation.retry(new Miss(() => 'it did not take the choice').expecting(expected));
  }
}

export function readNativeSelect({ options, selectedOptions, multiple, value }: HTMLSelectElement): Held {
  const labelsOf = (list: Iterable<HTMLOptionElement>): string[] => Array.from(list, ({ label }) => label);
  const behind = multiple ? Array.from(selectedOptions, (option) => option.value) : value;
  // An option with no label is chosen all the same.
  return { ...heldByChoice(labelsOf(selectedOptions), multiple), behind, offered: labelsOf(options) };
}

const listedOptions = ({ element }: Control): HTMLOptionElement[] =>
  [...(element as HTMLSelectElement).options].filter((option) => !option.hidden);

/** A single select is empty when it shows its option with no value, such as "Choose one". */
export async function* clearNativeSelect(locate: Probe<Control>, operation: Operation): Plan {
  const { control } = yield* approach(locate, operation);
  const select = control.element as HTMLSelectElement;
  for (const option of select.multiple ? [...select.selectedOptions] : [])
    yield* clickOn(() => ({ element: option, surface: option }), operation, {
      decisive: true,
      modifier: 'ControlOrMeta',
    });
  if (select.multiple || select.value === '') return;
  const blank = listedOptions(control).find((option) => option.value === '' && !option.disabled);
  if (!blank) throw new Miss(() => 'it has no empty option, so it cannot be cleared');
  yield* chooseFromNativeSelect({ locate, label: blank.label, expected: 'its empty option' }, operation);
}

/** For options that can be read without opening anything. */
export async function* judgeLabels(
  labelsIn: (control: Control) => string[],
  locate: Probe<Control>,
  judge: (labels: string[]) => true | Miss,
  operation: Operation,
): Plan {
  await operation.until(() =>
    operation.onceSettled(async () => {
      const control = await locate();
      return control instanceof Miss ? control : judge(labelsIn(control).map(normalise));
    }),
  );
}

export const readNativeOptions: Widget['readOptions'] = (locate, judge, operation) =>
  judgeLabels((control) => listedOptions(control).map(({ label }) => label), locate, judge, operation);
