import type { ElementHandle, Frame } from 'playwright-core';
import { FILE_INPUT, type Move } from '../protocol/messages.js';
import type { Tab } from './tab.js';

const ENTER = { key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 13 };

const holding = new WeakSet<Tab['page']>();

/** Calls off a drag that failed halfway, so that it drops nothing and leaves no button down. */
export async function letGo(tab: Tab): Promise<void> {
  if (!holding.delete(tab.page)) return;
  const { keyboard, mouse } = tab.page;
  await tab
    .within(1000, () =>
      keyboard
        .press('Escape')
        .then(() => mouse.move(-1, -1))
        .then(() => mouse.up()),
    )
    .catch(() => {});
}

/** Rejects in every frame but the one that has left its input for us. */
function takeFileInput(frame: Frame): Promise<ElementHandle> {
  return frame.evaluateHandle((name) => {
    const input: Element | undefined = Reflect.get(window, name);
    if (!input) throw new Error('This frame has no file input.');
    Reflect.deleteProperty(window, name);
    return input;
  }, FILE_INPUT);
}

/** Makes a move with real input, which the page cannot tell from a person's. */
export async function perform({ page, cdp }: Tab, move: Move): Promise<void> {
  switch (move.kind) {
    case 'click':
      if (move.modifier) await page.keyboard.down(move.modifier);
      await page.mouse.click(move.x, move.y, { clickCount: move.count, button: move.button });
      if (move.modifier) await page.keyboard.up(move.modifier);
      return;
    case 'files':
      return (await Promise.any(page.frames().map(takeFileInput))).setInputFiles(move.paths);
    case 'none':
      return;
    case 'hover':
      return page.mouse.move(move.x, move.y);
    case 'drag':
      for (const [index, { x, y }] of move.path.entries()) {
        await page.mouse.move(x, y);
        if (index === 0) await page.mouse.down();
      }
      return page.mouse.up();
    case 'hold':
      await page.mouse.move(move.x, move.y);
      holding.add(page);
      return page.mouse.down();
    case 'release':
      holding.delete(page);
      return page.mouse.up();
    case 'insert':
      return page.keyboard.insertText(move.text);
    case 'type':
      return page.keyboard.type(move.text);
    case 'press':
      return page.keyboard.press(move.key);
    case 'key':
      await cdp.send('Input.dispatchKeyEvent', { type: 'keyDown', key: move.text, text: move.text });
      await cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', key: move.text });
      return;
    case 'confirm':
      await cdp.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...ENTER });
      await cdp.send('Input.dispatchKeyEvent', { type: 'keyUp', ...ENTER });
  }
}
