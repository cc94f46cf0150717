import { expect, test } from '@playwright/test';
import { button, input } from '../flows.mjs';

test('sign in', async ({ page }) => {
  await page.goto(`${process.env.BENCH_URL}/sign_in`);
  await page.locator(input('email')).fill('ada@example.test');
  await page.locator(input('password')).fill('high-tide-42');
  await page.locator(button('submit')).click();
  await expect(page).toHaveURL(/account/);
  await page.context().storageState({ path: `${process.env.BENCH_OUTPUT}/ada-state.json` });
});
