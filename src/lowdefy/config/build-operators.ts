/** The `_build.*` operators, on values that keep their places. What they cannot be sure of is unknown. */
import { type Budget, childOf, type Operator, textOf } from '../../base/yaml/expand.js';
import type { Entry, Position, Source } from '../../base/yaml/source.js';
import { childrenOf, isNone, isUnknown, listNode, mapNode, scalar, unknown } from './computed.js';
import { readKey } from './read-key.js';

/** Runs a `_build.function`. */
type Call = (callback: Source | undefined, args: Source[]) => Source;
/** Undefined when the result cannot be known. */
type Rule = (argument: Source, at: Position, call: Call) => Source | undefined;

/** A list or a map stands for itself: it is true, and equal to nothing else. */
const plain = (node?: Source): unknown => (node?.kind === 'scalar' ? node.value : node);

/** Lowdefy takes an operator's arguments as a list, or by name. */
const argumentsOf = (argument: Source, ...names: string[]): (Source | undefined)[] =>
  argument.kind === 'list' ? argument.items : names.map((name) => childOf(argument, name));

function itemsIn(node: Source | undefined): Source[] | undefined {
  if (node?.kind === 'list') return node.items;
  return isNone(node) ? [] : undefined;
}

/** An unknown item may stand for any number of them. */
function knownItemsIn(node: Source | undefined): Source[] | undefined {
  const items = itemsIn(node);
  return items?.some(isUnknown) ? undefined : items;
}

function entriesIn(node: Source | undefined): [string, Entry][] | undefined {
  if (node?.kind === 'map') return isUnknown(node) ? undefined : [...node.entries];
  return isNone(node) ? [] : undefined;
}

const ofValues =
  (compute: (values: unknown[]) => unknown): Rule =>
  (argument, at) => {
    const items = argument.kind === 'list' ? knownItemsIn(argument) : undefined;
    return items && scalar(compute(items.map(plain)), at);
  };

const ofNumbers = (compare: (one: number, other: number) => boolean): Rule =>
  ofValues(([one, other]) => compare(one as number, other as number));

const ofText =
  (compute: (text: string) => unknown): Rule =>
  (argument, at) => {
    const text = plain(argument) ?? '';
    return typeof text === 'string' ? scalar(compute(text), at) : undefined;
  };

const ofEntries =
  (pick: (key: Source, value: Source) => Source): Rule =>
  (argument, at) => {
    const items = entriesIn(argument)?.map(([key, { keyAt, node }]) => pick(scalar(key, keyAt), node));
    return items && listNode(items, at);
  };

/** `take` gives what becomes of an item, from the callback's answer for it. */
const ofEachItem =
  (take: (item: Source, answer: Source) => Source[]): Rule =>
  (argument, at, call) => {
    const [on, callback] = argumentsOf(argument, 'on', 'callback');
    let isCounted = true;
    const items = itemsIn(on)?.flatMap((item, index) => {
      isCounted &&= !isUnknown(item);
      if (isUnknown(item)) return unknown(item.at);
      return take(item, call(callback, [item, isCounted ? scalar(index, at) : unknown(at), on as Source]));
    });
    return items && listNode(items, at);
  };

function choose(test: Source | undefined, then: Source, otherwise: Source, at: Position): Source {
  const holds = plain(test);
  if (typeof holds !== 'boolean') return unknown(at, [then, otherwise]);
  return holds ? then : otherwise;
}

const orNull = (node: Source | undefined, at: Position): Source => node ?? scalar(null, at);

const RULES: Record<string, Rule> = {
  if(argument, at) {
    const [test, then, otherwise] = ['test', 'then', 'else'].map((key) => childOf(argument, key));
    return choose(test, orNull(then, at), orNull(otherwise, at), at);
  },
  switch: (argument, at) =>
    knownItemsIn(childOf(argument, 'branches'))?.reduceRight(
      (otherwise, branch) =>
        choose(childOf(branch, 'if'), orNull(childOf(branch, 'then'), at), otherwise, at),
      orNull(childOf(argument, 'default'), at),
    ),
  if_none(argument, at) {
    const [value, fallback] = itemsIn(argument) ?? [];
    if (value && fallback && isUnknown(value)) return unknown(at, [value, fallback]);
    return isNone(value) ? fallback : value;
  },
  eq: ofValues(([one, other]) => one === other),
  ne: ofValues(([one, other]) => one !== other),
  gt: ofNumbers((one, other) => one > other),
  gte: ofNumbers((one, other) => one >= other),
  lt: ofNumbers((one, other) => one < other),
  lte: ofNumbers((one, other) => one <= other),
  and: ofValues((values) => values.every(Boolean)),
  or: ofValues((values) => values.some(Boolean)),
  not: (argument, at) => scalar(!plain(argument), at),
  get(argument, at) {
    const key = textOf(childOf(argument, 'key'));
    if (key === undefined) return undefined;
    return orNull(readKey(childOf(argument, 'from'), key) ?? childOf(argument, 'default'), at);
  },

  'string.concat'(argument, at) {
    const parts = itemsIn(argument) ?? [argument];
    const end = parts.findIndex((part) => part.kind !== 'scalar' || isNone(part));
    const text = parts
      .slice(0, end < 0 ? undefined : end)
      .map((part) => textOf(part) ?? '')
      .join('');
    return end < 0 ? scalar(text, at) : unknown(at, text);
  },
  'string.trim': ofText((text) => text.trim()),
  'string.toLowerCase': ofText((text) => text.toLowerCase()),
  'string.toUpperCase': ofText((text) => text.toUpperCase()),
  'string.length': ofText((text) => text.length),
  'string.replace'(argument, at) {
    const given = argumentsOf(argument, 'on', 'regex', 'newSubstr', 'regexFlags').map(plain);
    const [on, pattern, replacement, flags = ''] = given;
    if (![on, pattern, replacement, flags].every((part) => typeof part === 'string')) return undefined;
    try {
      return scalar(String(on).replace(new RegExp(String(pattern), String(flags)), String(replacement)), at);
    } catch {
      // Lowdefy's build reports the bad pattern.
      return undefined;
    }
  },

  'array.concat'(argument, at) {
    const parts = itemsIn(argument)?.filter((part, index) => index > 0 || !isNone(part));
    const items = parts?.flatMap((part) => (part.kind === 'list' ? part.items : part));
    return items && listNode(items, at);
  },
  'array.length'(argument, at) {
    const items = knownItemsIn(argument);
    return items && scalar(items.length, at);
  },
  'array.includes'(argument, at) {
    const [on, value] = argumentsOf(argument, 'on', 'value');
    const items = isUnknown(value) ? undefined : knownItemsIn(on);
    return items && scalar(items.map(plain).includes(plain(value)), at);
  },
  'array.map': ofEachItem((_, answer) => [answer]),
  'array.filter': ofEachItem((item, answer) => {
    if (isUnknown(answer)) return [unknown(answer.at, [item])];
    return plain(answer) ? [item] : [];
  }),

  'object.assign'(argument, at) {
    const parts = itemsIn(argument)?.map(entriesIn);
    if (!parts?.every((part) => part !== undefined)) return undefined;
    return { kind: 'map', at, entries: new Map(parts.flat()) };
  },
  'object.entries': ofEntries((key, value) => listNode([key, value], key.at)),
  'object.keys': ofEntries((key) => key),
  'object.values': ofEntries((_, value) => value),
  'object.fromEntries'(argument, at) {
    const pairs = knownItemsIn(argument)?.map(childrenOf);
    if (!pairs?.every(([key]) => textOf(key) !== undefined)) return undefined;
    return mapNode(
      pairs.map(([key, value]) => [textOf(key) as string, orNull(value, at)]),
      at,
    );
  },
};

/** Each function's own operators have one more underscore than those around it. */
export function buildOperators(budget: Budget, prefix = '_build.'): Record<string, Operator> {
  let inner: Record<string, Operator> | undefined;
  const toOperator =
    (rule: Rule): Operator =>
    (argument, at, again) => {
      const call: Call = (callback, args) => {
        const body = childOf(callback, `${prefix}function`);
        if (!body) return unknown(at);
        inner ??= buildOperators(budget, `_${prefix}`);
        const readArguments: Operator = (asked, place) => {
          const all = listNode(args, place);
          const key = textOf(childOf(asked, 'key') ?? asked);
          if (key === undefined) return unknown(place);
          const value = plain(asked) === true ? all : (readKey(all, key) ?? childOf(asked, 'default'));
          return again(orNull(value, place), { operators: {}, budget });
        };
        return again(body, { operators: { ...inner, [`_${prefix}args`]: readArguments }, budget });
      };
      return (isUnknown(argument) ? undefined : rule(argument, at, call)) ?? unknown(at);
    };
  return Object.fromEntries(Object.entries(RULES).map(([name, rule]) => [prefix + name, toOperator(rule)]));
}
