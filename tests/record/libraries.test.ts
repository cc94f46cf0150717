import { expect, test } from '../support/recording.js';

test('record: an antd form becomes a step for each intent, with its payload', async ({ lowdefy, record }) => {
  const { tab, end } = await record(await lowdefy(), 'booking');
  await tab.click('#bl-recipient input');
  await tab.keyboard.type('Otter Boxx');
  for (const key of ['Backspace', 'Backspace', 'o', 'k', 's', 'Tab']) await tab.keyboard.press(key);
  await tab.click('#bl-page_subtitle');
  await tab.click('#bl-country .ant-select');
  await tab.keyboard.type('Ice');
  await tab.click('.ant-select-item-option:has-text("Iceland")');
  await tab.click('text=Express');
  await tab.click('#bl-weight input');
  await tab.keyboard.type('8');
  await tab.click('#bl-handling .ant-select');
  for (const label of ['Fragile', 'Keep dry'])
    await tab.click(`.ant-select-item-option:has-text("${label}")`);
  await tab.click('#bl-page_title');
  await tab.click('text=I accept the terms');
  await tab.click('#bl-book button');
  await tab.getByText('is booked for').waitFor();
  const { code, actions, lines, output } = await end();
  expect(actions).toEqual([
    'fill: { blockId: recipient, value: Otter Books }',
    'select: { blockId: country, value: Iceland }',
    'select: { blockId: service, value: Express }',
    'fill: { blockId: weight, value: "8" }',
    'select: { blockId: handling, value: Fragile }',
    'select: { blockId: handling, value: Keep dry }',
    'click: terms',
    'click: book',
  ]);
  expect(lines.join('\n')).toMatch(
    /calls: \{ request: book_shipment, payload: \{ recipient: Otter Books, country: IS/,
  );
  // The reference is another in each run.
  expect(lines.join('\n')).toContain('is booked for Otter Books in Iceland');
  expect(lines.join('\n')).not.toContain('TW-');
  expect(output).toMatch(/repeats the app's writes.*\nRecording/s);
  expect(code).toBe(0);
});

test('record: a hover menu is opened, and a row is named by its content', async ({ lowdefy, record }) => {
  const { tab, end } = await record(await lowdefy(), 'shipments');
  await tab.getByText(/Shipments found: \d{4}/).waitFor();
  await tab.hover('text=Saved views');
  await tab.click('text=Bound for Japan');
  await tab.getByText(/Shipments found: \d{3}$/).waitFor();
  await tab.mouse.move(5, 400);
  await tab.click('.ag-row[row-index="2"] >> text=Details');
  await tab.getByText('Shipment details').waitFor();
  const { code, actions, lines } = await end();
  expect(actions).toEqual([
    expect.stringMatching(/^open: .*(views|Saved views)/),
    'click: { text: Bound for Japan }',
    expect.stringMatching(/^click: \{ blockId: shipments_grid, containing: TW-\d+, column: details \}/),
  ]);
  expect([code, lines.join('\n')]).toEqual([0, expect.stringMatching(/blockId: details, text: TW-\d+/)]);
});

test('record: a password is written as _env, and a code is taken from its mail', async ({
  lowdefy,
  record,
}) => {
  const { tab, cli, end, text, runTest } = await record(await lowdefy(), 'sign_up');
  for (const [id, value] of Object.entries({
    name: 'Grace',
    email: 'recorded@example.test',
    password: 'spring-tide-9',
  })) {
    await tab.click(`#bl-${id} input`);
    await tab.keyboard.type(value);
  }
  await tab.click('text=Send code');
  await expect.poll(() => cli.output).toMatch(/code is \d{6}/);
  await tab.click('#bl-code input');
  await tab.keyboard.type(/code is (\d{6})/.exec(cli.output)[1]);
  await tab.click('text=Verify');
  await tab.getByText('Welcome, Grace.').waitFor();
  const { code, actions, output } = await end();
  expect(actions[2]).toBe('fill: { blockId: password, value: { _env: JOURNEY_PASSWORD } }');
  expect(actions[4]).toContain('fromEmail: { to: recorded@example.test');
  expect(text() + output).not.toContain('spring-tide');
  expect([code, (await runTest({ JOURNEY_PASSWORD: 'neap-tide-10' })).code]).toEqual([0, 0]);
});

test('record: a MUI form is recorded by its labels', async ({ hosted, record }) => {
  const { tab, end } = await record(await hosted('libraries'), 'order');
  await tab.getByLabel('Name').click();
  await tab.keyboard.type('Kelp & Sons');
  await tab.keyboard.press('Tab');
  await tab.keyboard.type('Nor');
  await tab.getByRole('option', { name: 'Norway' }).click();
  await tab.getByRole('combobox', { name: 'Size' }).click();
  await tab.getByRole('option', { name: 'Crate' }).click();
  await tab.getByText('I accept the terms').click();
  await tab.getByText('Review').click();
  await tab.getByRole('button', { name: 'Place order' }).click();
  await tab.getByText('Order placed').waitFor();
  const { code, actions, lines } = await end();
  expect(actions).toEqual([
    'fill: { label: Name, value: Kelp & Sons }',
    'select: { label: Country, value: Norway }',
    'select: { label: Size, value: Crate }',
    'click: { label: I accept the terms }',
    'click: { text: Review }',
    'click: { text: Place order }',
  ]);
  expect(lines.slice(-2)).toEqual([
    expect.stringContaining('payload: { name: Kelp & Sons, country: Norway, size: Crate'),
    'expect: { visible: { text: Order placed } }',
  ]);
  expect(code).toBe(0);
});
