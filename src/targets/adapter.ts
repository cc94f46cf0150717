/** How a library's markup is taught to the engine. The adapters themselves are in src/adapters. */

import { type Framework, useFramework } from '../page/framework.js';
import type { Miss } from '../page/miss.js';
import type { Operation, Plan, Probe } from '../page/operation.js';
import { addSelectors, type Selectors } from '../page/traits.js';
import { type BlockModel, useBlockModel } from './block-model.js';
import type { Control } from './controls.js';
import type { Grid } from './grid.js';
import type { Windowed } from './windowed.js';

/** What an input holds. */
export interface Held {
  /** As a person sees it: text, a label, a list of labels, or whether it is ticked. */
  shown: string | string[] | boolean;
  /** The value behind a label. */
  behind?: unknown;
  /** The labels of all its options. */
  offered?: string[];
  /** Of a chosen card: its lines, any of which stands for it. */
  lines?: string[];
  /** Its choices one by one, as written, where they are shown as one text or in capitals. */
  pieces?: string[];
  numeric?: boolean;
  secret?: boolean;
}

/** A value that no option shows is not what the input holds. `unshown`: how many labels it has folded into a count. */
export function heldByChoice(labels: string[], multiple: boolean, behind?: unknown, unshown = 0): Held {
  const shown = labels.filter((label) => label.trim() !== '');
  const isAllShown = multiple
    ? !Array.isArray(behind) || behind.length === shown.length + unshown
    : shown.length > 0;
  return { shown: multiple ? shown : (shown[0] ?? ''), behind: isAllShown ? behind : undefined };
}

export interface Choice {
  /** Finds the dropdown again, since a render may replace it. */
  locate: Probe<Control>;
  label: string;
  /** What a failure says was expected. */
  expected: string;
}

/** Where a field differs from one that is simply typed into. */
export interface TextEntry {
  /** It must be clicked open before it takes text. */
  opensFirst?: boolean;
  /** It parses its text as a whole, and may do so on a timer. */
  parsesLate?: boolean;
  /** In place of typing. */
  set?(text: string): void;
  /** In place of deleting its text. */
  clear?(operation: Operation): Plan;
  /** Tells it that the typed text is final. */
  commit?(operation: Operation): Plan;
  /** What became of committed text, when the field itself does not keep it. */
  kept?(): string;
}

/** What an adapter can do with one element. For a part that it leaves out, the next adapter is asked. */
export interface Widget {
  /** `blockValue` is the value that the app's framework has for the block. */
  read?(blockValue: unknown): Held;
  select?(choice: Choice, operation: Operation): Plan;
  /** Empties a dropdown. */
  clear?(locate: Probe<Control>, operation: Operation): Plan;
  /** Waits until the labels of a dropdown's options pass `judge`, and leaves it as it was. */
  readOptions?(locate: Probe<Control>, judge: (labels: string[]) => true | Miss, operation: Operation): Plan;
  entry?: TextEntry;
  /** Whether its popup is open, where no `expanded` selector can tell. */
  isOpen?(): boolean;
  grid?: Grid;
  windowed?: Windowed;
  /** Of a cell that is rendered anew as its row scrolls. */
  column?: { id: string; pinnedLast: boolean };
}

export interface Adapter {
  selectors: Selectors;
  claim?(element: Element): Widget | undefined;
  /** Reads an input that is made of several controls, if the roots hold one. */
  readComposite?(roots: Element[]): Held | undefined;
}

let adapters: Adapter[] = [];

/** The first adapter that claims an element wins, so libraries come before ARIA and HTML. */
export function useAdapters(given: Adapter[], app: Framework & BlockModel): void {
  adapters = given;
  for (const { selectors } of given) addSelectors(selectors);
  useFramework(app);
  useBlockModel(app);
}

function firstAnswer<T>(ask: (adapter: Adapter) => T | undefined): T | undefined {
  for (const adapter of adapters) {
    const answer = ask(adapter);
    if (answer !== undefined) return answer;
  }
  return undefined;
}

export function widgetPart<Part extends keyof Widget>(
  element: Element,
  part: Part,
): Widget[Part] | undefined {
  return firstAnswer((adapter) => adapter.claim?.(element)?.[part]);
}

export function readComposite(roots: Element[]): Held | undefined {
  return firstAnswer((adapter) => adapter.readComposite?.(roots));
}
