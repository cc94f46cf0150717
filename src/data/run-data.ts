/** What a run can ask of its data set's database. No type of the driver is named, since it may not be installed. */
import type { Fields } from './data-set.js';

export interface Sought {
  collection: string;
  connectionId?: string;
  match: Fields;
}

export interface Found {
  total: number;
  /** The first of them in `_id` order, with each ObjectId as `{ _oid }`. */
  documents: Fields[];
  /** Set when the collection's name may be misspelt: why. */
  absence?: string;
  /** The app has not yet been seen to use this database. */
  isUnproven: boolean;
}

export interface NearMiss {
  /** How many documents the collection has. */
  held: number;
  /** The one that meets most of the conditions without matching, and those that it does not meet. */
  nearest?: { document: Fields; unmet: Fields[] };
}

export interface RunData {
  /** The app's secrets as they point at this database, for commands that the run starts. */
  readonly environment: Record<string, string>;
  /** Throws when the app has answered one of its MongoDB requests without using this database. */
  assertUsed(wasAnswered: (name: { pageId: string; request: string }) => boolean): Promise<void>;
  /** Does `work`, whose use of the database is then not taken for the app's. */
  apartFromApp<T>(work: () => Promise<T>): Promise<T>;
  find(sought: Sought, limit: number): Promise<Found>;
  nearMiss(sought: Sought): Promise<NearMiss>;
  /** A field of the query that no document has, with the name that it may be a slip for. */
  misspeltField(sought: Sought): Promise<{ field: string; meant: string } | undefined>;
}

/** How the process that started an app tells others about its database. */
export interface SharedData {
  /** The app's. */
  url: string;
  throwAway?: { host: string; replicaSet: string };
  /** Why the app could not be started on a database for data sets. */
  refusal?: string;
}
