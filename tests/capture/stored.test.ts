// What users keep on disk. These must open in every later release, so never change them to fit the code.
import { baselinePath } from '../../dist/capture/baselines.js';
import { Checkpoints } from '../../dist/capture/checkpoints.js';
import { expect, test } from '../support/fixtures.js';

const CHECKPOINT = {
  formatVersion: 1,
  createdAt: '2031-03-14T09:30:00.000Z',
  user: { roles: ['admin'] },
  pageId: 'booking',
  urlQuery: { depot: 'Hamburg' },
  state: { pickup: { '~d': 1931212800000 } },
  requests: { load: { data: [1] } },
};

test('a checkpoint of format 1 opens whole, and a later or broken one says so', ({ folder }) => {
  const store = new Checkpoints(
    folder({
      '__checkpoints__/one.json': `\ufeff${JSON.stringify(CHECKPOINT)}`,
      '__checkpoints__/later.json': '{"formatVersion": 2}',
      '__checkpoints__/broken.json': '{"formatVersion": 1}',
    }),
  );
  expect(store.read('one')).toEqual({ ...CHECKPOINT, name: 'one' });
  expect(() => store.read('later')).toThrow('needs a later release');
  expect(() => store.read('broken')).toThrow(/broken.json cannot be read: .*needs "pageId"/);
});

test('baselines stay where they are', () => {
  const paths = [
    ['Café: a form [row 1]', 'Empty form'],
    ['x'.repeat(51), '✓'],
  ].map((names) => baselinePath(...names).replace(process.platform, 'os'));
  expect(paths).toEqual([
    '__screenshots__/café-a-form-row-1/empty-form-os.png',
    '__screenshots__/xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx-c83a7f/698a87-os.png',
  ]);
});
