import { either, name, object } from '../base/schema/schema.js';
import { describeTarget, toTarget } from '../protocol/target.js';
import { defineStep } from './step.js';
import { fieldTargetRule, targetKeys } from './target-schema.js';

export const clear = defineStep({
  schema: either(name('A blockId.', 'block'), object(targetKeys, [], { rule: fieldTargetRule })),
  help: 'Empty a field, a selector or a group of checkboxes, as a person would. Fails when a person could not.',
  examples: ['clear: country'],
  isAction: true,
  async run(input, { person }) {
    const sought = toTarget(input);
    await person.act(`${describeTarget(sought)} to be actionable`, (page, at) => page.fill(at, ''), sought);
  },
});
