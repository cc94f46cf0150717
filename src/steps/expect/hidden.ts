import { describeTarget, toTarget } from '../../targets/target.js';
import { defineStep } from '../step.js';
import { target } from '../target-schema.js';

export const hidden = defineStep({
  schema: target,
  help: 'Once the page has settled, nothing visible matches. A blockId that the page does not define fails.',
  examples: ['expect: { hidden: error_alert }', 'expect: { hidden: { text: Delete } }'],
  async run(input, { person }) {
    const sought = toTarget(input);
    await person.checkSettled(
      `${describeTarget(sought)} to be hidden`,
      (page, at) => page.confirmHidden(at),
      sought,
    );
  },
});
