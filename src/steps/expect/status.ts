import { StepFailure } from '../../base/errors.js';
import { whole } from '../../base/schema/schema.js';
import { clip, sentence } from '../../base/text/wording.js';
import { defineStep } from '../step.js';

export const status = defineStep({
  schema: whole('An HTTP status.', 100, 599),
  help: 'The `request` or `call` before it was answered with this HTTP status. An endpoint that rejects or fails still answers 200: use expect.error for that.',
  examples: ['request: { pageId: orders, requestId: get_orders, as: none }', 'expect: { status: 403 }'],
  beforeAction: (_, { direct, index }) => direct.planCheck(index, 'status'),
  async run(wanted, { direct, actions }) {
    const answer = direct.answerOf(actions.lastAction);
    if (!answer)
      throw new StepFailure(
        { words: `status ${wanted}`, value: wanted },
        'the last action was no request or call',
      );
    if (answer.status === wanted) return;
    throw new StepFailure(
      { words: `${answer.what} to be answered with status ${wanted}`, value: wanted },
      {
        seen: String(answer.status),
        found: { value: answer.status },
        hints: answer.error === undefined ? [] : [sentence(`Its error: ${clip(answer.error, 300)}`)],
      },
    );
  },
});
