import { describeTarget, toTarget } from '../targets/target.js';
import { defineStep } from './step.js';
import { target } from './target-schema.js';

export const click = defineStep({
  schema: target,
  help: "Click the target's first visible control, or the target itself when it has none.",
  examples: ['click: save', 'click: { text: See all }', 'click: { blockId: orders, row: 0, text: Edit }'],
  isAction: true,
  async run(input, { person }) {
    const aimedAt = toTarget(input);
    await person.act(`${describeTarget(aimedAt)} to be actionable`, (page, at) => page.click(at), aimedAt);
  },
});
