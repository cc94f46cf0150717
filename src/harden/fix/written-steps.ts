/** A journey's steps as they stand in its file, and the edits that add to them and leave every other byte. */

import { isAlias, isMap, isSeq, LineCounter, type Node, parseAllDocuments, type YAMLSeq } from 'yaml';
import type { Position } from '../../base/yaml/source.js';
import type { LoadedJourney } from '../../journey/load.js';
import { toLine } from '../../journey/to-yaml.js';
import type { Step } from '../../steps/index.js';

export interface Edit {
  offset: number;
  text: string;
}

/** One item of the list. A `_ref` stands for several steps. */
interface Item {
  node: Node;
  steps: Step[];
  /** Of a `_ref` that another journey could use as it is. */
  ref?: unknown;
}

const outermost = (at: Position): Position => (at.via ? outermost(at.via.at) : at);

/** A block's own range takes in the comments after it. */
function endOf(node: Node): number {
  if (!(isMap(node) || isSeq(node)) || node.flow) return node.range?.[1] ?? 0;
  const last = isMap(node) ? (node.items.at(-1)?.value ?? node.items.at(-1)?.key) : node.items.at(-1);
  return endOf(last as Node);
}

export class WrittenSteps {
  private constructor(
    private readonly text: string,
    private readonly key: Node,
    private readonly list: YAMLSeq,
    readonly items: Item[],
  ) {}

  /** Undefined when the list is not the journey's own: it comes by `_ref`, or has an anchor that others may use. */
  static find(text: string, { journey, at, placeOf }: LoadedJourney): WrittenSteps | undefined {
    const lineCounter = new LineCounter();
    // The mark is no part of a position, and a line may end in a lone carriage return.
    const mark = text.startsWith('\uFEFF') ? '\n' : '';
    const source = mark + text.slice(mark.length).replace(/\r(?!\n)/g, '\n');
    const documents = parseAllDocuments(source, { lineCounter, uniqueKeys: false });
    const isAt = (node: Node | undefined, { line, column }: Position): boolean => {
      const found = lineCounter.linePos(node?.range?.[0] ?? 0);
      return found.line - mark.length === line && found.col === column;
    };
    for (const document of at.via ? [] : documents) {
      const { contents } = document;
      const map = (isSeq(contents) ? contents.items : [contents]).find((node) => node && isAt(node, at));
      if (!isMap(map) || map.anchor) continue;
      const { key, value: list } = map.items.find((pair) => String(pair.key) === 'steps') ?? {};
      if (!isSeq(list) || list.anchor) return undefined;
      const waiting = journey.steps.map((step, index) => ({
        step,
        at: outermost(placeOf(['steps', index])),
      }));
      const items = (list.items as Node[]).map((node): Item => {
        const written = isAlias(node) ? node.resolve(document) : node;
        const isOperator = isMap(written) && String(written.items[0]?.key).startsWith('_');
        const others = waiting.findIndex((each) => !isAt(written, each.at));
        const steps = waiting
          .splice(0, !isOperator ? 1 : others < 0 ? Infinity : others)
          .map(({ step }) => step);
        const ref = isOperator ? written.toJS(document) : undefined;
        return { node, steps, ref: JSON.stringify(ref)?.includes('"_case"') ? undefined : ref };
      });
      return waiting.length === 0 ? new WrittenSteps(text, key as Node, list, items) : undefined;
    }
    return undefined;
  }

  /** The item before which a step of this index would go. Undefined inside a `_ref`. */
  slotOf(index: number): number | undefined {
    let start = 0;
    for (const [slot, { steps }] of this.items.entries()) {
      if (start >= index) return start === index ? slot : undefined;
      start += steps.length;
    }
    return index >= start ? this.items.length : undefined;
  }

  edit(slot: number, steps: Step[], { isJson }: { isJson: boolean }): Edit {
    const { text, list } = this;
    const lineEnd = /\r\n?|\n/.exec(text)?.[0] ?? '\n';
    const before = this.items[slot - 1]?.node;
    const leadOf = (node: Node | undefined): string =>
      /[^\r\n]*$/.exec(text.slice(0, node?.range?.[0]))?.[0] ?? '';
    if (!list.flow) {
      // A comment above the next step stays with it.
      const end = text.slice(0, endOf(before ?? this.key)).trimEnd().length;
      const offset = end + text.slice(end).search(/[\r\n]|$/);
      return { offset, text: steps.map((step) => `${lineEnd}${leadOf(list)}- ${toLine(step)}`).join('') };
    }
    const [first] = this.items;
    const lead = leadOf(before ?? first?.node);
    const comma = first && lead.trim() === '' ? `,${lineEnd}${lead}` : ', ';
    const added = steps.map((step) => (isJson ? JSON.stringify(step) : `{ ${toLine(step)} }`)).join(comma);
    if (before) return { offset: endOf(before), text: comma + added };
    return {
      offset: first?.node.range?.[0] ?? (list.range?.[0] ?? 0) + 1,
      text: first ? added + comma : added,
    };
  }
}

export const applyEdits = (text: string, edits: Edit[]): string =>
  edits
    .toSorted((one, other) => one.offset - other.offset)
    .reduceRight(
      (edited, edit) => edited.slice(0, edit.offset) + edit.text + edited.slice(edit.offset),
      text,
    );
