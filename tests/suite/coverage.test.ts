import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runCli } from '../support/cli.js';
import { APP, BOOK } from '../support/example-app.js';
import { sharedSetUp } from '../support/shared-set-up.js';
import { expect, test } from '../support/viewer.js';

test.describe('--coverage', () => {
  const shared = sharedSetUp(async ({ folder, lowdefy }) => {
    const cwd = folder({
      'tests/journeys/a.json': JSON.stringify({
        name: 'a',
        pageId: 'booking',
        steps: [...BOOK, { click: { text: 'Done' } }],
      }),
    });
    const { code, output } = await runCli(
      [
        'test',
        '--url',
        (await lowdefy()).url,
        '--coverage',
        '--app-directory',
        APP,
        '--reporter',
        'html',
        '--output',
        '.',
      ],
      { cwd },
    );
    return { cwd, code, output };
  });

  test('the terminal names what no journey reached', () => {
    const { code, output } = shared;
    expect(code).toBe(0);
    expect(output).toMatch(
      /Coverage: 1 of 10 pages, 6 of \d+ controls, 1 of 12 requests. Not reached:\n +pages: shipments, /,
    );
    expect(output).toContain('controls on booking: header_sign_out, header_sign_in, pickup, service,');
  });

  test('the HTML report names it too', async ({ tab }) => {
    const { cwd } = shared;
    await tab.goto(pathToFileURL(join(cwd, 'index.html')).href);
    await tab.getByText('requests reached').click();
    await expect(tab.getByText('delete_shipment on shipments')).toBeVisible();
  });
});
