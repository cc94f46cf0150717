import { name, object, whole } from '../../base/schema/schema.js';
import { count } from '../../base/text/wording.js';
import { describeTarget } from '../../protocol/target.js';
import { defineStep } from '../step.js';
import { targetKeys, targetRule } from '../target-schema.js';

export const rows = defineStep({
  schema: object(
    {
      blockId: name('A block with a grid or table.', 'block'),
      role: targetKeys.role,
      label: targetKeys.label,
      css: targetKeys.css,
      nth: targetKeys.nth,
      count: whole(
        'How many rows are displayed, after any filtering. In a grid with pages, only the page that is shown counts.',
        0,
      ),
    },
    ['count'],
    { rule: targetRule },
  ),
  help: 'Once the page has settled, a grid or list has this many rows.',
  examples: ['expect: { rows: { blockId: orders, count: 3 } }'],
  run: ({ count: wanted, ...target }, { person }) =>
    person.checkSettled(
      { words: `${describeTarget(target)} to have ${count(wanted, 'row')}`, value: wanted },
      async (page, { target, count }) => {
        const found = await page.countRows(target);
        return page.missed(found) || found === count ? found : page.found(found);
      },
      { target, count: wanted },
    ),
});
