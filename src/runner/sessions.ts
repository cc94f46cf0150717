/** Gives people the sessions of `_signIn`, and has one made anew when it no longer works. */

import { type Finding, StepFailure } from '../base/errors.js';
import { firstLine, messageOf, quote } from '../base/text/wording.js';
import type { Opened } from '../browser/page-visits.js';
import type { Person } from '../browser/person.js';
import type { CallLog } from '../lowdefy/call-log.js';
import { readSignedInUser } from '../lowdefy/user.js';
import { signInFileOf } from '../lowdefy/user-schema.js';
import type { Session, SignIns } from './environment.js';
import type { RunState } from './run-state.js';

/** Without its user, a journey proves nothing, whatever its steps find. */
export class SignInFailure extends StepFailure {
  constructor(file: string, finding: Finding | string) {
    super(`to be signed in by ${quote(file)}`, finding);
  }
}

interface Held {
  session: Session;
  /** It has just been made, and nobody has had it. */
  isNew: boolean;
  isChecked?: boolean;
}

const pathOf = (url: string): string => url.replace(/\/?([?#].*)?$/s, '');

const asksForPassword = (person: Person): Promise<boolean> =>
  person.read((page) => page.asksForPassword(), null);

/** Why the first page shows that the person is signed out. */
async function whySignedOut(
  person: Person,
  session: Session,
  shown: object | null | undefined,
): Promise<string | undefined> {
  const { asked = person.url, status } = person.landing ?? {};
  if (shown) return undefined;
  if (shown === null && session.pageNamedUser) return 'the page says that nobody is signed in';
  const signInPath = pathOf(session.firstUrl);
  const wasSentThere = pathOf(person.url) === signInPath && pathOf(asked) !== signInPath;
  // An app may show its sign-in and its home at one address.
  if (wasSentThere && (pathOf(session.lastUrl) !== signInPath || (await asksForPassword(person))))
    return `${asked} went to the sign-in page`;
  return status === 401 ? `${asked} was answered with status 401` : undefined;
}

/** A page may do either for reasons of its own, so these only make the sign-in run again. */
async function seemsSignedOut(person: Person, calls: CallLog): Promise<boolean> {
  return calls.calls.some(({ status }) => status === 401) || asksForPassword(person);
}

export class Sessions {
  /** Somebody could not be signed in, so nothing that follows may count. */
  hasFailed = false;
  private readonly byFile = new Map<string, Held>();
  private readonly renewed = new Set<string>();
  private readonly given = new Map<Person, { file: string; session: Session; isNew: boolean }>();

  constructor(private readonly state: RunState) {}

  /** For the journey's own user, so that no browser is taken for a journey that cannot sign in. */
  async prepare(): Promise<void> {
    const file = signInFileOf(this.state.setup.user);
    if (file !== undefined) await this.obtain(file);
  }

  async give(person: Person, file: string): Promise<void> {
    const { session, isNew } = await this.obtain(file);
    // Whoever has it may sign out.
    this.byFile.set(file, { session, isNew: false, isChecked: false });
    this.given.set(person, { file, session, isNew });
    await person
      .restore(session.stored)
      .catch((error) =>
        this.fail(file, `its session could not be put in place: ${firstLine(messageOf(error))}`),
      );
    await this.state.events.emit({ type: 'session-used', visited: session.visited });
  }

  async openSignedIn(person: Person, calls: CallLog, open: () => Promise<Opened>): Promise<Opened> {
    const { file, session, isNew } = this.given.get(person) as Held & { file: string };
    const opened = await open();
    const shown = await readSignedInUser(person);
    const reason = await whySignedOut(person, session, shown);
    const mayRenew = !isNew && !this.renewed.has(file);
    if (mayRenew && (reason !== undefined || (await seemsSignedOut(person, calls)))) {
      await this.renew(file, session);
      await this.give(person, file);
      calls.forget();
      this.state.observations.forgetOpening(person.name);
      return this.openSignedIn(person, calls, open);
    }
    if (reason !== undefined) this.fail(file, `its steps passed, but ${reason}`);
    if (shown === null) {
      const message = `The page says that nobody is signed in, as it did at the end of ${quote(file)}.`;
      this.state.observations.add({ kind: 'user-unverified', message }, person.name);
    }
    return opened;
  }

  private async obtain(file: string): Promise<Held> {
    const held = this.byFile.get(file) ?? (await this.ask(file));
    if (!held.isChecked && !(await held.session.isAccepted())) return this.renew(file, held.session);
    this.byFile.set(file, { ...held, isChecked: true });
    return held;
  }

  private async renew(file: string, stale: Session): Promise<Held> {
    if (this.renewed.has(file)) this.fail(file, 'its session has ended for the second time in this journey');
    this.renewed.add(file);
    // One that another run has just made in its place is as new as can be had.
    const held = { ...(await this.ask(file, stale)), isNew: true, isChecked: true };
    this.byFile.set(file, held);
    return held;
  }

  private async ask(file: string, stale?: Session): Promise<Held> {
    const { mail, environment } = this.state;
    try {
      const made = await mail.lendingAddresses(() => (environment.signIns as SignIns).sessionOf(file, stale));
      return { ...made, isChecked: made.isNew };
    } catch (error) {
      this.hasFailed = true;
      throw error;
    }
  }

  private fail(file: string, reason: string): never {
    this.hasFailed = true;
    throw new SignInFailure(file, reason);
  }
}
