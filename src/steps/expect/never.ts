import { StepFailure } from '../../base/errors.js';
import { keyOf } from '../../browser/watch-list.js';
import type { Watch } from '../../protocol/messages.js';
import { describeTarget, type Target, toTarget } from '../../protocol/target.js';
import { checkNegative } from '../negative-check.js';
import { defineStep } from '../step.js';
import { target } from '../target-schema.js';

const watchFor = (input: string | Target): Watch => ({ kind: 'ever', target: toTarget(input) });

export const never = defineStep({
  schema: target,
  help: 'The target has not been visible at any moment since the last action began. This is checked once the page has settled. Use it for a notice that would leave by itself.',
  examples: ['expect: { never: error_toast }', 'expect: { never: { containing: could not save } }'],
  beforeAction: (input, { watches }) => watches.add(watchFor(input)),
  async run(input, context) {
    const watch = watchFor(input);
    const need = `${describeTarget(watch.target)} never to be visible`;
    if (!context.watches.has(watch))
      throw new StepFailure(
        need,
        'it was not watched for. Send this step together with the action before it',
      );
    await checkNegative(need, context, (page, { target, key }) => page.confirmNever(target, key), {
      target: watch.target,
      key: keyOf(watch),
    });
  },
});
