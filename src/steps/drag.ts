import { object } from '../base/schema/schema.js';
import { describeTarget, toTarget } from '../protocol/target.js';
import { defineStep } from './step.js';
import { target, targetKeys, targetRule } from './target-schema.js';

export const drag = defineStep({
  schema: object({ ...targetKeys, to: { ...target, description: 'The target to drop it on.' } }, ['to'], {
    rule: targetRule,
  }),
  help: 'Drag the target, by its handle if it has one, and drop it on another. Fails when nothing is picked up.',
  examples: ['drag: { text: Write report, to: done }', 'drag: { text: Apple, to: { text: Cherry } }'],
  isAction: true,
  async run({ to, ...source }, { person }) {
    const destination = toTarget(to);
    await person.act(
      `${describeTarget(source)} to be dragged to ${describeTarget(destination)}`,
      (page, { source, destination }) => page.drag(source, destination),
      { source, destination },
    );
  },
});
