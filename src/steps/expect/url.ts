import { oneKey, words } from '../../base/schema/schema.js';
import { quote } from '../../base/text/wording.js';
import { checkMatch, pattern } from '../pattern.js';
import { readUrl } from '../readings.js';
import { defineStep } from '../step.js';

export const url = defineStep({
  schema: oneKey({
    contains: words(
      'A part of the URL. The URL is tried as it is, and also with escaped letters, spaces and @ decoded.',
    ),
    matches: pattern('Or a regular expression that finds a match in it.'),
  }),
  help: "The page's URL contains a string, or matches a pattern.",
  examples: ['expect: { url: { contains: /orders } }', "expect: { url: { matches: '/orders/\\d+$' } }"],
  run(input, context) {
    const { person } = context;
    if ('matches' in input) return checkMatch('url', input.matches, context, (need) => readUrl(person, need));
    return person.check(
      `url to contain ${quote(input.contains)}`,
      (page, part) => page.addressContains(part) || page.found(page.address()),
      input.contains,
    );
  },
});
