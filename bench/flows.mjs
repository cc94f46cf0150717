// The three flows of the benchmark, each as a journey, as hand-written Playwright, as Playwright MCP calls,
// and as the floor: events dispatched inside the page, with no checks on visibility or cover.
// `lastCheck` is added to the text that Playwright's last check expects, to make it wrong.
import { expect } from '@playwright/test';

export const block = (id) => `[id="bl-${id}"]`;
export const input = (id) => `${block(id)} input`;
export const button = (id) => `${block(id)} button`;
const row = (index) => `${block('shipments_grid')} .ag-row[row-index="${index}"]`;
const SCROLL = `() => { document.querySelector('.ag-body-viewport').scrollTop = 4000 * 42 }`;
const ADMIN = { name: 'Ada Okafor', roles: ['admin'] };

export const cookiesFor = (url, user = {}) => [
  {
    name: 'lowdefy_headless_user',
    url,
    value: btoa(JSON.stringify({ id: 'a', sub: 'a', name: 'A', roles: [], ...user })),
  },
];

const form = {
  journey: {
    pageId: 'booking',
    steps: [
      { fill: { blockId: 'recipient', value: 'Kelp & Sons' } },
      { select: { blockId: 'country', value: 'Albania' } },
      { select: { blockId: 'service', value: 'Express' } },
      { fill: { blockId: 'weight', value: '120' } },
      { select: { blockId: 'handling', value: 'Fragile' } },
      { click: 'terms' },
      { click: 'book' },
      { expect: { text: { blockId: 'booked_summary', contains: 'Kelp & Sons in Albania' } } },
      { click: { text: 'Done' } },
    ],
  },
  async playwright({ open, lastCheck = '' }) {
    const page = await open('booking');
    await page.locator(input('recipient')).fill('Kelp & Sons');
    await page.locator(block('country')).getByRole('combobox').click();
    await page.getByText('Albania').click();
    await page.getByRole('radio', { name: 'Express' }).check();
    await page.locator(input('weight')).fill('120');
    await page.locator(`${block('handling')} .ant-select`).click();
    await page.locator('.ant-select-item-option', { hasText: 'Fragile' }).click();
    await page.keyboard.press('Escape');
    await page.locator(input('terms')).check();
    await page.locator(button('book')).click();
    await expect(page.locator(block('booked_summary'))).toContainText(`Kelp & Sons in Albania${lastCheck}`);
    await page.getByRole('button', { name: 'Done' }).click();
  },
  async mcp({ open, call, click, type, see }) {
    await open('booking');
    await type(input('recipient'), 'Kelp & Sons');
    await click(input('country'));
    await click('text=Albania');
    await click(`${block('service')} >> text=Express`);
    await type(input('weight'), '120');
    await click(`${block('handling')} .ant-select`);
    await click('.ant-select-item-option >> text=Fragile');
    await call('browser_press_key', { key: 'Escape' });
    await click(input('terms'));
    await click(button('book'));
    await see('Kelp & Sons in Albania');
    await click('button:has-text("Done")');
  },
  floor: ({ inPage }) =>
    inPage('booking', async ({ find, click, type, choose }) => {
      await type('#bl-recipient input', 'Kelp & Sons');
      await choose('country', 'Albania');
      await click('#bl-service label', 'Express');
      await type('#bl-weight input', '120');
      await choose('handling', 'Fragile');
      await click('#bl-terms input');
      await click('#bl-book button');
      await find('#bl-booked_summary', 'Kelp & Sons in Albania');
      await click('button', 'Done');
    }),
};

const grid = {
  journey: {
    pageId: 'shipments',
    steps: [
      { click: { blockId: 'shipments_grid', row: 4000, text: 'Details' } },
      { expect: { text: { blockId: 'details', contains: 'TW-14000' } } },
      { click: { blockId: 'details_drawer', text: 'Close' } },
      { click: { blockId: 'shipments_grid', row: 4001, text: 'Edit' } },
      { select: { blockId: 'edit.status', value: 'On hold' } },
      { click: { text: 'Save' } },
      { expect: { text: { blockId: 'shipments_grid', row: 4001, column: 'status', contains: 'On hold' } } },
    ],
  },
  async playwright({ open, lastCheck = '' }) {
    const page = await open('shipments');
    await expect(page.locator(row(0)).first()).toBeVisible();
    await page.evaluate(`(${SCROLL})()`);
    await page.locator(row(4000)).getByRole('button', { name: 'Details' }).click();
    await expect(page.locator(block('details'))).toContainText('TW-14000');
    await page.getByRole('button', { name: 'Close' }).click();
    await page.locator(row(4001)).getByRole('button', { name: 'Edit' }).click();
    await page.locator(`${block('edit.status')} .ant-select`).click();
    await page.locator('.ant-select-item-option', { hasText: 'On hold' }).click();
    await page.getByRole('button', { name: 'Save' }).click();
    // Saving loads the rows again, which puts the grid back at its top.
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(page.locator(row(0)).first()).toBeVisible();
    await page.evaluate(`(${SCROLL})()`);
    await expect(page.locator(`${row(4001)} [col-id=status]`)).toContainText(`On hold${lastCheck}`);
  },
  async mcp({ open, call, click, see }) {
    await open('shipments');
    await call('browser_wait_for', { text: 'TW-10000' });
    await call('browser_evaluate', { function: SCROLL });
    await click(`${row(4000)} >> text=Details`);
    await see('TW-14000');
    await click('.ant-drawer-close');
    await click(`${row(4001)} >> text=Edit`);
    await click(`${block('edit.status')} .ant-select`);
    await click('.ant-select-item-option >> text=On hold');
    await click('button:has-text("Save")');
    await call('browser_wait_for', { text: 'TW-10000' });
    await call('browser_evaluate', { function: SCROLL });
    await see('On hold');
  },
  floor: ({ inPage }) =>
    inPage('shipments', async ({ find, click, choose }) => {
      await find('.ag-row');
      document.querySelector('.ag-body-viewport').scrollTop = 4000 * 42;
      await click('[row-index="4000"] button', 'Details');
      await find('#bl-details', 'TW-14000');
      await click('.ant-drawer-close');
      await click('[row-index="4001"] button', 'Edit');
      await choose('edit.status', 'On hold');
      await click('.ant-modal button', 'Save');
      await find('[row-index="0"]');
      document.querySelector('.ag-body-viewport').scrollTop = 4000 * 42;
      await find('[row-index="4001"] [col-id=status]', 'On hold');
    }),
};

const mail = (TO) => ({
  journey: {
    pageId: 'admin/team',
    user: ADMIN,
    steps: [
      { fill: { blockId: 'invite.name', value: 'Grace Mwangi' } },
      { fill: { blockId: 'invite.email', value: TO } },
      { click: 'send_invitation' },
      { expect: { text: { blockId: 'invitations', contains: TO } } },
      { as: 'grace' },
      { email: { to: TO } },
      { click: { text: 'View invitation' } },
      { click: 'accept' },
      { expect: { text: { blockId: 'profile', contains: 'Grace Mwangi' } } },
    ],
  },
  async playwright({ open, newPage, mailed, lastCheck = '' }) {
    const page = await open('admin/team', ADMIN);
    await page.locator(input('invite.name')).fill('Grace Mwangi');
    await page.locator(input('invite.email')).fill(TO);
    await page.locator(button('send_invitation')).click();
    await expect(page.locator(block('invitations'))).toContainText(TO);
    const grace = await newPage();
    await grace.setContent((await mailed(TO)).html);
    await grace.getByRole('link', { name: 'View invitation' }).click();
    await grace.locator(button('accept')).click();
    await expect(grace.locator(block('profile'))).toContainText(`Grace Mwangi${lastCheck}`);
  },
  async mcp({ open, call, click, type, see, mailed }) {
    await open('admin/team', ADMIN);
    await type(input('invite.name'), 'Grace Mwangi');
    await type(input('invite.email'), TO);
    await click(button('send_invitation'));
    await see(TO);
    await call('browser_close', {});
    await call('browser_navigate', { url: /href="([^"]*invitation[^"]*)"/.exec((await mailed(TO)).html)[1] });
    await see('Accept');
    await click(button('accept'));
    await see('Grace Mwangi');
  },
  async floor({ inPage, mailed }) {
    await inPage(
      'admin/team',
      async ({ find, click, type }) => {
        await type('[id="bl-invite.name"] input', 'Grace Mwangi');
        await type('[id="bl-invite.email"] input', 'grace@example.test');
        await click('#bl-send_invitation button');
        await find('#bl-invitations', 'grace@example.test');
      },
      ADMIN,
    );
    const page = await inPage(/invitation\?[^"]+/.exec((await mailed(TO)).html)[0], ({ click }) =>
      click('#bl-accept button'),
    );
    await page.waitForFunction(() =>
      document.querySelector('#bl-profile')?.textContent.includes('Grace Mwangi'),
    );
  },
});

export const FLOWS = { form, grid, mail: mail('grace@example.test') };

/** The three flows in turn. Each mail goes to an address of its own, so that all can run side by side. */
export const SUITE = Array.from({ length: 40 }, (_, index) => ({
  name: `flow ${index}`,
  ...[form, mail(`grace${index}@example.test`), grid][index % 3],
}));

export const SIGN_IN = {
  pageId: 'sign_in',
  steps: [
    { fill: { blockId: 'email', value: 'ada@example.test' } },
    { fill: { blockId: 'password', value: 'high-tide-42' } },
    { click: 'submit' },
    { expect: { url: { contains: '/account' } } },
  ],
};
