import { name, object, whole } from '../../base/schema/schema.js';
import { nearest } from '../../base/text/nearest.js';
import { count, quote } from '../../base/text/wording.js';
import { checkNegative } from '../negative-check.js';
import { pollUntil } from '../poll-until.js';
import { defineStep } from '../step.js';

export const calls = defineStep({
  schema: object(
    {
      request: name("A request's id. One that the page does not define fails.", 'request'),
      endpoint: name("Or an API endpoint's id."),
      count: whole('Mocked calls count.', 0),
    },
    ['count'],
    {
      rule: ({ request, endpoint }) =>
        (request === undefined) === (endpoint === undefined)
          ? '"calls" needs exactly one of "request" and "endpoint".'
          : undefined,
    },
  ),
  help: 'Once the page has settled, this person has called it this often since the journey began.',
  examples: ['expect: { calls: { request: save, count: 1 } }'],
  run({ request, endpoint = '', count: wanted }, context) {
    const { person, calls } = context;
    const what = request === undefined ? `endpoint ${quote(endpoint)}` : `request ${quote(request)}`;
    const need = { words: `${what} to have been called ${count(wanted, 'time')}`, value: wanted };
    const tally = (): number =>
      request === undefined
        ? calls.endpoints().filter((id) => id === endpoint).length
        : calls.named({ request }).length;
    return pollUntil(need, context, async () => {
      if (wanted === 0) await checkNegative(need, context, () => true, null);
      await person.checkSettled(
        need,
        (page, id) => id === null || page.lowdefy.confirmRequestIsDefined(id),
        tally() > 0 ? null : (request ?? null),
      );
      const made = tally();
      const [meant] = made === 0 ? nearest(endpoint, calls.endpoints()) : [];
      const hints = meant && request === undefined ? [`Nearest that was called: ${meant}.`] : [];
      return made === wanted ? undefined : { seen: String(made), found: { value: made }, hints };
    });
  },
});
