import { name, object, type Schema, yes } from '../base/schema/schema.js';
import { quote, show } from '../base/text/wording.js';
import type { Person } from '../browser/person.js';
import { describeTarget, type Target } from '../protocol/target.js';
import { foundInstead, pattern, type Reading, search } from './pattern.js';
import { pollPage } from './poll-until.js';
import { readState, readText, readUrl, readValue } from './readings.js';
import { defineStep } from './step.js';
import { targetKeys, targetRule } from './target-schema.js';

export const memoryName = (description: string): Schema<string> => ({
  ...name(description),
  rule: (given) =>
    /^[\p{L}\p{N}_-]+$/u.test(given)
      ? undefined
      : `${quote(given)} is no name to remember by. Use letters, digits, _ and -.`,
});

/** An input gives what it holds, never its label. Anything else gives its text. */
async function readTarget(person: Person, need: string, sought: Target): Promise<Reading> {
  const isInput = await person.find(
    need,
    async (page, target) => {
      const shown = await page.confirmVisible(target, false);
      if (page.missed(shown)) return shown;
      return !page.missed(await page.readShownValue(target));
    },
    sought,
  );

  return isInput ? readValue(person, need, sought) : readText(person, need, sought);
}

const isBlank = (value: unknown): boolean => value === undefined || value === null || value === '';

export const remember = defineStep({
  schema: object(
    {
      as: memoryName(
        'The name. `{ _remembered: name }` stands for the value in later steps, for every person.',
      ),
      url: yes("The page's URL."),
      state: name('Or the state at this path.'),
      ...targetKeys,
      match: pattern('A regular expression. Only its match is kept: group 1, if it has one.'),
      number: yes('Keep it as a number, to compare with a number in a payload, the state or a document.'),
    },
    ['as'],
    {
      rule({ as: _, match: __, number: ___, url, state, ...target }) {
        const hasTarget = Object.keys(target).length > 0;
        if ([url !== undefined, state !== undefined, hasTarget].filter(Boolean).length !== 1)
          return '"remember" needs exactly one of "url", "state" and a target.';
        return hasTarget ? targetRule(target) : undefined;
      },
    },
  ),
  help: 'Keep a value for later steps: the URL, a value of the state, or what a target shows. For an input, that is its value, and for any other target its text. The step waits until the value is not empty.',
  examples: [
    "remember: { as: order, url: true, match: 'id=(\\w+)' }",
    'remember: { as: total, state: order.total }',
    'remember: { as: reference, blockId: confirmation }',
  ],
  run({ as, match, number, url, state, ...target }, context) {
    const { person, memory } = context;
    const subject = url ? 'url' : state === undefined ? describeTarget(target) : `state ${quote(state)}`;
    const need = `${subject} to ${match === undefined ? 'have a value' : `match /${match}/`}, to remember as ${quote(as)}`;
    const read = (): Promise<Reading> => {
      if (url) return readUrl(person, need);
      return state === undefined ? readTarget(person, need, target) : readState(person, need, state);
    };
    return pollPage(need, context, async () => {
      const reading = await read();
      const groups =
        match === undefined ? undefined : reading.texts.map((text) => search(match, text)).find(Boolean);
      const value = match === undefined ? reading.value : groups?.[groups.length > 1 ? 1 : 0];
      if (isBlank(value)) return foundInstead(reading);
      if (number && !Number.isFinite(Number(value))) return { seen: `${show(value)} is no number` };
      memory.keep(as, number ? Number(value) : value, { source: reading.texts[0] });
      return undefined;
    });
  },
});
