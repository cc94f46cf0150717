import { LEADS } from '../support/cases.js';
import { expect, test } from '../support/fixtures.js';

test('a failure names what stopped the last action', async ({ run, lowdefy }) => {
  const app = await lowdefy({ app: 'events', args: ['--latency', '150'] });
  const clues = async (click) => {
    const { failure } = await run(app, {
      pageId: 'page',
      timeout: 1000,
      steps: [{ click }, { wait: { state: 'querry' } }],
    });
    return failure.message.split(LEADS)[0].split('\n').slice(1);
  };
  const nearest = 'The state has no key "querry". Nearest: query.';
  expect(await clues('submit')).toEqual([
    nearest,
    'Validation stopped onClick of block "submit": query (This field is required).',
  ]);
  expect(await clues('refuse')).toEqual([nearest, 'A Throw stopped onClick of block "refuse": Not today.']);
  expect(await clues('break')).toEqual([
    nearest,
    expect.stringMatching(/^Request "broken" failed with status 500: .*404/),
  ]);
});
