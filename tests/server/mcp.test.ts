import { readFileSync } from 'node:fs';
import { expect, test } from '../support/doors.js';

const PAGE = `<div id="bl-hello">Hello</div><script>window.journeyState = () => ({ big: 'x'.repeat(location.search ? 1e6 : 1) })</script>`;
const sees = (blockId) => ({
  pageId: 'page',
  timeout: 700,
  steps: [{ screenshot: 'start' }, { expect: { visible: blockId } }],
});
const size = ({ data }) => [16, 20].map((offset) => Buffer.from(data, 'base64').readUInt32BE(offset));

for (const version of [1, 2]) {
  for (const transport of ['stdio', 'http']) {
    test(`the v${version} client on ${transport}: a pass, a failure, a screenshot, progress and a cancel`, async ({
      mcp,
      site,
    }) => {
      let open = 0;
      const hold = (_, response) => {
        open += 1;
        response.on('close', () => (open -= 1));
        response.writeHead(200, { 'content-type': 'text/event-stream' }).write('\n');
      };
      const app = await site({ page: PAGE, holder: '<script>new EventSource("/hold")</script>', hold });
      const { call } = await mcp(['--url', app.url], { version, transport });

      const notices = [];
      const passed = await call('lowdefy_run_journey', sees('hello'), {
        onprogress: ({ message }) => notices.push(message),
      });
      expect(passed).toMatchObject({
        passed: true,
        app: { url: app.url },
        images: [{ type: 'image', mimeType: 'image/png' }],
      });
      expect(passed.screenshots).toEqual([{ name: 'start' }]);
      expect(notices).toContain('Step 1 of 2: ok');
      expect(await call('lowdefy_run_journey', sees('helo'))).toMatchObject({
        passed: false,
        failure: { index: 1 },
      });
      const { images } = await call('lowdefy_screenshot_page', { pageId: 'page', width: 400, height: 300 });
      expect(images.map(size)).toEqual([[400, 300]]);

      const cancel = new AbortController();
      const long = call(
        'lowdefy_run_journey',
        { pageId: 'holder', steps: [{ wait: { ms: 60000 } }] },
        { signal: cancel.signal },
      );
      await expect.poll(() => open).toBe(1);
      cancel.abort();
      await expect(long).rejects.toThrow();
      await expect.poll(() => open).toBe(0);
    });
  }
}

test('the tools are listed with no app and no browser, and are small and plain', async ({ mcp }) => {
  const { client, call } = await mcp(['--browser', '/no/browser']);
  const { tools } = await client.listTools();
  expect(JSON.stringify(tools).length).toBeLessThan(10_000);
  expect(JSON.stringify(tools)).not.toMatch(/\$ref|anyOf|oneOf/);
  expect(tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['lowdefy_run_journey', 'lowdefy_run_tests', 'lowdefy_dev_list']),
  );
  for (const { name, annotations } of tools) {
    expect(annotations.readOnlyHint).toEqual(expect.any(Boolean));
    expect((await call(name, { bogus: 1 })).error).toContain('Unknown key "bogus"');
  }
  expect((await call('lowdefy_docs')).text).toContain('### expect.state');
  expect((await call('lowdefy_run_journey', sees('a'))).error).toMatch(/^No app is running/);
  expect((await call('lowdefy_run_journey', { pageId: 'a', steps: [{ hover: 'a' }] })).error).toMatch(
    /^Unknown journey step "hover"\. .* At steps\[0\]/,
  );
});

test('JSON strings are decoded, and what is too large is capped', async ({ mcp, site }) => {
  const noisy = '<script>for (let i = 0; i < 5000; i++) reportError(new Error(i))</script>';
  const { call } = await mcp(['--url', (await site({ page: PAGE, noisy })).url]);
  const steps = JSON.stringify([
    ...Array(8).fill({ screenshot: true }),
    { expect: { state: { path: 'big', equals: 1 } } },
  ]);
  const result = await call('lowdefy_run_journey', {
    pageId: 'page',
    urlQuery: '{"a":1}',
    state: 'true',
    timeout: 300,
    steps,
  });
  expect(result.images).toHaveLength(6);
  expect(readFileSync(result.screenshots[7].path).toString('latin1', 1, 4)).toBe('PNG');
  expect(result.failure.actual).toMatch(/^x{2000}… \(998000 more characters\)$/);
  expect(JSON.parse(readFileSync(/in (.*)\.$/.exec(result.stateOmitted.note)[1], 'utf8')).big).toHaveLength(
    1e6,
  );
  const { warnings } = await call('lowdefy_run_journey', { pageId: 'noisy', steps: [] });
  expect(warnings).toHaveLength(5);
  expect(warnings[4].message).toMatch(/\(\d+ more of this kind left out\.\)$/);
});

test('lowdefy_run_tests runs the files, and no path outside', async ({ mcp, site, folder }) => {
  const cwd = folder({
    'tests/journeys/a.json': JSON.stringify([
      { name: 'good', ...sees('hello') },
      { name: 'bad', ...sees('no') },
    ]),
  });
  const { call } = await mcp(['--url', (await site({ page: PAGE })).url], { cwd });
  expect(await call('lowdefy_run_tests')).toMatchObject({
    summary: { total: 2, passed: 1, failed: 1 },
    results: [
      { name: 'good', filePath: 'tests/journeys/a.json', passed: true, stepCount: 2 },
      { passed: false, failure: { index: 1 } },
    ],
  });
  expect((await call('lowdefy_run_tests', { filter: 'GOOD' })).summary.total).toBe(1);
  expect(await call('lowdefy_run_tests', { paths: [folder()] })).toEqual({
    error: expect.stringContaining('is outside this checkout'),
  });
});
