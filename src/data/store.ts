/** The database behind a project's data sets: a throw-away server, or the one of `--data-url`. */
import { randomUUID } from 'node:crypto';
import type { Db, MongoClient } from 'mongodb';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { firstLine, messageOf, sentence } from '../base/text/wording.js';
import { type Connection, hasKnownDatabase } from './connections.js';
import type { DataSet } from './data-set.js';
import { type Address, describeAddress, isSystemDatabase } from './data-url.js';
import type { Driver } from './driver.js';
import { type Layout, Loader } from './load.js';
import { claimDatabase, ownCollection } from './mark.js';
import { type ThrowAway, uriOf } from './mongod.js';
import { databaseOf, databaseOfSecret, type Naming } from './pointing.js';
import { withTurn } from './turn.js';

export type Place = { url: string; address: Address } | { throwAway: ThrowAway };

const LONGEST_CONNECTING_MS = 10_000;

export class Store {
  readonly naming: Naming;
  private readonly loader: Loader;
  private connected?: MongoClient;
  private loadId?: string;

  constructor(
    readonly driver: Driver,
    private readonly place: Place,
  ) {
    this.loader = new Loader(driver);
    this.naming =
      'url' in place
        ? { database: () => place.address.database, uri: () => place.url }
        : { database: databaseOfSecret, uri: (secret) => uriOf(place.throwAway, databaseOfSecret(secret)) };
  }

  readonly databaseOf = (connection: Connection): Db => this.client.db(databaseOf(connection, this.naming));

  /** Returns only when what is there may be erased. */
  async claim(): Promise<void> {
    const { place } = this;
    if ('url' in place)
      await this.explaining(() => claimDatabase(this.client.db(place.address.database), place.address));
  }

  /** Keeps other processes out until `work` is done. */
  inTurn(controller: AbortController, work: () => Promise<void>): Promise<void> {
    const { place } = this;
    return this.explaining(
      () => ('url' in place ? withTurn(this.client.db(place.address.database), controller, work) : work()),
      controller.signal,
    );
  }

  /** Loads the set afresh. Returns what `lastLoad` gives until the next load. */
  async loadSet(set: DataSet, connections: Connection[]): Promise<string> {
    // Asked again, since the wait for the app or the turn may have been long.
    await this.claim();
    const id = randomUUID();
    this.loadId = id;
    await this.own()?.updateOne({ _id: 'load' }, { $set: { id } }, { upsert: true });
    await this.load(set, connections);
    return id;
  }

  /** By any process. */
  async lastLoad(): Promise<string | undefined> {
    const own = this.own();
    return own ? (await own.findOne({ _id: 'load' }))?.id : this.loadId;
  }

  async close(): Promise<void> {
    await this.connected?.close();
  }

  private get client(): MongoClient {
    const { place, driver } = this;
    this.connected ??= new driver.MongoClient('url' in place ? place.url : uriOf(place.throwAway), {
      serverSelectionTimeoutMS: LONGEST_CONNECTING_MS,
      // A secondary may not have the mark, or the app's last write, yet.
      readPreference: 'primary',
    });
    return this.connected;
  }

  /** Only a database that other processes may name has one. */
  private own(): ReturnType<typeof ownCollection> | undefined {
    return 'url' in this.place ? ownCollection(this.client.db(this.place.address.database)) : undefined;
  }

  private async load(set: DataSet, connections: Connection[]): Promise<void> {
    const layouts = new Map<string, Layout>((await this.ownDatabases()).map((name) => [name, new Map()]));
    for (const connection of connections) {
      const { id, collection } = connection;
      if (collection === undefined || !hasKnownDatabase(connection)) continue;
      const database = databaseOf(connection, this.naming);
      if ('url' in this.place && !layouts.has(database)) throw new Error(`${database} was not claimed.`);
      const layout: Layout = layouts.get(database) ?? new Map();
      layouts.set(database, layout.set(collection, [...(layout.get(collection) ?? []), id]));
    }
    for (const [name, layout] of layouts) await this.loader.load(this.client.db(name), layout, set);
  }

  private async ownDatabases(): Promise<string[]> {
    if ('url' in this.place) return [this.place.address.database];
    const { databases } = await this.client.db().admin().listDatabases({ nameOnly: true });
    return databases.map(({ name }) => name).filter((name) => !isSystemDatabase(name));
  }

  private async explaining(work: () => Promise<void>, signal?: AbortSignal): Promise<void> {
    try {
      await work();
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof CannotRunError || error instanceof InvalidInputError) throw error;
      const which = 'url' in this.place ? describeAddress(this.place.address) : 'throw-away database';
      throw new CannotRunError(sentence(`The ${which} could not be used: ${firstLine(messageOf(error))}`));
    }
  }
}
