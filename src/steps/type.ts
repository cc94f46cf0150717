import { text } from '../base/schema/schema.js';
import { defineStep } from './step.js';

export const type = defineStep({
  schema: {
    ...text('The text. A line break is Enter, and a tab is Tab.'),
    rule: (typed) => (typed === '' ? 'There is nothing to type. To empty a field, use clear.' : undefined),
  },
  help: 'Type key by key into whatever has the focus. Text that is already there stays. Fails when nothing takes the keys.',
  examples: ['type: Ada'],
  isAction: true,
  async run(typed, { person }) {
    await person.act('something to take the typed text', (page, keys) => page.type(keys), typed);
  },
});
