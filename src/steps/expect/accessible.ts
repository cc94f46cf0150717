import { either, type Schema } from '../../base/schema/schema.js';
import { count, listOf } from '../../base/text/wording.js';
import { describeTarget, toTarget } from '../../protocol/target.js';
import { pollPage } from '../poll-until.js';
import { defineStep } from '../step.js';
import { target } from '../target-schema.js';

const AUDIT_MS = 60_000;
const page: Schema<true> = {
  type: ['boolean'],
  rule: (given) => (given ? undefined : '"accessible" takes true, or a target.'),
};

export const accessible = defineStep({
  schema: either(page, target),
  help: 'Once the page has settled, axe-core finds no serious or critical violation. Give true to check the whole page, or a target to check only that.',
  examples: ['expect: { accessible: true }', 'expect: { accessible: sign_in_card }'],
  async run(input, context) {
    const { person } = context;
    const sought = input === true ? null : toTarget(input);
    const need = `${sought ? describeTarget(sought) : 'the page'} to be accessible`;
    const { source } = (await import('axe-core')).default;
    await pollPage(need, context, async () => {
      await person.checkSettled(need, (page, at) => !at || page.confirmVisible(at, false), sought);
      // `define` and `module` are shadowed, or axe would register with the page's module loader.
      await person.read(
        `() => { if (!window.axe?.run) ((define, module) => { ${source}\n})() }`,
        null,
        AUDIT_MS,
      );
      const violations = await person.read((page, at) => page.audit(at), sought, AUDIT_MS);
      if (violations.length === 0) return undefined;
      return {
        seen: `axe-core found ${count(violations.length, 'serious or critical violation')}: ${listOf(violations.map(({ id }) => id))}`,
        hints: violations.map(
          ({ id, help, places }) => `${id}: ${help}. In ${listOf([...new Set(places)], 5)}.`,
        ),
      };
    });
  },
});
