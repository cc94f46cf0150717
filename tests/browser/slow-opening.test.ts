import { backend } from '../support/backend.js';
import { expectPass, test } from '../support/fixtures.js';

test('a page that is at work when its time to open ends is not taken for hung', async ({ run, site }) => {
  // Its last request goes out after 6 s, and its one long task lasts until 18 s.
  const page = `<p id="bl-rows"></p><script>
    fetch('/answer?delay=6000').then(() => fetch('/answer?delay=8000')).then(() => {
      while (performance.now() < 18000);
      document.querySelector('p').textContent = 'Drawn';
    })</script>`;
  const steps = [{ expect: { text: { blockId: 'rows', equals: 'Drawn' } } }];
  expectPass(await run(await site({ ...backend(), page }), { pageId: 'page', steps }));
});
