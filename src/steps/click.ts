import { StepFailure } from '../base/errors.js';
import { either, flag, name, object, oneOf, type Schema, text, whole } from '../base/schema/schema.js';
import { describeTarget } from '../protocol/target.js';
import { defineStep } from './step.js';
import { targetKeys, targetRule } from './target-schema.js';

const plainAnswer: Schema<'accept' | 'dismiss'> = {
  type: ['string'],
  description:
    'What to tell the native confirm or prompt that this click opens: accept, dismiss or { answer: text }. Fails when none opens.',
  rule: (word) =>
    ['accept', 'dismiss'].includes(word)
      ? undefined
      : '"dialog" must be accept, dismiss or { answer: text }.',
};

export const click = defineStep({
  schema: either(
    name('A blockId.', 'block'),
    object(
      {
        ...targetKeys,
        count: whole('2 for a double click, 3 for a triple.', 1, 3),
        self: flag('Click the card or row itself, at a point that no control in it covers.'),
        button: oneOf('right opens a context menu.', ['left', 'right']),
        dialog: either(plainAnswer, object({ answer: text('The text for a prompt.') }, ['answer'])),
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
    'click: { text: report.txt, button: right }',
    'click: { text: Delete, dialog: dismiss }',
    'click: { text: Rename, dialog: { answer: Budget } }',
  ],
  isAction: true,
  async run(input, { person, timeoutMs }) {
    const { count, self, button, dialog, ...target }: Exclude<typeof input, string> =
      typeof input === 'string' ? { blockId: input } : input;
    const press = (): Promise<void> =>
      person.act(
        `${describeTarget(target)} to be actionable`,
        (page, { target, how }) => page.click(target, how),
        { target, how: { count, self, button: button === 'right' ? button : undefined } },
      );
    if (dialog === undefined) return press();
    const fault = await person.dialogs.answerDuring(dialog, press, timeoutMs);
    const kind = typeof dialog === 'string' ? 'confirm or prompt' : 'prompt';
    if (fault) throw new StepFailure(`${describeTarget(target)} to open a native ${kind}`, fault);
  },
});
