import { object, text as plain, words } from '../../base/schema/schema.js';
import { quote } from '../../base/text/wording.js';
import type { Person } from '../../browser/person.js';
import { keyOf } from '../../browser/watch-list.js';
import type { Watch } from '../../protocol/messages.js';
import { describeTarget, type Target } from '../../protocol/target.js';
import { checkNegative } from '../negative-check.js';
import { watchForNotice } from '../passing-notice.js';
import { checkMatch, pattern } from '../pattern.js';
import { readText } from '../readings.js';
import { defineStep, type StepContext } from '../step.js';
import { targetKeys, targetRule } from '../target-schema.js';

const watchFor = (target: Target, wanted: string, whole: boolean): Watch => ({
  kind: 'passing',
  target,
  text: { wanted, whole },
});

function checkPresent(person: Person, target: Target, wanted: string, whole: boolean): Promise<void> {
  return person.check(
    `${describeTarget(target)} text to ${whole ? 'equal' : 'contain'} ${quote(wanted)}`,
    async (page, { target, wanted, whole, key }) => {
      const read = await page.confirmText(target, wanted, whole);
      return !page.missed(read) || (await page.wasSighted(key)) || read;
    },
    { target, wanted, whole, key: keyOf(watchFor(target, wanted, whole)) },
  );
}

/** With no `unwanted`, any text at all is. */
function checkAbsent(context: StepContext, target: Target, unwanted?: string): Promise<void> {
  return checkNegative(
    `${describeTarget(target)} text ${unwanted === undefined ? 'to equal ""' : `not to contain ${quote(unwanted)}`}`,
    context,
    (page, { target, unwanted }) => page.confirmTextAbsent(target, unwanted),
    { target, unwanted },
  );
}

async function checkPattern(context: StepContext, target: Target, source: string): Promise<void> {
  const { person } = context;
  await checkMatch(`${describeTarget(target)} text`, source, context, (need, acceptsBlank) =>
    readText(person, need, target, acceptsBlank),
  );
  await person.read(async (page, sought) => {
    await page.confirmVisible(sought, true);
  }, target);
}

export const text = defineStep({
  schema: object(
    {
      ...targetKeys,
      contains: words('A part of the text. Letter case counts. A run of white space counts as one space.'),
      equals: plain('Or the whole text.'),
      notContains: words('Or what must not be there once the page has settled. The block must be shown.'),
      matches: pattern('Or a regular expression that finds a match in the whole text.'),
    },
    [],
    {
      rule: (input) =>
        [input.contains, input.equals, input.notContains, input.matches].filter(
          (given) => given !== undefined,
        ).length === 1
          ? targetRule(input)
          : '"text" needs exactly one of "contains", "equals", "notContains" and "matches".',
    },
  ),
  help: 'The text that a person can read in a block, row or cell. For what an input holds, use expect.value.',
  examples: [
    'expect: { text: { blockId: orders, row: 0, column: status, contains: Paid } }',
    'expect: { text: { blockId: members, notContains: Ada } }',
  ],
  beforeAction({ contains, equals, notContains: _, matches: __, ...target }, context) {
    const wanted = contains ?? equals;
    if (wanted?.trim()) watchForNotice(context, watchFor(target, wanted, equals !== undefined));
  },
  run({ contains, equals, notContains, matches, ...target }, context) {
    if (matches !== undefined) return checkPattern(context, target, matches);
    const wanted = contains ?? equals;
    return wanted?.trim()
      ? checkPresent(context.person, target, wanted, equals !== undefined)
      : checkAbsent(context, target, notContains);
  },
});
