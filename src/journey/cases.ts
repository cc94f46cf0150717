/** A table of `cases` and a list of users, as one journey for each row and user. */
import { LIMITS } from '../base/limits.js';
import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { splitPath } from '../base/values/path.js';
import { type Budget, childOf, ExpansionError, expand, type Operator, textOf } from '../base/yaml/expand.js';
import type { Position, Source } from '../base/yaml/source.js';
import { isUserName } from '../lowdefy/user-schema.js';

export interface Row {
  name: string;
  at: Position;
}

function rowsOf(table: Source): (Row & { values: Source })[] {
  if (table.kind !== 'list' || table.items.length === 0 || table.items.length > LIMITS.cases) {
    throw new ExpansionError(`"cases" is a list of 1 to ${LIMITS.cases} rows, each with a "name".`, table.at);
  }
  const names = new Set<string>();
  return table.items.map((values) => {
    const name = textOf(childOf(values, 'name'));
    if (name === undefined) throw new ExpansionError('Each row of "cases" needs a "name".', values.at);
    if (names.has(name)) throw new ExpansionError(`Two rows of "cases" are named ${quote(name)}.`, values.at);
    for (const [key, { repeatedAt }] of values.kind === 'map' ? values.entries : [])
      if (repeatedAt) throw new ExpansionError(`The key ${quote(key)} is repeated.`, repeatedAt);
    names.add(name);
    return { name, at: values.at, values };
  });
}

const noTable: Operator = (_, at) => {
  throw new ExpansionError('"_case" reads from a row of "cases", and this journey has none.', at);
};

type Case = { source: Source; row?: Row };

function withEntry(journey: Source, key: string, node: Source): Source {
  const entry = journey.kind === 'map' && journey.entries.get(key);
  return entry
    ? { kind: 'map', at: journey.at, entries: new Map(journey.entries).set(key, { ...entry, node }) }
    : journey;
}

function withSuffix(journey: Source, suffix: string): Source {
  const node = childOf(journey, 'name');
  const name = textOf(node);
  return node && name !== undefined
    ? withEntry(journey, 'name', { kind: 'scalar', at: node.at, value: `${name} [${suffix}]` })
    : journey;
}

function expandUsers({ source, row }: Case): Case[] {
  const users = childOf(source, 'user');
  if (users?.kind !== 'list') return [{ source, row }];
  if (users.items.length === 0 || users.items.length > LIMITS.cases)
    throw new ExpansionError(`A list of users has 1 to ${LIMITS.cases} names from the data set.`, users.at);
  const names = new Set<string>();
  return users.items.map((item) => {
    const name = textOf(item);
    if (!isUserName(name))
      throw new ExpansionError(
        'A list of users holds only names from the data set. For others, use "cases".',
        item.at,
      );
    if (names.has(name)) throw new ExpansionError(`The user ${quote(name)} is listed twice.`, item.at);
    names.add(name);
    return {
      source: withSuffix(withEntry(source, 'user', item), name),
      row: { name: row ? `${row.name} [${name}]` : name, at: row?.at ?? item.at },
    };
  });
}

/** Whether the journey stands for several, even if it has no operator. */
export const hasCases = (journey: Source): boolean =>
  childOf(journey, 'cases') !== undefined || childOf(journey, 'user')?.kind === 'list';

export function expandCases(journey: Source, budget: Budget): Case[] {
  return expandTable(journey, budget).flatMap(expandUsers);
}

function expandTable(journey: Source, budget: Budget): Case[] {
  const table = childOf(journey, 'cases');
  if (!table || journey.kind !== 'map')
    return [{ source: expand(journey, { operators: { _case: noTable }, budget }) }];
  const again = journey.entries.get('cases')?.repeatedAt;
  if (again) throw new ExpansionError('The key "cases" is repeated.', again);
  const template = { ...journey, entries: new Map([...journey.entries].filter(([key]) => key !== 'cases')) };
  return rowsOf(table).map(({ values, ...row }) => {
    const _case: Operator = (argument, at, again) => {
      const key = textOf(argument);
      if (key === undefined) throw new ExpansionError('"_case" takes a key of the row.', argument.at);
      const via = { how: '_case', at };
      const value = childOf(values, key) ?? splitPath(key).reduce(childOf, values as Source | undefined);
      if (value) return again(value, { operators: {}, budget, via });
      const keys = values.kind === 'map' ? values.entries.keys() : [];
      throw new ExpansionError(`The case ${quote(row.name)} has no key ${quote(key)}.${suggest(key, keys)}`, {
        ...row.at,
        via,
      });
    };
    return { source: withSuffix(expand(template, { operators: { _case }, budget }), row.name), row };
  });
}
