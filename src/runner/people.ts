import { InvalidInputError } from '../base/errors.js';
import type { Opened } from '../browser/page-visits.js';
import { Person } from '../browser/person.js';
import { describeStranger } from '../journey/step-order.js';
import { type Call, CallLog, type CallName } from '../lowdefy/call-log.js';
import { startFromCheckpoint } from '../lowdefy/checkpoint.js';
import type { Caller } from '../lowdefy/direct-calls.js';
import { PageBuilds } from '../lowdefy/page-builds.js';
import { pageUrl } from '../lowdefy/routes.js';
import { mappedUserFields } from '../lowdefy/session-fields.js';
import { assertUser, describeDefaultUser, injectUser, readSignedInUser } from '../lowdefy/user.js';
import { parseUser, signInFileOf, type User } from '../lowdefy/user-schema.js';
import type { Notice } from '../protocol/messages.js';
import type { RunState } from './run-state.js';
import { Sessions } from './sessions.js';

export const FIRST_PERSON = 'main';

const isInjected = (user: User | undefined): boolean =>
  typeof user === 'object' && signInFileOf(user) === undefined;

/** The people of one run, each with a browser context of their own. */
export class People {
  /** Says that the app did not accept the default user, for a failure to repeat. */
  userNote?: string;
  /** Puts the checkpoint's state back, once the first page has opened. */
  restoreCheckpoint?: () => Promise<void>;
  readonly sessions: Sessions;
  private readonly byName = new Map<string, Person>();
  private readonly callLogs = new Map<Person, CallLog>();
  private readonly pageBuilds = new Map<Person, PageBuilds>();
  private acting?: Person;
  /** The real time at which everybody's clock read the journey's `now`. */
  private clockStart?: number;
  /** People with a named user, whose pages have not yet said who is signed in. */
  private readonly unverified = new Set<Person>();

  /** People who have sent a `request` or `call`, and have not acted yet. */
  private readonly unopened = new Set<Person>();
  /** A page has shown that the app takes its user from us. */
  private acceptsUsers = false;

  constructor(
    private readonly state: RunState,
    /** A step will check a response, so each must be read before its page is left. */
    private readonly keepsAnswers = false,
  ) {
    this.sessions = new Sessions(state);
  }

  get opensPages(): boolean {
    return this.state.setup.pageId !== undefined;
  }

  get current(): Person {
    return this.acting as Person;
  }

  get currentCalls(): CallLog {
    return this.callLogs.get(this.current) as CallLog;
  }

  get currentBuilds(): PageBuilds {
    return this.pageBuilds.get(this.current) as PageBuilds;
  }

  get hasBegun(): boolean {
    return this.acting !== undefined;
  }

  callsOfAll(name: CallName): Call[] {
    return [...this.callLogs.values()].flatMap((log) => log.named(name));
  }

  /** Whether anybody's page has sent more than a GET, from the step of this index on. */
  hasWrittenSince(index: number): boolean {
    return [...this.callLogs.values()].some(({ calls }) =>
      calls.some(({ step, method }) => step >= index && method !== 'GET'),
    );
  }

  /** Returns how the first page opened, when the person is new. */
  async switchTo(name: string): Promise<Opened | undefined> {
    const known = this.byName.get(name);
    const person = known ?? (await this.create(name));
    this.acting = person;
    if (!known) await this.admit(person);
    return known && !this.unopened.delete(known) ? undefined : this.openFirstPage(person);
  }

  /** Lends one of the people by name, or else somebody who is that user for one call. No page is opened. */
  async asCaller<T>(
    as: Caller | undefined,
    use: (caller: Person, isUnverified: boolean) => Promise<T>,
  ): Promise<T> {
    const { app, settings } = this.state.environment;
    if (as === undefined || (typeof as === 'string' && as !== 'none')) {
      const person = as === undefined ? this.current : (this.byName.get(as) ?? (await this.summon(as)));
      return use(person, !this.acceptsUsers && isInjected(this.userOf(person)));
    }
    const guest = await this.create('guest');
    try {
      const file = signInFileOf(as);
      if (file !== undefined) await this.sessions.give(guest, file);
      else if (as !== 'none') await injectUser(guest, app.url, as, settings.userCookie);
      return await use(guest, !this.acceptsUsers && isInjected(as));
    } finally {
      guest.leave();
    }
  }

  /** A later page may say who is signed in, when the first did not. */
  async verifyUserLate(): Promise<void> {
    const { current } = this;
    if (this.unverified.has(current) && !current.isNavigating) await this.verifyUser(current);
  }

  /** Waits for short timers too, which may be holding a call back. */
  async settleAll(): Promise<void> {
    await Promise.all(
      Array.from(this.byName.values(), (person) =>
        person.read((page) => page.settle({ includeTimers: true }), null).catch(() => {}),
      ),
    );
  }

  async flushNoticesOfAll(): Promise<void> {
    await Promise.all(Array.from(this.byName.values(), (person) => person.flushNotices()));
  }

  async flushNoticesOfOthers(): Promise<void> {
    const others = [...this.byName.values()].filter((person) => person !== this.acting);
    await Promise.all(others.map((person) => person.flushNotices()));
  }

  /** Stops whatever is waiting on a page. */
  interrupt(): void {
    for (const person of this.byName.values()) person.interrupt();
  }

  leave(): void {
    for (const person of this.byName.values()) person.leave();
  }

  private async admit(person: Person): Promise<void> {
    this.byName.set(person.name, person);
    this.state.environment.signal.throwIfAborted();
    await this.prepare(person);
  }

  private async summon(name: string): Promise<Person> {
    const known = [...this.byName.keys(), ...Object.keys(this.state.setup.people ?? {})];
    if (!known.includes(name)) throw new InvalidInputError(describeStranger(name, known));
    const person = await this.create(name);
    this.unopened.add(person);
    await this.admit(person);
    return person;
  }

  private create(name: string): Promise<Person> {
    const { state } = this;
    const { setup, environment } = state;
    const { viewport, colorScheme, locale, timezone } = setup;
    return Person.create(environment.host, {
      name,
      get timeoutMs() {
        return state.timeoutMs;
      },
      device: { viewport, colorScheme, locale, timezone },
      blockSelector: environment.settings.blockSelector,
      coverage: environment.settings.coverage,
      skipsTimers: environment.trial?.skipsTimers,
      onNotice: (notice) => this.passOn(notice, name),
      watching: () => this.state.watches.forPage(name),
    });
  }

  private passOn(notice: Notice, person: string): void {
    const { events, observations, watches } = this.state;
    if (notice.kind === 'password') void events.emit({ type: 'password-seen', text: notice.text });
    else if (notice.kind === 'reached')
      void events.emit({ type: 'block-reached', pageId: notice.pageId ?? '', blockId: notice.blockId });
    else if (notice.kind === 'time-skipped') void events.emit({ type: 'time-skipped' });
    else if (notice.kind === 'sighting') watches.noteSighting(notice.key, person);
    else if (notice.kind === 'late-error') observations.markLate(notice.text, person);
    else if (notice.kind !== 'download-asked') observations.add(notice, person);
  }

  private userOf({ name }: Person): User | undefined {
    const { people = {}, user } = this.state.setup;
    const given = Object.hasOwn(people, name) ? people[name] : user;
    return given === undefined ? undefined : parseUser(given);
  }

  /** All that must be in place before a person's first page loads. */
  private async prepare(person: Person): Promise<void> {
    const { setup, environment, checkpoint, mocks, events } = this.state;
    if (environment.gate) await person.setGate(environment.gate);
    const calls = new CallLog(
      () => ({ step: this.state.observations.index, shownUrl: person.url }),
      this.keepsAnswers,
    );
    this.callLogs.set(person, calls);
    person.watchNetwork(calls);
    const builds = new PageBuilds(person, environment.app.url, environment.signal);
    this.pageBuilds.set(person, builds);
    person.watchNetwork(builds);
    const user = this.userOf(person);
    const file = signInFileOf(user);
    if (file !== undefined) await this.sessions.give(person, file);
    else if (user !== 'none')
      await injectUser(person, environment.app.url, user, environment.settings.userCookie);
    this.clockStart ??= Date.now();
    if (setup.now) await person.setClock(setup.now, this.clockStart);
    if (checkpoint && person.name === FIRST_PERSON)
      this.restoreCheckpoint = await startFromCheckpoint(checkpoint, person, mocks);
    await mocks.serve(person, setup.mocks ?? [], -1);
    await events.emit({ type: 'person-added', person });
  }

  private async openFirstPage(person: Person): Promise<Opened> {
    const { setup, environment, observations } = this.state;
    if (setup.pageId === undefined) return { busy: [] };
    if (isInjected(this.userOf(person))) this.unverified.add(person);
    const url = pageUrl(environment.app.url, setup.pageId, setup.urlQuery);
    const open = async (): Promise<Opened> => {
      const opened = await person.load(url);
      return (await this.pageBuilds.get(person)?.ensureBuilt()) ? { ...opened, busy: [] } : opened;
    };
    try {
      if (signInFileOf(this.userOf(person)) !== undefined)
        return await this.sessions.openSignedIn(person, this.callLogs.get(person) as CallLog, open);
      const opened = await open();
      await this.verifyUser(person);
      return opened;
    } finally {
      const message =
        'The journey names a user, but the page does not say who is signed in, so that was not checked.';
      if (this.unverified.has(person)) observations.add({ kind: 'user-unverified', message }, person.name);
    }
  }

  private async verifyUser(person: Person): Promise<void> {
    const shown = await readSignedInUser(person);
    if (shown === undefined) return;
    this.unverified.delete(person);
    const user = this.userOf(person);
    // Any other user who is not accepted ends the run, just below.
    this.acceptsUsers ||= user === undefined ? describeDefaultUser(shown) === undefined : user !== 'none';
    if (user === undefined) this.userNote = describeDefaultUser(shown);
    const message =
      user && assertUser(user, shown, () => mappedUserFields(this.state.environment.app.index()));
    if (message) this.state.observations.add({ kind: 'user-unverified', message }, person.name);
  }
}
