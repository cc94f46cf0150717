import { suggest } from '../base/text/nearest.js';
import { quote } from '../base/text/wording.js';
import { splitPath } from '../base/values/path.js';
import { type Budget, childOf, ExpansionError, type Operator, textOf } from '../base/yaml/expand.js';
import type { Entry, Source } from '../base/yaml/source.js';

/** Refuses a key that an operator does not take, and one that comes twice. */
export function assertKeys(operator: string, argument: Source, keys?: string[]): void {
  for (const [key, { keyAt, repeatedAt }] of argument.kind === 'map' ? argument.entries : []) {
    if (repeatedAt) throw new ExpansionError(`The key ${quote(key)} is repeated.`, repeatedAt);
    if (keys && !keys.includes(key))
      throw new ExpansionError(
        `Unknown key ${quote(key)} in ${quote(operator)}. It takes only ${keys.map((each) => quote(each)).join(' and ')}.`,
        keyAt,
      );
  }
}

/** The `vars` of one `_ref`. As in Lowdefy, only the file that it names can read them. */
export class Vars {
  private readonly given: Map<string, Entry>;
  private readonly asked = new Set<string>();

  constructor(private readonly written?: Source) {
    if (written && written.kind !== 'map')
      throw new ExpansionError('"vars" is an object, with a value for each name.', written.at);
    if (written) assertKeys('vars', written);
    this.given = written?.entries ?? new Map();
  }

  operator(budget: Budget, isInRef: boolean): Operator {
    return (argument, at, again) => {
      assertKeys('_var', argument, ['key', 'default']);
      const key = textOf(childOf(argument, 'key') ?? argument);
      if (key === undefined)
        throw new ExpansionError('"_var" takes a name, or { key, default }.', argument.at);
      const path = this.given.has(key) ? [key] : splitPath(key);
      this.asked.add(path[0] as string);
      const value = path.reduce(childOf, this.written);
      if (value) return again(value, { operators: {}, budget, via: { how: '_var', at } });
      const fallback = childOf(argument, 'default');
      if (fallback) return again(fallback, { operators: {}, budget });
      throw new ExpansionError(
        isInRef
          ? `The "_ref" gives no variable ${quote(key)}.${suggest(key, this.given.keys(), 'Its vars') || ' Add it to "vars", or write { key, default }.'}`
          : `"_var" reads the "vars" of the "_ref" that brings its file, and no "_ref" brings this one.`,
        at,
      );
    };
  }

  /** Where the file has a default, a misspelt variable would quietly change nothing. */
  assertAllUsed(file: string): void {
    for (const [name, { keyAt }] of this.given)
      if (!this.asked.has(name))
        throw new ExpansionError(
          `${quote(file)} does not use the variable ${quote(name)}.${suggest(name, this.asked, 'It uses')}`,
          keyAt,
        );
  }
}
