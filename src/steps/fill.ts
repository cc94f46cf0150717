import { object, text } from '../base/schema/schema.js';
import { describeTarget } from '../protocol/target.js';
import { mailKeys } from './email.js';
import { from } from './from-schema.js';
import { pattern } from './pattern.js';
import { defineStep } from './step.js';
import { fieldTargetRule, targetKeys } from './target-schema.js';

const match = pattern('A regular expression. Its first match is typed: group 1, if it has one.');

export const fill = defineStep({
  schema: object(
    {
      ...targetKeys,
      from,
      value: text('The new text. "" clears the input.'),
      fromEmail: object({ ...mailKeys, match }, ['to', 'match'], {
        description: 'Take the text from a mail.',
      }),
    },
    [],
    {
      rule: (input) =>
        (input.value === undefined) === (input.fromEmail === undefined)
          ? '"fill" needs exactly one of "value" and "fromEmail".'
          : fieldTargetRule(input),
    },
  ),
  help: 'Replace the text of an input, editor or grid cell, with a value or with text from a mail. With `column` and no row, it fills the filter of that column. A slider takes a number. A checkbox or switch takes true or false.',
  examples: [
    'fill: { blockId: name, value: Ada }',
    'fill: { blockId: orders, column: status, value: Paid }',
    "fill: { blockId: code, fromEmail: { to: ada@example.test, match: '\\d{6}' } }",
  ],
  isAction: true,

  async run({ value = '', fromEmail, from: _, ...target }, { person, mailbox, timeoutMs }) {
    const typed = fromEmail ? await mailbox.extract(fromEmail, fromEmail.match, timeoutMs) : value;
    await person.act(
      `${describeTarget(target)} to be actionable`,
      (page, input) => page.fill(input.target, input.typed),
      {
        target,
        typed,
      },
    );
  },
});
