import { expect, test } from '../support/doors.js';
import { FILE, greeter, harden, journey, send } from '../support/harden.js';

test.describe('a timer that is run early makes no kill', () => {
  /** When the words do not come, the page runs `fallback`. */
  const withFallback = (fallback) => `<p id="said">Wait</p><script>
    const show = (text) => { said.textContent = text };
    const ask = (path) => fetch(path).then((r) => r.json()).then(([word]) => show(word.trim()));
    ask('/api/words').catch(() => { ${fallback} });
  </script>`;
  const killersOf = ({ mutants }) => mutants.map(({ killedBy }) => killedBy);

  for (const [place, check] of [
    ['the page', undefined],
    ['the runner', 'expect: { text: { css: "#said", matches: "^Hello" } }'],
  ])
    test(`when it asks the server too soon, in a check made in ${place}`, async ({ site, folder }) => {
      const waits = [];
      let askedAt = 0;
      const routes = {
        ...greeter(),
        home: withFallback(`fetch('/start.txt').then((r) => r.text()); setTimeout(ask, 3000, '/api/spare')`),
        'start.txt'(_, response) {
          askedAt = performance.now();
          response.end();
        },
        'api/spare'(_, response) {
          waits.push(performance.now() - askedAt > 2500 ? 'whole' : 'cut');
          send(response, [waits.at(-1) === 'whole' ? 'Hello there' : 'Too soon']);
        },
      };
      const result = await harden(await site(routes), folder({ [FILE]: journey('greeting', check) }));
      expect(waits).toEqual(['cut', 'whole', 'whole']);
      expect(killersOf(result)).toEqual([undefined, undefined]);
    });

  test('when it reads the clocks', async ({ site, folder }) => {
    const home = withFallback(`const [date, uptime] = [Date.now(), performance.now()];
      setTimeout(() => Math.min(new Date() - date, performance.now() - uptime) > 1900 && show('Hello there'), 2000)`);
    const result = await harden(await site({ ...greeter(), home }), folder({ [FILE]: journey('greeting') }));
    expect(killersOf(result)).toEqual([undefined, undefined]);
  });

  test('when the timer that it sets would overtake an older one', async ({ site, folder }) => {
    const home = withFallback(`let words = 'Too soon';
      setTimeout(() => setTimeout(() => show(words), 600), 2000);
      setTimeout(() => { words = 'Hello there' }, 2300)`);
    const result = await harden(await site({ ...greeter(), home }), folder({ [FILE]: journey('greeting') }));
    expect(killersOf(result)).toEqual([undefined, undefined]);
  });

  test('when the unbroken page too reads a clock that we cannot move', async ({ site, folder }) => {
    const home = `${greeter().home}<h1 id="state"></h1><script>const { now } = Date;
      setTimeout((start) => { if (now() - start > 1900) state.textContent = 'Ready' }, 2000, now())</script>`;
    const cwd = folder({ [FILE]: journey('waiting', 'expect: { visible: { text: Ready } }') });
    const result = await harden(await site({ ...greeter(), home }), cwd);
    expect(result).toMatchObject({ code: 0, mutants: [{ status: 'survived' }, { status: 'survived' }] });
  });
});
