/** An input with a `<datalist>`. Its suggestions belong to the system, and picking one puts its value in the input. */

import { sameText } from '../../base/text/matching.js';
import { Miss } from '../../page/miss.js';
import type { Operation, Plan } from '../../page/operation.js';
import type { Choice, Widget } from '../../targets/adapter.js';
import type { Control } from '../../targets/controls.js';
import { noSuchOption, searchesFor } from '../../targets/select.js';
import { typeInto } from '../../targets/text-entry.js';
import { judgeLabels } from './select.js';

const suggestionsOf = ({ element }: Control): HTMLOptionElement[] =>
  [...((element as HTMLInputElement).list?.options ?? [])].filter(({ disabled }) => !disabled);

const valuesOf = (control: Control): string[] => suggestionsOf(control).map(({ value }) => value);

async function* choose({ locate, label, expected }: Choice, operation: Operation): Plan {
  const locateValue = async (): Promise<string | Miss> => {
    const control = await locate();
    if (control instanceof Miss) return control;
    const options = suggestionsOf(control);
    const option =
      options.find(({ value }) => sameText(value, label)) ??
      options.find((each) => sameText(each.label, label));
    return option?.value ?? new Miss(() => noSuchOption(label, valuesOf(control))).expecting(expected);
  };
  for (const text of searchesFor(label)) {
    if (operation.expired || !((await locateValue()) instanceof Miss)) break;
    yield* typeInto(locate, text, operation);
    await operation.settle({ includeTimers: true });
  }
  yield* typeInto(locate, await operation.until(locateValue), operation);
}

export const DATALIST: Widget = {
  select: choose,
  readOptions: (locate, judge, operation) => judgeLabels(valuesOf, locate, judge, operation),
};
