import { tmpdir } from 'node:os';
import * as driver from 'mongodb';
import { Mongod, uriOf } from '../../dist/data/mongod.js';
import { mongodUnlessSkipped, NO_MONGOD } from '../../scripts/mongod.mjs';
import { test as base, expect } from './doors.js';

export { expect };

export const MONGOD = mongodUnlessSkipped();

export const test = base.extend({
  /** A server of this worker's own. `mongo.database()` gives a new database on it, with its `url`. */
  mongo: [
    async ({ nothing: _ }, use) => {
      const mongod = new Mongod(driver, MONGOD, tmpdir());
      const server = await mongod.ready;
      const client = new driver.MongoClient(uriOf(server));
      let made = 0;
      const database = (name = `db_${++made}`) => ({ db: client.db(name), name, url: uriOf(server, name) });
      await use({ database });
      await client.close();
      await mongod.stop();
    },
    { scope: 'worker' },
  ],
});

/** Call it at the top of a file or a describe block. */
export const skipWithoutMongod = () => test.skip(!MONGOD, `It needs MongoDB: ${NO_MONGOD}.`);

/** A config that has the given connections, each `id: properties`, and one page that reads the first. */
export function appWith(connections, more = {}) {
  const [first] = Object.keys(connections);
  return JSON.stringify({
    lowdefy: '4.0.0-rc.11',
    connections: Object.entries(connections).map(([id, properties]) => ({
      id,
      type: 'MongoDBCollection',
      properties: {
        databaseUri: { _secret: 'MONGODB_URI' },
        collection: 'loans',
        write: true,
        ...properties,
      },
    })),
    pages: [
      {
        id: 'page',
        type: 'Box',
        requests: [{ id: 'read', type: 'MongoDBFind', connectionId: first, properties: { query: {} } }],
      },
    ],
    ...more,
  });
}
