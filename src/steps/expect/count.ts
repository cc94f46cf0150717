import { object, whole } from '../../base/schema/schema.js';
import { count as counted } from '../../base/text/wording.js';
import { describeTarget } from '../../protocol/target.js';
import { checkNegative } from '../negative-check.js';
import { defineStep } from '../step.js';
import { targetKeys, targetRule } from '../target-schema.js';

export const count = defineStep({
  schema: object({ ...targetKeys, equals: whole('How many.', 0) }, ['equals'], {
    rule: (input) =>
      input.nth === undefined
        ? targetRule(input)
        : { key: 'nth', message: '"count" counts every match, so it takes no "nth".' },
  }),
  help: 'Once the page has settled, the target has this many visible matches. If the target is only a List block, its items are counted.',
  examples: [
    'expect: { count: { blockId: items, equals: 3 } }',
    'expect: { count: { blockId: orders, text: Edit, equals: 2 } }',
  ],
  run: ({ equals, ...target }, context) =>
    checkNegative(
      { words: `${describeTarget(target)} to have ${counted(equals, 'match', 'matches')}`, value: equals },
      context,
      (page, input) => page.confirmCount(input.target, input.equals),
      { target, equals },
    ),
});
