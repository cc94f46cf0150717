/** Gives people the sessions of `_signIn`, and has one made anew when it no longer works. */

import { StepFailure } from '../base/errors.js';
import { firstLine, messageOf, quote } from '../base/text/wording.js';
import type { Opened } from '../browser/page-visits.js';
import type { Person } from '../browser/person.js';
import type { CallLog } from '../lowdefy/call-log.js';
import { readSignedInUser } from '../lowdefy/user.js';
import { signInFileOf } from '../lowdefy/user-schema.js';
import type { Session, SignIns } from './environment.js';
import type { RunState } from './run-state.js';

/** Without its user, a journey proves nothing, whatever its steps find. */
export class SignInFailure extends StepFailure {}

type Held = Awaited<ReturnType<SignIns['sessionOf']>>;

const pathOf = (url: string): string => url.replace(/\/?([?#].*)?$/s, '');

/** Why the first page shows that the person is signed out. */
async function whySignedOut(person: Person, session: Session): Promise<string | undefined> {
  const { asked = person.url, status } = person.landing ?? {};
  const shown = await readSignedInUser(person);
  if (shown) return undefined;
  if (shown === null && session.pageNamedUser) return 'the page says that nobody is signed in';
  const signInPath = pathOf(session.firstUrl);
  if (pathOf(person.url) === signInPath && ![asked, session.lastUrl].map(pathOf).includes(signInPath))
    return `${asked} went to the sign-in page`;
  return status === 401 ? `${asked} was answered with status 401` : undefined;
}

/** A page may do either for reasons of its own, so these only make the sign-in run again. */
async function seemsSignedOut(person: Person, calls: CallLog): Promise<boolean> {
  return (
    calls.calls.some(({ status }) => status === 401) || person.read((page) => page.asksForPassword(), null)
  );
}

export class Sessions {
  private readonly byFile = new Map<string, Held>();
  private readonly given = new Map<Person, { file: string; session: Session }>();

  constructor(private readonly state: RunState) {}

  /** For the journey's own user, so that no browser is taken for a journey that cannot sign in. */
  async prepare(): Promise<void> {
    const file = signInFileOf(this.state.setup.user);
    if (file !== undefined) await this.obtain(file);
  }

  async give(person: Person, file: string): Promise<void> {
    const { session } = await this.obtain(file);
    this.given.set(person, { file, session });
    await person.restore(session.stored).catch((error) => {
      throw new SignInFailure(
        `to be signed in by ${quote(file)}`,
        `its session could not be put in place: ${firstLine(messageOf(error))}`,
      );
    });
    await this.state.events.emit({ type: 'session-used', visited: session.visited });
  }

  async openSignedIn(person: Person, calls: CallLog, open: () => Promise<Opened>): Promise<Opened> {
    const { file, session } = this.given.get(person) as { file: string; session: Session };
    const opened = await open();
    const reason = await whySignedOut(person, session);
    const held = this.byFile.get(file) as Held;
    if (held.isNew && held.session === session) {
      if (reason === undefined) return opened;
      throw new SignInFailure(`to be signed in by ${quote(file)}`, `its steps passed, but ${reason}`);
    }
    if (reason === undefined && !(await seemsSignedOut(person, calls))) return opened;
    if (held.session === session) await this.ask(file, session);
    await this.give(person, file);
    calls.forget();
    this.state.observations.forgetOpening(person.name);
    return this.openSignedIn(person, calls, open);
  }

  private async obtain(file: string): Promise<Held> {
    const known = this.byFile.get(file);
    if (known) return known;
    const held = await this.ask(file);
    return held.isNew || (await held.session.isAccepted()) ? held : this.ask(file, held.session);
  }

  private async ask(file: string, stale?: Session): Promise<Held> {
    const { mail, environment } = this.state;
    const held = await mail.lendingAddresses(() => (environment.signIns as SignIns).sessionOf(file, stale));
    // One that another run has just made in its place is as new as can be had.
    this.byFile.set(file, { ...held, isNew: held.isNew || stale !== undefined });
    return this.byFile.get(file) as Held;
  }
}
