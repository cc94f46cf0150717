import { StepFailure } from '../../base/errors.js';
import { yes } from '../../base/schema/schema.js';
import type { Person } from '../../browser/person.js';
import { pollPage } from '../poll-until.js';
import { defineStep } from '../step.js';

const NEED = 'the last action to change something';
/** The last action that each person was watched for, and their `navigationMark` just before it. */
const watched = new WeakMap<Person, { index: number; navigationMark: string; downloads: number }>();

export const effect = defineStep({
  schema: yes('Always true.'),
  help: 'The last action changed the page, its state or its URL, made a call, or began a download. Focus, hover and what the page does by itself do not count.',
  examples: ['expect: { effect: true }'],
  async beforeAction(_, context) {
    if (context.index < 0) return;
    const { navigationMark, downloads } = context.person;
    watched.set(context.person, { index: context.index, navigationMark, downloads: downloads.begun });
    await context.person.read((page) => page.effects.watch(), null);
  },
  async run(_, context) {
    const { person, actions } = context;
    const before = watched.get(person);
    if (before?.index !== actions.lastAction || person.isReadingMail)
      throw new StepFailure(
        NEED,
        context.isLive
          ? 'it was not watched for. Send this step together with an action of this person'
          : 'no action of this person on this page comes before it',
      );
    const hasChanged = (): Promise<boolean> =>
      person.find(
        NEED,
        (page, navigated) => page.effects.had(navigated),
        person.navigationMark !== before.navigationMark,
      );
    await pollPage(NEED, context, async () =>
      person.downloads.begun > before.downloads || (await hasChanged())
        ? undefined
        : { seen: 'nothing changed: not the page, its state or its URL, and no call was made' },
    );
  },
});
