import { expect, test } from '../support/doors.js';

const outlineOf = async (serve, app, pageId) => {
  const { url } = await serve(['--url', app.url]);
  return { url, blocks: (await (await fetch(`${url}/lowdefy-docs/outline/${pageId}`)).json()).blocks };
};

test('the outline has a Box that takes clicks', async ({ serve, lowdefy }) => {
  const { blocks } = await outlineOf(serve, await lowdefy({ app: 'widgets' }), 'cards');
  expect(blocks).toContainEqual({ id: 'card', type: 'Box', clickable: true, text: 'Ladder Remove' });
  expect(blocks.filter(({ clickable }) => clickable).map(({ id }) => id)).toEqual(['card', 'full']);
});

test('an input has its own label only, and the docs have the widgets and recipes', async ({
  serve,
  site,
}) => {
  const page = `<div id="bl-bare"><input id="twin"></div>
    <div id="bl-named"><label for="twin">Reason</label><input id="twin"></div>
    <div id="bl-size"><label><input type="radio">Small</label><label><input type="radio">Large</label></div>`;
  const { url, blocks } = await outlineOf(serve, await site({ page }), 'page');
  expect(blocks.map(({ label }) => label)).toEqual([undefined, 'Reason', undefined]);
  const docs = await (await fetch(`${url}/lowdefy-docs`)).text();
  for (const heading of ['# Step reference', '# Widgets', '# Recipes']) expect(docs).toContain(heading);
  expect(await (await fetch(`${url}/lowdefy-docs?page=journeys`)).text()).toMatch(/^# Writing journeys/);
});
