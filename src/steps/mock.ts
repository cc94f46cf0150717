import { LONGEST_TIMEOUT_MS } from '../base/limits.js';
import { anything, name, object, whole } from '../base/schema/schema.js';
import { defineStep } from './step.js';

export const mockSchema = object(
  {
    request: name("A request's id.", 'request'),
    endpoint: name("Or an API endpoint's id.", 'endpoint'),
    url: name(
      "Or a part of a call's URL, in which * is anything. To mock a page, script or image, give its whole URL, starting with http. A redirect's target cannot be mocked.",
    ),
    response: anything(
      "The answer: the response of a request or endpoint, or a URL's body. With an error status, a text given here becomes the error's message.",
    ),
    reject: name("Or, for an endpoint, the message of its routine's `:reject`."),
    status: whole('200 by default.', 200, 599),
    delayMs: whole('How long the answer takes.', 0, LONGEST_TIMEOUT_MS),
  },
  [],
  {
    rule({ request, endpoint, url, response, reject, status }) {
      if ([request, endpoint, url].filter((given) => given !== undefined).length !== 1)
        return 'A mock needs exactly one of "request", "endpoint" and "url".';
      if (reject !== undefined)
        return endpoint === undefined || response !== undefined || status !== undefined
          ? { key: 'reject', message: '"reject" is for an "endpoint", in place of "response" and "status".' }
          : undefined;
      return response === undefined && status === undefined ? 'A mock needs a "response".' : undefined;
    },
  },
);

export const mock = defineStep({
  schema: mockSchema,
  help: 'Answer a call for this person from here on, so that it never reaches the server. The latest mock that fits wins. A mock that answers no call fails the journey.',
  examples: [
    'mock: { request: save, status: 500, response: The database is down }',
    'mock: { endpoint: cancel_order, reject: It has been shipped }',
    'mock: { url: /api/rates, response: { EUR: 1.1 } }',
  ],
  run: (input, { mocks, person, index }) => mocks.serve(person, [input], index),
});
