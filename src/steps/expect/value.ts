import { object, type Schema, type Text, text } from '../../base/schema/schema.js';
import { show } from '../../base/text/wording.js';
import type { Toolkit } from '../../injected/toolkit.js';
import { describeTarget, type Target } from '../../protocol/target.js';
import { checkMatch, equalsOrMatches, pattern } from '../pattern.js';
import { readValue } from '../readings.js';
import { defineStep } from '../step.js';
import { targetKeys, targetRule } from '../target-schema.js';

const equals: Schema<Text | Text[] | null> = {
  type: ['string', 'number', 'boolean', 'array', 'null'],
  items: text(''),
  description:
    "An input's text, or a choice's label or value. For several choices, give a list in any order. For a checkbox or switch, give true or false.",
};

const holdsValue = (page: Toolkit, { target, wanted }: { target: Target; wanted: unknown }): unknown =>
  page.confirmValue(target, wanted);

export const value = defineStep({
  schema: object(
    {
      ...targetKeys,
      equals,
      matches: pattern(
        'Or a regular expression that finds a match in what it shows. Several choices are joined with a comma and a space.',
      ),
    },
    [],
    { rule: (input) => equalsOrMatches('value', input) ?? targetRule(input) },
  ),
  help: 'What an input holds, as a person sees it.',
  examples: [
    'expect: { value: { blockId: country, equals: Chile } }',
    'expect: { value: { blockId: terms, equals: true } }',
  ],
  run({ equals: wanted, matches, ...target }, context) {
    const { person } = context;
    if (matches !== undefined)
      return checkMatch(`${describeTarget(target)} value`, matches, context, (need) =>
        readValue(person, need, target),
      );
    const need = { words: `${describeTarget(target)} value to equal ${show(wanted)}`, value: wanted };
    // Every input is empty and unticked before its data has come.
    const isBlank = [wanted].flat().every((each) => !each);
    return isBlank
      ? person.checkSettled(need, holdsValue, { target, wanted })
      : person.check(need, holdsValue, { target, wanted });
  },
});
