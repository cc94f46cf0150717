import { anything, name, object } from '../../base/schema/schema.js';
import { quote, show } from '../../base/text/wording.js';
import { defineStep } from '../step.js';

export const property = defineStep({
  schema: object(
    {
      blockId: name('A Lowdefy block.', 'block'),
      path: name('A dot path into its properties.'),
      equals: anything(
        'An object matches when each key that you give matches. A list must have the same length, and match item by item.',
      ),
    },
    ['blockId', 'path', 'equals'],
  ),
  help: "Once the page has settled, a block's evaluated property has this value. Use it for a chart's series, a colour or an icon. It fails on a block that `visible: false` hides.",
  examples: ['expect: { property: { blockId: chart, path: option.series.0.data, equals: [3, 5] } }'],
  run: (input, { person }) =>
    person.checkSettled(
      {
        words: `property ${quote(input.path)} of block ${quote(input.blockId)} to match ${show(input.equals)}`,
        value: input.equals,
      },
      (page, { blockId, path, equals }) => page.confirmProperty(blockId, path, equals),
      input,
    ),
});
