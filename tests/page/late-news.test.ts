import { BOOK } from '../support/example-app.js';
import { ENDED_EARLY, expect, expectPass, test } from '../support/fixtures.js';

const HERE = { expect: { text: { blockId: 'news', equals: 'Here' } } };
const NEWS = `<p id="bl-news">Nothing yet</p><script>const tell = () => { document.querySelector('p').textContent = 'Here' }</script>`;

test("what another person's page does later is waited for", async ({ run, site }) => {
  const listeners = [];
  const app = await site({
    page: `${NEWS}<button onclick="setTimeout(() => fetch('/tell'), 1600)">Send</button>
      <script>new WebSocket('ws://' + location.host + '/socket').onmessage = tell</script>`,
    'upgrade socket': (say) => listeners.push(say),
    tell(_, response) {
      for (const say of listeners) say('news');
      response.end();
    },
  });
  const steps = [{ as: 'grace' }, { click: { text: 'Send' } }, { as: 'main' }, HERE];
  expectPass(await run(app, { pageId: 'page', steps }));
});

test('a broadcast from another tab is waited for', async ({ run, site }) => {
  const app = await site({
    page: `<button onclick="window.open('/second'); setTimeout(() => new BroadcastChannel('news').postMessage(1), 2500)">Open</button>`,
    second: `${NEWS}<script>const channel = new BroadcastChannel('news'); channel.onmessage = tell</script>`,
  });
  expectPass(await run(app, { pageId: 'page', steps: [{ click: { text: 'Open' } }, HERE] }));
});

test('on Lowdefy, a wrong check ends early', async ({ run, lowdefy }) => {
  const wrong = { expect: { text: { blockId: 'booked_summary', contains: 'Norway' } } };
  const { failure } = await run(await lowdefy(), { pageId: 'booking', steps: [...BOOK, wrong] });
  expect(failure.index).toBe(BOOK.length);
  expect(failure.message).toMatch(ENDED_EARLY);
});

test("antd's button spinner brings no news itself, and what it stands for is waited for", async ({
  run,
  site,
}) => {
  const spinner = `<style>@keyframes turn { to { rotate: 1turn } } .anticon-spin { animation: turn 1s infinite }</style>
    <button><span class="ant-btn-loading-icon"><span class="anticon-spin">C</span></span></button>`;
  const app = await site({
    stuck: NEWS + spinner,
    working: `${NEWS}${spinner}<script>setTimeout(tell, 1600)</script>`,
  });
  expect((await run(app, { pageId: 'stuck', steps: [HERE] })).failure.message).toMatch(ENDED_EARLY);
  expectPass(await run(app, { pageId: 'working', steps: [HERE] }));
});

test('an answer that nobody reads brings no news, and one that is read is waited for', async ({
  run,
  site,
}) => {
  const pageThat = (handle) =>
    `${NEWS}<script>setTimeout(() => fetch('/save', { method: 'POST' }).then(${handle}), 1200)</script>`;
  const app = await site({
    ignores: pageThat('() => {}'),
    reads: pageThat('(answer) => answer.text().then(tell)'),
    streams: pageThat('(answer) => answer.body.getReader().read().then(tell)'),
    save(_, response) {
      response
        .writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' })
        .flushHeaders();
      setTimeout(() => response.end('{}'), 1600);
    },
  });
  const [ignored, ...read] = await Promise.all(
    ['ignores', 'reads', 'streams'].map((pageId) => run(app, { pageId, steps: [HERE] })),
  );
  expect(ignored.failure.message).toMatch(ENDED_EARLY);
  for (const result of read) expectPass(result);
});
