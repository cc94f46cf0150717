import { name, object, words } from '../base/schema/schema.js';
import { defineStep } from './step.js';

export const mailKeys = {
  to: name('The recipient on the envelope, in any letter case.', 'mail'),
  subject: words('A part of the subject.'),
};

export const email = defineStep({
  schema: object(mailKeys, ['to']),
  help: "Wait for the newest matching mail since the journey began, and show it in the person's tab. A `click` step can then follow its links.",
  examples: ['email: { to: ada@example.test, subject: invited }'],

  async run(query, { person, mailbox, timeoutMs }) {
    await person.showMail(await mailbox.newest(query, timeoutMs));
  },
});
