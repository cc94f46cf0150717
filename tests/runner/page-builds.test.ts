import { expect, expectPass, test } from '../support/fixtures.js';

// As Lowdefy's dev client: it asks for each page's config, and shows a screen of its own for a notice.
const CLIENT = `<main></main><script>
async function show() {
  const config = await (await fetch('/api/page' + location.pathname)).json();
  document.querySelector('main').innerHTML = config.html ?? (config.installing ? 'Installing' : 'Build error');
  if (config.installing && location.search) new EventSource('/api/reload').onmessage = () => location.reload();
}
function link(path) { history.pushState(null, '', path); show(); }
show();
</script>`;
const json =
  (body, status = 200) =>
  (_, response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
const errors = [{ type: 'ConfigError', message: 'Block type "Buton" is not defined.', source: 'bad.yaml:7' }];
const FAILED =
  'Expected page "bad" to open: its build failed.\nbad.yaml:7: Block type "Buton" is not defined.';
const HIDDEN = { expect: { hidden: { text: '42' } } };

function devServer() {
  let installedAt = 0;
  const waitMs = () => {
    installedAt ||= Date.now() + 700;
    return installedAt - Date.now();
  };
  return {
    home: CLIENT,
    bad: CLIENT,
    chart: CLIENT,
    'api/page/home': json({
      html: `<button id="bl-go" onclick="link('/bad')">Go</button><button id="bl-peek" onclick="fetch('/api/page/bad')">Peek</button>`,
    }),
    'api/page/bad': json({ buildError: true, errors, message: 'Build failed.' }, 500),
    'api/page/chart': (...exchange) =>
      json(waitMs() > 0 ? { installing: true, packages: ['charts'] } : { html: '<p id="bl-secret">42</p>' })(
        ...exchange,
      ),
    'api/reload': (_, response) => {
      response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
      setTimeout(() => response.write('data: reload\n\n'), waitMs() + 20);
    },
  };
}

for (const [way, pageId, steps, index] of [
  ['as the first page', 'bad', [HIDDEN], -1],
  ['by goto', 'home', [{ goto: 'bad' }, HIDDEN], 0],
  ['by a link inside the app', 'home', [{ click: 'go' }, HIDDEN], 0],
]) {
  test(`a page whose build failed is no page, ${way}`, async ({ run, site }) => {
    const { failure } = await run(await site(devServer()), { pageId, steps });
    expect(failure).toMatchObject({ index, message: expect.stringContaining(FAILED) });
  });
}

test('the failed build of a page that is not shown fails nothing', async ({ run, site }) => {
  expectPass(await run(await site(devServer()), { pageId: 'home', steps: [{ click: 'peek' }, HIDDEN] }));
});

test('a page whose plugins are being installed is waited for', async ({ run, site }) => {
  const app = await site(devServer());
  const steps = [{ expect: { text: { blockId: 'secret', contains: '42' } } }];
  expectPass(await run(app, { pageId: 'chart', urlQuery: { reloads: true }, timeout: 300, steps }));
});

test('no negative check passes on the screen that is shown meanwhile', async ({ run, site }) => {
  const { failure } = await run(await site(devServer()), { pageId: 'chart', timeout: 300, steps: [HIDDEN] });
  expect(failure).toMatchObject({ index: 0, message: expect.stringMatching(/"42" to be hidden/) });
});
