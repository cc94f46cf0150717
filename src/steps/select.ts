import { object, words } from '../base/schema/schema.js';
import { describeTarget } from '../protocol/target.js';
import { from } from './from-schema.js';
import { defineStep } from './step.js';
import { targetKeys, targetRule } from './target-schema.js';

export const select = defineStep({
  schema: object({ ...targetKeys, value: words("The option's whole label."), from }, ['value'], {
    rule: targetRule,
  }),
  help: 'Choose an option by its whole label. It works on a dropdown, and on a group of radios, checkboxes, buttons or segments. An option that is already chosen stays chosen.',
  examples: ['select: { blockId: country, value: Chile }'],
  isAction: true,
  async run({ value, from: _, ...target }, { person }) {
    await person.act(
      `${describeTarget(target)} to be actionable`,
      (page, input) => page.select(input.target, input.value),
      {
        target,
        value,
      },
    );
  },
});
