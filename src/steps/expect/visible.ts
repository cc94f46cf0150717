import { keyOf } from '../../browser/watch-list.js';
import { describeTarget, toTarget } from '../../protocol/target.js';
import { watchForNotice } from '../passing-notice.js';
import { defineStep } from '../step.js';
import { target } from '../target-schema.js';

export const visible = defineStep({
  schema: target,
  help: 'A person could see the target. For a Modal, Drawer or ConfirmModal block: its dialog is open.',
  examples: ['expect: { visible: thanks }', 'expect: { visible: { text: Are you sure? } }'],
  beforeAction: (input, context) => watchForNotice(context, { kind: 'passing', target: toTarget(input) }),
  async run(input, { person }) {
    const sought = toTarget(input);
    await person.check(
      `${describeTarget(sought)} to be visible`,
      async (page, { at, key }) => {
        const found = await page.confirmVisible(at, true);
        return !page.missed(found) || (await page.wasSighted(key)) || found;
      },
      { at: sought, key: keyOf({ kind: 'passing', target: sought }) },
    );
  },
});
