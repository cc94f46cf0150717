import { describeTarget, toTarget } from '../../protocol/target.js';
import { defineStep } from '../step.js';
import { target } from '../target-schema.js';

export const disabled = defineStep({
  schema: target,
  help: 'Once the page has settled, the control that `click` would press is disabled. In a group of radios or checkboxes, all must be disabled.',
  examples: ['expect: { disabled: save }'],
  async run(input, { person }) {
    const sought = toTarget(input);
    await person.checkSettled(
      `${describeTarget(sought)} to be disabled`,
      async (page, at) => {
        const blocked = await page.readBlocked(at);
        if (page.missed(blocked)) return blocked;
        return (
          blocked === 'disabled' || (blocked ? page.blockedMiss(blocked) : page.miss(() => 'it is enabled'))
        );
      },
      sought,
    );
  },
});
