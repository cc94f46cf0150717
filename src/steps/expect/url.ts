import { quote } from '../../text/wording.js';
import { object, words } from '../schema.js';
import { defineStep } from '../step.js';

export const url = defineStep({
  schema: object({ contains: words('Matched against the URL as it is, and with its escapes decoded.') }, [
    'contains',
  ]),
  help: "The page's URL contains a string.",
  examples: ['expect: { url: { contains: /orders } }'],
  async run({ contains }, { person }) {
    await person.check(
      `url to contain ${quote(contains)}`,
      (page, part) => {
        const { href } = location;
        const decoded = new URLSearchParams(`url=${href.replaceAll('&', '%26')}`).get('url') ?? '';
        return href.includes(part) || decoded.includes(part) || page.found(href);
      },
      contains,
    );
  },
});
