import { backend } from '../support/backend.js';
import { expect, expectPass, test } from '../support/fixtures.js';

// Journeys end with an action and the final state is checked, since an expect would do its own waiting.
for (const [kind, args] of Object.entries({
  dev: ['--latency', '150'],
  'production, under a base path': ['--latency', '150', '--stage', 'prod', '--base-path', '/desk'],
})) {
  test(`Lowdefy's events are waited for: ${kind}`, async ({ run, lowdefy }) => {
    const app = await lowdefy({ app: 'events', args });
    const stateAfter = async (steps, more) => {
      const result = await run(app, { pageId: 'page', steps, ...more });
      expectPass(result);
      expect(result.warnings).toBeUndefined();
      return result.state;
    };
    expect(await stateAfter([{ click: 'chain' }])).toMatchObject({ chained: 'a' });
    // Within this timeout, waiting for the toast or the bounced event would give a warning.
    const steps = [
      { fill: { blockId: 'query', value: 'kelp' } },
      { click: 'submit' },
      { click: 'eager' },
      { click: 'eager' },
    ];
    expect(await stateAfter(steps, { timeout: 2500 })).toMatchObject({ submitted: 'kelp', clicks: 1 });
    expect(await stateAfter([{ click: 'leave' }])).toEqual({ page: 'other' });
    expect(await stateAfter([{ click: 'trespass' }], { user: 'none' })).toEqual({ page: 'sign_in' });
  });
}

test('a failure names what stopped the last action', async ({ run, lowdefy }) => {
  const app = await lowdefy({ app: 'events', args: ['--latency', '150'] });
  const clues = async (click) => {
    const { failure } = await run(app, {
      pageId: 'page',
      timeout: 1000,
      steps: [{ click }, { wait: { state: 'querry' } }],
    });
    return failure.message.split('\n').slice(1);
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

// These releases cannot be installed, so this page stands in for what their source says.
test('the page object of later releases: instances, slots, CallAPI, waits and lazy blocks', async ({
  run,
  site,
}) => {
  const page = `<button id="bl-call">Call</button><button id="bl-wait">Wait</button><script>
    const [state, onClick] = [{}, { loading: false }];
    const _internal = { onInitDone: true, onInitAsyncDone: true, RootSlots: { map: { wait: { Events: { events: { onClick } } } } } };
    window.lowdefy = { pageId: 'page', pageInstances: { page: ['old', 'new'] }, contexts: { old: { state: { stale: true } }, new: { state, _internal } } };
    window.__lowdefyLazyLoads = 1;
    setTimeout(() => { state.lazy = true; __lowdefyLazyLoads = 0 }, 300);
    const call = () => fetch('/api/endpoints/save?delay=150', { method: 'POST' });
    document.getElementById('bl-call').onclick = () => call().then(call).then(() => (state.called = state.lazy));
    document.getElementById('bl-wait').onclick = () => Object.assign(onClick, { loading: true, waitingUntil: Date.now() + 60000 });
  </script>`;
  const app = await site({ page, 'api/endpoints/save': backend().answer });
  const result = await run(app, { pageId: 'page', steps: [{ click: 'wait' }, { click: 'call' }] });
  expect([result.state, result.warnings]).toEqual([{ lazy: true, called: true }, undefined]);
});

test('a crashed tab fails its step, and the next journey runs', async ({ run, site, engine }) => {
  const app = await site({ page: '<button id="bl-go">Go</button>' });
  const host = {
    giveBack: (...given) => engine.host.giveBack(...given),
    takeSeat: async (options) => (host.seat = await engine.host.takeSeat(options)),
  };
  const onStep = () => host.seat.tab.cdp.send('Page.crash').catch(() => {});
  const steps = [{ click: 'go' }, { expect: { visible: 'never' } }];
  const { failure } = await run(app, { pageId: 'page', steps }, { host, onStep });
  expect(failure).toMatchObject({ index: 1, actual: 'the tab crashed' });
  expectPass(await run(app, { pageId: 'page', steps: [{ click: 'go' }] }));
});
