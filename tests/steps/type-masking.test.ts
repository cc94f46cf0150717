import { createRunner } from '../../dist/index.js';
import { expect, expectPass, test } from '../support/fixtures.js';

test('a password is masked when it is typed, and when its fill is never reached', async ({
  site,
}, testInfo) => {
  const { url } = await site({ page: '<label>Password <input type="password"></label>' });
  const runner = createRunner({ url, output: testInfo.outputPath() });
  try {
    const typed = await runner.run({
      pageId: 'page',
      steps: [{ click: { label: 'Password' } }, { type: 'hunter22' }],
    });
    expectPass(typed);
    const steps = [{ click: 'nothing' }, { fill: { label: 'Password', value: 'hunter23' } }];
    const skipped = await runner.run({ pageId: 'page', timeout: 200, steps });
    expect(JSON.stringify([typed, skipped])).not.toContain('hunter');
  } finally {
    await runner.close();
  }
});
