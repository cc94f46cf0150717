import { expect, test } from '../support/fixtures.js';

test("a plain page's outline gives each control's role, state and target", async ({ open, site }) => {
  const page = `<h1>Account</h1><a href="#">Save</a><form>
    <label>Name <input value="Ada" required></label><label>Word <input type="password" value="hunter22"></label>
    <label><input type="checkbox" checked> News</label><button disabled>Save</button></form>`;
  const run = await open(await site({ page }), { pageId: 'page' });
  expect(await run.look()).toMatchObject({
    headings: ['Account'],
    elements: [
      { role: 'link', target: { text: 'Save', role: 'link' } },
      { role: 'textbox', target: { label: 'Name' }, value: 'Ada', required: true },
      { role: 'textbox', target: { label: 'Word' }, value: expect.not.stringContaining('hunter') },
      { role: 'checkbox', target: { label: 'News' }, checked: true },
      { role: 'button', target: { text: 'Save', role: 'button' }, disabled: true },
    ],
  });
});

test("a long outline folds rows and menus, and keeps the form's buttons", async ({ open, site }) => {
  const many = (length, html) => Array.from({ length }, (_, at) => html(at)).join('');
  const page = `<nav>${many(120, (at) => `<a href="#">Page ${at}</a> `)}</nav>
    <table>${many(200, (at) => `<tr><td>Boat ${at}<td><button>Sell</button>`)}</table>
    <form><input aria-label="Note"><button>Send</button></form>`;
  const run = await open(await site({ page }), { pageId: 'page' });
  const { elements, folded } = await run.look();
  expect(elements.slice(5).map(({ target }) => target)).toEqual([
    { text: 'Sell', near: 'Boat 0' },
    { text: 'Sell', near: 'Boat 1' },
    { label: 'Note' },
    { text: 'Send' },
    { role: 'grid' },
  ]);
  expect(folded).toEqual([
    expect.stringMatching(/^198 controls in further rows/),
    '115 controls further down menus',
  ]);
});

test("the outline has a frame's controls, and each target reaches its own", async ({ open, site }) => {
  const app = await site({
    page: '<button>Pay</button><iframe title="Card" src="/card"></iframe>',
    card: '<input aria-label="Number"><button onclick="this.textContent = `Paid`">Pay</button>',
  });
  const run = await open(app, { pageId: 'page' });
  const targets = (await run.look()).elements.map(({ target }) => target);
  expect(targets.slice(0, 2)).toEqual([{ text: 'Pay' }, { label: 'Number' }]);
  await run.step({ click: targets[2] }, []);
  expect((await run.look()).elements.at(-1).target).toEqual({ text: 'Paid' });
});
