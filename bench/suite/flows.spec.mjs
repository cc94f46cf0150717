import { test } from '@playwright/test';
import { PostOffice } from '../../dist/mail/post-office.js';
import { SUITE } from '../flows.mjs';

const url = process.env.BENCH_URL;

for (const { name, playwright } of SUITE) {
  test(name, async ({ page, browser }) => {
    const others = [];
    const open = async (pageId) => {
      await page.goto(`${url}/${pageId}`);
      return page;
    };
    const newPage = async () => others[others.push(await browser.newPage()) - 1];
    await new PostOffice(undefined, '.').withMailbox([], new AbortController().signal, (mailbox) =>
      playwright({ open, newPage, mailed: (to) => mailbox.newest({ to }, 5000) }),
    );
    for (const other of others) await other.close();
  });
}
