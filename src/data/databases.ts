/** Gives one project's journeys their data: picks the database, points the app at it, loads it and checks the app. */
import { withAbort } from '../base/abort.js';
import { CannotRunError, OutdatedError } from '../base/errors.js';
import { listOf } from '../base/text/wording.js';
import type { App } from '../dev-server/app-server.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { UserCookie } from '../lowdefy/user.js';
import { connectionsOf } from './connections.js';
import type { DataSet } from './data-set.js';
import { readDataUrl } from './data-url.js';
import { loadDriver } from './driver.js';
import { EnvFiles } from './env-file.js';
import { findMongod, Mongod } from './mongod.js';
import { assertPointable, secretVariables } from './pointing.js';
import { type Asking, checkApp } from './proof.js';
import { Reader } from './reader.js';
import type { RunData, SharedData } from './run-data.js';
import { type Place, Store } from './store.js';

export interface DataSettings {
  url?: string;
  dataUrl?: string;
  mongod?: string;
  appDirectory?: string;
  refResolver?: string;
  userCookie: UserCookie;
  sharedData?: SharedData;
}

/** A database that is ready for data sets. */
export interface Pointed {
  /** For the app, when we start it. */
  environment: Record<string, string>;
  /** What other processes need to use the same one. */
  throwAway?: SharedData['throwAway'];
  /**
   * Runs `work` on the set, freshly loaded; or on `kept`, as its run left it, if no set has been loaded since.
   * Its signal also ends the run when the database can no longer be trusted.
   */
  use(
    set: DataSet,
    app: App,
    signal: AbortSignal,
    work: (data: RunData, signal: AbortSignal) => Promise<void>,
    kept?: RunData,
  ): Promise<void>;
}

function assertNotFound(source: App['source'] | undefined): void {
  if (source === 'found')
    throw new CannotRunError(
      'A dev server that we did not start is running for this folder, and it uses its own database. Stop it, so that a journey with data can start one on a throw-away database. Or pass --url with --data-url.',
    );
}

export class Databases {
  private readonly stores = new Map<string, Store>();
  private readonly loads = new WeakMap<RunData, string>();
  private mongod?: Mongod;

  constructor(private readonly directory: string) {}

  /**
   * Every refusal that needs no app comes here. `source` is that of the app, if one is running.
   * Undefined when the app uses no MongoDB, so that a data set only gives users.
   */
  async point(index: AppIndex, settings: DataSettings, source?: App['source']): Promise<Pointed | undefined> {
    const { url, dataUrl, refResolver } = settings;
    const shared = settings.sharedData?.url === url ? settings.sharedData : undefined;
    if (shared?.refusal) throw new CannotRunError(shared.refusal);
    const connections = connectionsOf(index);
    const given = dataUrl === undefined ? undefined : { url: dataUrl, address: readDataUrl(dataUrl) };
    assertPointable(refResolver ? { ...connections, gap: index.root.at } : connections, given?.address);
    const { mongo } = connections;
    if (mongo.length === 0) return undefined;
    assertNotFound(source);
    if (url && !given && !shared?.throwAway)
      throw new CannotRunError(
        `A journey with data would write to whichever database the app at ${url} uses. Start that app on an empty database and name it with --data-url, or leave out --url.`,
      );
    const place: Place = given ?? { throwAway: shared?.throwAway ?? (await this.throwAway(settings)) };
    const store = this.storeAt(place);
    await store.claim();

    const variables = secretVariables(mongo, store.naming);
    const envFiles = new EnvFiles([this.directory, settings.appDirectory ?? this.directory]);
    const isOurApp = !url || shared !== undefined;
    const rivals = isOurApp ? envFiles.rivalsOf(variables) : [];
    const advice = isOurApp
      ? `Something replaces ${listOf(Object.keys(variables))} after we set it: look at the dev command${rivals.length > 0 ? ' and .env' : ''}.`
      : '--data-url must name the database that the app was started on.';
    return {
      // Lowdefy's dev server lets an edited .env win over its environment, so an edit must start it again.
      environment: { ...variables, LOWDEFY_JOURNEYS_ENV_FILE: envFiles.version() },
      throwAway: 'throwAway' in place ? place.throwAway : undefined,
      use: (set, app, outer, work, kept) =>
        withAbort(outer, (controller) => {
          assertNotFound(app.source);
          const { signal } = controller;
          const onEdit = (): void =>
            controller.abort(
              new CannotRunError(
                '.env changed during the journey, which may give the app another database. Run it again.',
              ),
            );
          return envFiles.watching(onEdit, () =>
            store.inTurn(controller, async () => {
              if (kept && this.loads.get(kept) === (await store.lastLoad())) return work(kept, signal);
              if (kept) throw new OutdatedError('another journey has loaded a data set in place of its own');
              const load = await store.loadSet(set, mongo);
              const collectionOf: Asking['collectionOf'] = (each) =>
                store.databaseOf(each).collection(each.collection ?? '');
              const asking = {
                appUrl: app.url,
                index,
                userCookie: settings.userCookie,
                signal,
                collectionOf,
                advice,
              };
              const unproven = await checkApp(mongo, asking, rivals);
              const data = new Reader(variables, store.driver, index, store.databaseOf, unproven);
              this.loads.set(data, load);
              await work(data, signal);
            }),
          );
        }),
    };
  }

  async close(): Promise<void> {
    await Promise.allSettled(Array.from(this.stores.values(), (store) => store.close()));
    await this.mongod?.stop();
  }

  private throwAway({ mongod }: DataSettings): Mongod['ready'] {
    if (!this.mongod || this.mongod.hasEnded)
      this.mongod = new Mongod(loadDriver(this.directory), findMongod(mongod), this.directory);
    return this.mongod.ready;
  }

  private storeAt(place: Place): Store {
    const key = JSON.stringify(place);
    if (!this.stores.has(key)) this.stores.set(key, new Store(loadDriver(this.directory), place));
    return this.stores.get(key) as Store;
  }
}
