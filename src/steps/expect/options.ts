import { list, object, text } from '../../base/schema/schema.js';
import { show } from '../../base/text/wording.js';
import { describeTarget } from '../../protocol/target.js';
import { defineStep } from '../step.js';
import { targetKeys, targetRule } from '../target-schema.js';

export const options = defineStep({
  schema: object(
    {
      ...targetKeys,
      equals: list(text(''), { description: 'Every label, in order. Disabled options count.' }),
    },
    ['equals'],
    { rule: targetRule },
  ),
  help: 'Once the page has settled, a selector or group offers these options. A dropdown is opened to read it, and closed again.',
  examples: ['expect: { options: { blockId: size, equals: [Small, Large] } }'],
  run: ({ equals, ...target }, { person }) =>
    person.act(
      { words: `${describeTarget(target)} to offer ${show(equals)}`, value: equals },
      (page, input) => page.confirmOptions(input.target, input.equals),
      { target, equals },
    ),
});
