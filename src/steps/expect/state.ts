import { anything, name, object } from '../../base/schema/schema.js';
import { quote, show } from '../../base/text/wording.js';
import { toPlain } from '../../base/values/plain.js';
import { from } from '../from-schema.js';
import { checkMatch, equalsOrMatches, pattern } from '../pattern.js';
import { readState } from '../readings.js';
import { defineStep } from '../step.js';

export const state = defineStep({
  schema: object(
    {
      path: name('A dotted path. Digits index lists, and \\. is a dot in a key.'),
      equals: anything(
        'Any value. Key order is free, a missing path reads as null, and a date equals its ISO string.',
      ),
      matches: pattern('Or a regular expression that finds a match in a text, number or boolean.'),
      from,
    },
    ['path'],
    { rule: (input) => equalsOrMatches('state', input) },
  ),
  help: "The page's state at a path equals a value, or matches a pattern.",
  examples: ['expect: { state: { path: order.status, equals: paid } }'],
  async run(input, context) {
    const { person } = context;
    if (input.matches !== undefined)
      return checkMatch(`state ${quote(input.path)}`, input.matches, context, (need) =>
        readState(person, need, input.path),
      );
    const value = toPlain(input.equals);
    await person.check(
      { words: `state ${quote(input.path)} to equal ${show(value, 300)}`, value },
      (page, { path, equals }) => {
        const actual = page.state.at(path);
        if (page.missed(actual)) return actual;
        const difference = page.values.firstDifference(equals, actual.value ?? null);
        if (!difference) return actual.value === undefined ? page.doubtIfMisspelt(path) : true;
        return page.found(actual.value, () =>
          actual.value === undefined
            ? page.state.explainMissing(path)
            : page.values.explainDifference(difference),
        );
      },
      { path: input.path, equals: value },
    );
  },
});
