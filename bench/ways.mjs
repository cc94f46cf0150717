// The ways of running a flow. Each gives `run(flow)`, a `tidy()` that is not timed, and `close()`.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { chromium } from 'playwright-core';
import { BrowserHost } from '../dist/browser/browser-host.js';
import { findBrowser } from '../dist/browser/find-browser.js';
import { PostOffice } from '../dist/mail/post-office.js';
import { Engine } from '../dist/project/engine.js';
import { callTool } from '../dist/tools/call-tool.js';
import { runJourney } from '../dist/tools/run-journey.js';
import { mailPort, scratch } from './example.mjs';
import { cookiesFor } from './flows.mjs';

export const executablePath = (await findBrowser()).path;
const postOffice = new PostOffice(String(mailPort), scratch);
const withMail = (work) =>
  postOffice.withMailbox([], new AbortController().signal, (mailbox) =>
    work((to) => mailbox.newest({ to }, 5000)),
  );

const hosts = new Set();
const { giveBack } = BrowserHost.prototype;
BrowserHost.prototype.giveBack = function (...given) {
  hosts.add(this);
  giveBack.apply(this, given);
};

function ours(url) {
  const engine = new Engine({ url, output: scratch });
  return {
    async run({ journey }) {
      const { json } = await callTool(runJourney, journey, { door: 'mcp', engine, progress() {} });
      if (!json.passed) throw new Error(json.failure.message);
      return { calls: 1, characters: JSON.stringify(json).length };
    },
    tidy: () => Promise.all([...hosts].map(({ pool }) => pool.idle())),
    close: () => engine.close(),
  };
}

async function playwright(url) {
  const browser = await chromium.launch({ executablePath });
  const newPage = () => browser.newPage({ viewport: { width: 1280, height: 800 } });
  const open = async (pageId, user) => {
    const page = await newPage();
    await page.context().addCookies(cookiesFor(url, user));
    await page.goto(`${url}/${pageId}`);
    return page;
  };
  return {
    run: (flow, more) => withMail((mailed) => flow.playwright({ open, newPage, mailed, ...more })),
    tidy: () => Promise.all(browser.contexts().map((context) => context.close())),
    close: () => browser.close(),
  };
}

async function mcp(url) {
  const client = new Client({ name: 'bench', version: '1' });
  const cli = resolve('bench/mcp/node_modules/@playwright/mcp/cli.js');
  const args = [
    cli,
    '--headless',
    '--isolated',
    '--no-sandbox',
    '--executable-path',
    executablePath,
    '--viewport-size',
    '1280x800',
  ];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd: scratch }));
  let read;
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    read.calls += 1;
    read.characters += content[0].text.length;
    if (isError) throw new Error(content[0].text);
    return content[0].text;
  };
  const moves = {
    call,
    click: (target) => call('browser_click', { target }),
    type: (target, text) => call('browser_type', { target, text }),
    // An agent reads a page once to find its controls, and again for each thing that it checks.
    async see(text) {
      if (!(await call('browser_snapshot', {})).includes(text)) await call('browser_wait_for', { text });
    },
    async open(pageId) {
      const file = /\]\((.+\.yml)\)/.exec(await call('browser_navigate', { url: `${url}/${pageId}` }))?.[1];
      if (file) read.characters += readFileSync(resolve(scratch, file), 'utf8').length;
    },
  };
  /** Its browser stays open, with cookies cleared and the user's set, outside the timing. */
  async function prepare({ journey }) {
    read = { calls: 0, characters: 0 };
    await call('browser_navigate', { url: `${url}/404` });
    const [{ name, value }] = cookiesFor(url, journey.user);
    await call('browser_evaluate', { function: `() => { document.cookie = "${name}=${value}" }` });
    read = { calls: 0, characters: 0 };
  }
  return {
    prepare,
    /** For moves on the page as it is. */
    async goOn(work) {
      read = { calls: 0, characters: 0 };
      await work(moves);
      return read;
    },
    run: (flow) => withMail((mailed) => flow.mcp({ ...moves, mailed })).then(() => read),
    tidy: () => call('browser_close', {}),
    close: () => client.close(),
  };
}

function inPageMoves() {
  const find = (selector, text = '') =>
    new Promise((found, missed) => {
      setTimeout(missed, 8000, new Error(`No ${selector} with "${text}"`));
      const look = () => {
        const element = [...document.querySelectorAll(selector)].find((each) =>
          each.textContent.includes(text),
        );
        if (!element) return;
        observer.disconnect();
        found(element);
      };
      const observer = new MutationObserver(look);
      observer.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
      look();
    });
  const rendered = () => new Promise((resolve) => setTimeout(resolve));
  async function click(selector, text) {
    const element = await find(`${selector}:not(:disabled, .ant-btn-loading)`, text);
    element.dispatchEvent(new MouseEvent('mousedown', { bubbles: true, cancelable: true }));
    element.click();
    await rendered();
  }
  return {
    find,
    click,
    async choose(id, label) {
      const closed = `[id="bl-${id}"] .ant-select:not(.ant-select-open) .ant-select-selector`;
      await find(closed);
      // A dialog that is opening takes the focus, which closes the list again.
      while (document.querySelector(closed)) await click(closed);
      await click('.ant-select-item-option', label);
    },
    async type(selector, text) {
      (await find(`${selector}:enabled`)).focus();
      document.execCommand('insertText', false, text);
      await rendered();
    },
  };
}

async function floor(url) {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const inPage = async (pageId, moves, user) => {
    await page.context().addCookies(cookiesFor(url, user));
    await page.goto(`${url}/${pageId}`, { waitUntil: 'commit' });
    await page.evaluate(`(${moves})((${inPageMoves})())`);
    return page;
  };
  return {
    run: (flow) => withMail((mailed) => flow.floor({ inPage, mailed })),
    tidy: () => Promise.all([page.context().clearCookies(), page.goto(`${url}/icon.svg`)]),
    close: () => browser.close(),
  };
}

export const WAYS = { ours, playwright, mcp, floor };
