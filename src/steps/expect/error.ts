import { StepFailure } from '../../base/errors.js';
import { words } from '../../base/schema/schema.js';
import { containsText } from '../../base/text/matching.js';
import { quote } from '../../base/text/wording.js';
import { describeAnswer } from '../../lowdefy/direct-calls.js';
import { pollPage } from '../poll-until.js';
import { defineStep, type StepContext } from '../step.js';

function awaitAppError(text: string, context: StepContext): Promise<void> {
  return pollPage(`the last action to cause an app error containing ${quote(text)}`, context, async () => {
    await context.person.flushNotices();
    const errors = context.actions.errorsOfLastAction();
    if (errors.some((message) => containsText(message, text))) return undefined;
    return {
      seen:
        errors.length === 0
          ? 'it caused no app error'
          : `it caused ${errors.map((message) => quote(message)).join(' and ')}`,
    };
  });
}

export const error = defineStep({
  schema: words('A part of the error.'),
  help: "The last action caused an app error that contains the text. That error then gives no warning. A mock's error counts, whatever its status. A failed Validate, a Throw and a real 401 or 403 do not count. After a `request` or `call` step, it checks the error in that step's answer, and there a refusal counts too.",
  examples: ['expect: { error: The database is down }'],
  beforeAction(text, { actions, direct, index }) {
    actions.expectError(text);
    direct.planCheck(index, 'error');
  },
  async run(text, context) {
    const answer = context.direct.answerOf(context.actions.lastAction);
    if (!answer) return awaitAppError(text, context);
    if (answer.error === undefined || !containsText(answer.error, text))
      throw new StepFailure(
        `${answer.what} to fail with an error containing ${quote(text)}`,
        describeAnswer(answer),
      );
  },
});
