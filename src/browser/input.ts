import { FILE_INPUT, type Move } from '../protocol/messages.js';
import type { Tab } from './tab.js';

const ENTER = { key: 'Enter', code: 'Enter', windowsVirtualKeyCode: 13 };

/** Makes a move with real input, which the page cannot tell from a person's. */
export async function perform({ page, cdp }: Tab, move: Move): Promise<void> {
  switch (move.kind) {
    case 'click':
      if (move.modifier) await page.keyboard.down(move.modifier);
      await page.mouse.click(move.x, move.y, { clickCount: move.count });
      if (move.modifier) await page.keyboard.up(move.modifier);
      return;
    case 'files': {
      const input = await page.evaluateHandle((name) => Reflect.get(window, name) as Element, FILE_INPUT);
      return input.setInputFiles(move.paths);
    }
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
