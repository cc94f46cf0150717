import { describeTarget } from '../../targets/target.js';
import { quote } from '../../text/wording.js';
import { object, words } from '../schema.js';
import { defineStep } from '../step.js';
import { targetKeys, targetRule } from '../target-schema.js';

export const text = defineStep({
  schema: object(
    { ...targetKeys, contains: words('Letter case counts. A run of white space is one space.') },
    ['blockId', 'contains'],
    { rule: targetRule },
  ),
  help: 'The text that a person can read in a block, row or cell contains a string.',
  examples: ['expect: { text: { blockId: orders, row: 0, column: status, contains: Paid } }'],
  async run({ contains, ...sought }, { person }) {
    await person.check(
      `${describeTarget(sought)} text to contain ${quote(contains)}`,
      async (page, { target, wanted }) => {
        const reading = await page.readText(target, (shown) => page.text.contains(shown, wanted));
        if (page.missed(reading) || reading.passes) return reading;
        return page.found(reading.text, () =>
          page.text.containsInAnyCase(reading.text, wanted)
            ? ['Only the letter case differs.']
            : reading.whereElse(),
        );
      },
      { target: sought, wanted: contains },
    );
  },
});
