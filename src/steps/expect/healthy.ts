import { StepFailure } from '../../base/errors.js';
import { yes } from '../../base/schema/schema.js';
import { checkNegative } from '../negative-check.js';
import { defineStep } from '../step.js';

const NEED = 'the page to settle with no app error';

export const healthy = defineStep({
  schema: yes('Always true.'),
  help: "The page settles, is not the server's error page, and has had no app error since the last action began.",
  examples: ['expect: { healthy: true }'],
  async run(_, context) {
    await checkNegative(NEED, context, () => true, null);
    const [first, ...others] = context.actions.unexpectedErrors();
    if (first !== undefined) throw new StepFailure(NEED, { seen: first, hints: others });
  },
});
