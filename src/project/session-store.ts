import { InvalidInputError, StepFailure } from '../base/errors.js';
import type { App } from '../dev-server/app-server.js';
import type { RunEnvironment, Session, SignIns } from '../runner/environment.js';
import { type SignedIn, type SignIn, signIn } from './sign-in.js';

/** The run that asks for a session. */
export interface Asker {
  environment: RunEnvironment;
  app: App;
  dataSet?: string;
  /** The same for all journeys of one suite, in which a sign-in that has failed is not tried again. */
  suite?: object;
  load(file: string): SignIn | string;
}

interface Entry {
  /** The journey as JSON, so that an edited one runs again. */
  version: string;
  suite?: object;
  session: Promise<SignedIn>;
}

/** The sessions of one project, in memory only. Journeys that ask at the same time share one sign-in. */
export class SessionStore {
  private readonly entries = new Map<string, Entry>();
  private readonly failed = new WeakSet<Entry>();

  for(asker: () => Asker): SignIns {
    return { sessionOf: (file, stale) => this.sessionOf(asker(), file, stale) };
  }

  private async sessionOf(asker: Asker, file: string, stale?: Session): ReturnType<SignIns['sessionOf']> {
    const { environment, app, dataSet, suite } = asker;
    const given = asker.load(file);
    if (typeof given === 'string') throw new InvalidInputError(given);
    const key = JSON.stringify([given.file.path, app.url, dataSet]);
    const version = JSON.stringify(given.loaded.journey);
    const share = (session: SignedIn, isNew: boolean): Awaited<ReturnType<SignIns['sessionOf']>> => {
      for (const secret of session.secrets) environment.secrets?.add(secret);
      return { session, isNew };
    };
    for (let entry = this.entries.get(key); entry?.version === version; entry = this.entries.get(key)) {
      if (this.failed.has(entry) && (!suite || entry.suite !== suite)) break;
      // A sign-in that had no verdict, as when its caller left, says nothing about ours.
      const session = await entry.session.catch((error) => {
        if (error instanceof StepFailure) throw error;
      });
      environment.signal.throwIfAborted();
      if (session && session !== stale) return share(session, false);
      if (this.entries.get(key) === entry) break;
    }
    const entry = { version, suite, session: signIn(given, environment, app) };
    this.entries.set(key, entry);
    entry.session.catch(() => this.failed.add(entry));
    return share(await entry.session, true);
  }
}
