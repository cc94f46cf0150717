/** Replacing operators, such as `{ _ref: path }`, while every value keeps its place. */
import { LIMITS } from '../limits.js';
import type { Entry, FileProblem, Position, Source } from './source.js';

export class ExpansionError extends Error {
  readonly problem: FileProblem;

  constructor(message: string, at: Position) {
    super(message);
    this.problem = { message, at };
  }
}

/** How much one file may still grow. */
export interface Budget {
  values: number;
  depth: number;
  /** What to say when the values run out. */
  excess?: string;
}

export const newBudget = (): Budget => ({ values: LIMITS.fileValues, depth: 2 * LIMITS.nesting });

/** `again` expands what the operator has brought, in the operator's place. */
export type Operator = (
  argument: Source,
  at: Position,
  again: (node: Source, pass: Pass) => Source,
) => Source;

export interface Pass {
  operators: Record<string, Operator>;
  budget: Budget;
  via?: Position['via'];
}

/** Lists of journeys, and a journey's own lists, take in the items of a list. Deeper ones are data. */
export enum Level {
  Journeys,
  JourneyKey,
  Data,
}

function extend(at: Position, via: Position['via']): Position {
  if (!via) return at;
  return { ...at, via: at.via ? { ...at.via, at: extend(at.via.at, via) } : via };
}

/** Lists that an operator put into a list of data. That may yet turn out to be steps, as a `_ref`'s variable can. */
const broughtLists = new WeakSet<Source>();

export function expand(node: Source, pass: Pass, level = Level.Journeys, depth = 0): Source {
  const { operators, budget, via } = pass;
  const at = extend(node.at, via);
  if (--budget.values < 0)
    throw new ExpansionError(
      budget.excess ??
        `This expands to more than ${LIMITS.fileValues} values. Check its _ref files and cases.`,
      at,
    );
  if (depth > budget.depth)
    throw new ExpansionError(`Values and _ref files are nested more than ${LIMITS.nesting} deep.`, at);
  if (node.kind === 'scalar') return via ? { ...node, at } : node;
  const data = node.copyAt?.(at);
  if (data) return data;
  if (node.kind === 'list') {
    const items = node.items.flatMap((item) => {
      const expanded = expand(item, pass, level, depth + 1);
      if (expanded.kind !== 'list' || !(item.kind === 'map' || broughtLists.has(item))) return [expanded];
      if (level !== Level.Data) return expanded.items;
      broughtLists.add(expanded);
      return [expanded];
    });
    return { kind: 'list', at, items };
  }
  const [first] = node.entries;
  if (first && node.entries.size === 1 && !first[1].repeatedAt && Object.hasOwn(operators, first[0])) {
    const argument = expand(first[1].node, pass, Level.Data, depth + 1);
    return (operators[first[0]] as Operator)(argument, at, (brought, next) =>
      expand(brought, next, level, depth + 1),
    );
  }
  const inner = level === Level.Journeys ? Level.JourneyKey : Level.Data;
  const entries = Array.from(node.entries, ([key, { keyAt, repeatedAt, node: child }]): [string, Entry] => [
    key,
    {
      keyAt: extend(keyAt, via),
      repeatedAt: repeatedAt && extend(repeatedAt, via),
      node: expand(child, pass, inner, depth + 1),
    },
  ]);
  return { kind: 'map', at, entries: new Map(entries) };
}

/** Most journeys have none, and need no copying. */
export function hasOperator(node: Source): boolean {
  if (node.kind !== 'map') return node.kind === 'list' && node.items.some(hasOperator);
  for (const [key, entry] of node.entries) if (key.startsWith('_') || hasOperator(entry.node)) return true;
  return false;
}

export function textOf(node: Source | undefined): string | undefined {
  if (node?.kind !== 'scalar' || node.value === null || node.value === undefined) return undefined;
  return (node.written ?? String(node.value)) || undefined;
}

export function childOf(node: Source | undefined, key: string): Source | undefined {
  if (node?.kind === 'list') return /^\d+$/.test(key) ? node.items[Number(key)] : undefined;
  return node?.kind === 'map' ? node.entries.get(key)?.node : undefined;
}
