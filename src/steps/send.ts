/** The `request` and `call` steps, which test the server's own rules. */
import { CannotRunError, StepFailure } from '../base/errors.js';
import { anything, name, object, type Referent, record, type Schema } from '../base/schema/schema.js';
import { quote, sentence } from '../base/text/wording.js';
import { type CallName, describeCallName } from '../lowdefy/call-log.js';
import { findCall } from '../lowdefy/config/defined-calls.js';
import { type Caller, type DirectAnswer, describeAnswer } from '../lowdefy/direct-calls.js';
import { user } from '../lowdefy/user-schema.js';
import { pageId } from './page-schema.js';
import { refuseServerForm } from './server-forms.js';
import { defineStep, type StepContext } from './step.js';

const idInPath = (description: string, refers: Referent): Schema<string> => ({
  ...name(description, refers),
  rule: (id) =>
    /[\\#?\p{Cc}\p{Cs}]|(^|\/)\.*(\/|$)/u.test(id)
      ? `${quote(id)} is not the id of a request or endpoint.`
      : undefined,
});

const sendingKeys = {
  payload: record(
    'What the server reads with `_payload`. Empty by default. A date is `{ "~d": <ISO text> }`.',
    anything(''),
  ),
  as: {
    type: ['string', 'object'],
    minLength: 1,
    description:
      "Who sends it: a person's name, a user, or none for nobody. By default, the person who is acting.",
    rule: (caller) => (typeof caller === 'string' ? refuseServerForm(`as: ${caller}`) : user.rule?.(caller)),
  } as Schema<Caller>,
};

/** A refusal proves nothing about a user whom the server took for nobody. */
function questionCaller({ what, status, error }: DirectAnswer, context: StepContext): void {
  if (error === undefined || status < 300 || status === 403) return;
  if (status === 401 && error.startsWith('AuthenticationError'))
    throw new CannotRunError(
      `The app did not accept the user who sent ${what}: it answered that nobody is signed in. Sign in through the app, and send it as that person.`,
    );
  context.notice({
    kind: 'user-unverified',
    message: `No page has shown that the app accepts the journey's users, so ${what} may have been sent as nobody.`,
  });
}

async function send(
  called: CallName,
  payload: object,
  as: Caller | undefined,
  context: StepContext,
): Promise<void> {
  const { direct, index, calls, app } = context;
  const defined = findCall(app.index(), called);
  // Lowdefy answers a misspelt id as it answers somebody who is not allowed.
  if (typeof defined === 'string')
    throw new StepFailure(`${describeCallName(called)} to be sent`, `the app ${defined}`);
  const answer = await context.asCaller(as, async (caller, isUnverified) => {
    const answered = await direct.send(index, called, payload, caller, calls);
    if (isUnverified) questionCaller(answered, context);
    return answered;
  });
  const checks = direct.checksOf(index);
  if (answer.error === undefined || checks.has('error')) return;
  if (checks.size === 0)
    throw new StepFailure(`${answer.what} to succeed`, {
      seen: describeAnswer(answer),
      hints: ['If that is meant, follow the step with expect.status or expect.error.'],
    });
  if (answer.status < 300)
    context.notice({
      kind: answer.isRejection ? 'doubtful' : 'app-error',
      message: sentence(`Only the status of ${answer.what} is checked, and ${describeAnswer(answer)}`),
    });
}

const UNCHECKED =
  'If the server refuses it or it fails, the step fails, unless expect.status or expect.error follows.';

export const request = defineStep({
  schema: object(
    {
      pageId: { ...pageId, description: 'The page that has it.' },
      requestId: idInPath("The request's id.", 'request'),
      ...sendingKeys,
    },
    ['pageId', 'requestId'],
  ),
  help: `Send a page's request straight to the server, with a person's cookies. Mocks do not apply. ${UNCHECKED}`,
  examples: ['request: { pageId: orders, requestId: delete_order, payload: { id: 7 }, as: none }'],
  isAction: true,
  run: ({ pageId: page, requestId, payload = {}, as }, context) =>
    send({ request: requestId, pageId: page }, payload, as, context),
});

export const call = defineStep({
  schema: object({ endpoint: idInPath("The endpoint's id.", 'endpoint'), ...sendingKeys }, ['endpoint']),
  help: `Call an API endpoint, in the way that \`request\` sends a request. ${UNCHECKED}`,
  examples: ['call: { endpoint: cancel_order, payload: { id: 7 }, as: { roles: [clerk] } }'],
  isAction: true,
  run: ({ endpoint, payload = {}, as }, context) => send({ endpoint }, payload, as, context),
});
