import { oneKey, text, words } from '../../base/schema/schema.js';
import { quote } from '../../base/text/wording.js';
import { checkMatch, pattern } from '../pattern.js';
import { readTitle } from '../readings.js';
import { defineStep } from '../step.js';

export const title = defineStep({
  schema: oneKey({
    equals: text('The whole title.'),
    contains: words('A part of the title.'),
    matches: pattern('Or a regular expression that finds a match in it.'),
  }),
  help: "The document's title equals or contains a string, or matches a pattern.",
  examples: ['expect: { title: { equals: Orders } }', 'expect: { title: { contains: Ord } }'],
  async run(input, context) {
    const { person } = context;
    if ('matches' in input)
      return checkMatch('title', input.matches, context, (need) => readTitle(person, need));
    const whole = 'equals' in input;
    const sought = { whole, wanted: whole ? input.equals : input.contains };
    await person.check(
      `title to ${whole ? 'equal' : 'contain'} ${quote(sought.wanted)}`,
      (page, { whole, wanted }) => {
        const holds = whole ? page.text.same : page.text.contains;
        const shown = page.title();
        const inAnyCase = holds(page.text.lower(shown), page.text.lower(wanted));
        return (
          holds(shown, wanted) ||
          page.found(shown, () => (inAnyCase ? ['Only the letter case differs.'] : []))
        );
      },
      sought,
    );
  },
});
