import { either, flag, name, object, whole } from '../base/schema/schema.js';
import { describeTarget } from '../protocol/target.js';
import { defineStep } from './step.js';
import { targetKeys, targetRule } from './target-schema.js';

export const click = defineStep({
  schema: either(
    name('A blockId.', 'block'),
    object(
      {
        ...targetKeys,
        count: whole('2 for a double click, 3 for a triple.', 1, 3),
        self: flag('Click the card or row itself, at a point that no control in it covers.'),
      },
      [],
      {
        rule: targetRule,
      },
    ),
  ),
  help: "Click the target's first visible control, or the target itself when it has none.",
  examples: [
    'click: save',
    'click: { text: See all }',
    'click: { blockId: card, self: true }',
    'click: { blockId: confirm, control: ok }',
    'click: { blockId: orders, containing: Ada, column: actions }',
    'click: { blockId: orders, row: 0, text: Edit }',
    'click: { blockId: orders, rowKey: A-17, count: 2 }',
  ],
  isAction: true,
  async run(input, { person }) {
    const { count, self, ...target } =
      typeof input === 'string' ? { blockId: input, count: 1, self: false } : input;
    await person.act(
      `${describeTarget(target)} to be actionable`,
      (page, { target, how }) => page.click(target, how),
      { target, how: { count, self } },
    );
  },
});
