import type { Collection, Db, Document } from 'mongodb';
import { CannotRunError, InvalidInputError } from '../base/errors.js';
import { describeProblems } from '../base/schema/validate.js';
import { nearest, suggest } from '../base/text/nearest.js';
import { messageOf, quote, sentence } from '../base/text/wording.js';
import { isRecord } from '../base/values/plain.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import type { Connection } from './connections.js';
import type { Fields } from './data-set.js';
import type { Driver } from './driver.js';
import { type Located, locateCollection } from './fit.js';
import { listCollections } from './mark.js';
import { markerProblems, revive } from './markers.js';
import { allOf, conditionsOf } from './query.js';
import type { Found, NearMiss, RunData, Sought } from './run-data.js';
import type { Unproven } from './unproven.js';

/** How many documents are looked at to explain a miss. */
const MOST_COMPARED = 5000;
const BAD_QUERY = ['BadValue', 'FailedToParse', 'TypeMismatch'];

function pathsIn(value: unknown, prefix = ''): string[] {
  if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, prefix));
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([key, child]) => [
    prefix + key,
    ...pathsIn(child, `${prefix}${key}.`),
  ]);
}

/** Reads the database of one run. */
export class Reader implements RunData {
  constructor(
    readonly environment: Record<string, string>,
    private readonly driver: Driver,
    private readonly index: AppIndex,
    private readonly databaseOf: (connection: Connection) => Db,
    private readonly unproven: Unproven,
  ) {}

  readonly assertUsed: RunData['assertUsed'] = (wasAnswered) => this.unproven.assertUsed(wasAnswered);

  readonly apartFromApp: RunData['apartFromApp'] = (work) => this.unproven.apartFromApp(work);

  find(sought: Sought, limit: number): Promise<Found> {
    return this.reading(sought, async (collection, { connection, isDeclared }) => {
      const query = this.stored(allOf(conditionsOf(sought.match)));
      const first = await collection
        .find(query)
        .sort({ _id: 1 })
        .limit(limit + 1)
        .toArray();
      return {
        total: first.length > limit ? await collection.countDocuments(query) : first.length,
        documents: first.slice(0, limit).map((document) => this.plain(document) as Fields),
        absence: isDeclared
          ? undefined
          : await this.describeAbsence(this.databaseOf(connection), sought.collection),
        isUnproven: this.unproven.has(connection),
      };
    });
  }

  nearMiss(sought: Sought): Promise<NearMiss> {
    return this.reading(sought, async (collection) => {
      const conditions = conditionsOf(sought.match);
      const idsOf = async (query: Fields): Promise<unknown[]> => {
        const found = collection.find(this.stored(query), { projection: { _id: 1 }, limit: MOST_COMPARED });
        return (await found.sort({ $natural: -1 }).toArray()).map(({ _id }) => _id);
      };
      const keyOf = (id: unknown): string => JSON.stringify(this.plain(id));
      const met = await Promise.all(conditions.map(idsOf));
      const keys = met.map((ids) => new Set(ids.map(keyOf)));
      // Newest first, so that of two as near, it is the one that the journey wrote.
      const [best] = [...(await idsOf({})), ...met.flat()]
        .map((id) => ({ id, unmet: conditions.filter((_, at) => !keys[at]?.has(keyOf(id))) }))
        .filter(({ unmet }) => unmet.length > 0)
        .sort((one, other) => one.unmet.length - other.unmet.length);
      const document = best && (await collection.findOne({ _id: { $eq: best.id } } as Document));
      return {
        held: await collection.countDocuments(),
        nearest:
          best && document ? { document: this.plain(document) as Fields, unmet: best.unmet } : undefined,
      };
    });
  }

  misspeltField(sought: Sought): ReturnType<RunData['misspeltField']> {
    return this.reading(sought, async (collection) => {
      for (const field of conditionsOf(sought.match).flatMap(Object.keys)) {
        if (field.startsWith('$') || (await collection.findOne({ [field]: { $exists: true } }))) continue;
        const known = pathsIn(this.plain(await collection.find().limit(100).toArray()));
        // A field that only lengthens another, as "closedAt" does "closed", is no slip.
        const meant = nearest(field, known).find((name) => Math.abs(name.length - field.length) < 2);
        if (meant) return { field, meant };
      }
      return undefined;
    });
  }

  private async reading<T>(
    sought: Sought,
    read: (collection: Collection, about: Located) => Promise<T>,
  ): Promise<T> {
    const located = locateCollection(this.index, sought);
    if ('message' in located) throw new InvalidInputError(located.message);
    // A value that was remembered on the way has not been checked yet.
    const faults = markerProblems(sought.match);
    if (faults.length > 0) throw new InvalidInputError(describeProblems(faults));
    const db = this.databaseOf(located.connection);
    try {
      return await this.apartFromApp(() => read(db.collection(sought.collection), located));
    } catch (error) {
      const isOurs =
        error instanceof this.driver.MongoServerError && BAD_QUERY.includes(error.codeName ?? '');
      if (isOurs) throw new InvalidInputError(sentence(`MongoDB refused "match": ${messageOf(error)}`));
      throw new CannotRunError(
        sentence(`The database could not be read, so there is no verdict: ${messageOf(error)}`),
      );
    }
  }

  private async describeAbsence(db: Db, name: string): Promise<string | undefined> {
    const names = (await listCollections(db)).map((each) => each.name);
    return names.includes(name)
      ? undefined
      : `the app's config names no collection ${quote(name)}, and the app has made none.${suggest(name, names)}`;
  }

  private stored(query: Fields): Document {
    return revive(query, (hex) => new this.driver.ObjectId(hex)) as Document;
  }

  private plain(value: unknown): unknown {
    const { ObjectId, Decimal128 } = this.driver;
    if (value instanceof ObjectId) return { _oid: value.toHexString() };
    if (value instanceof Decimal128) return Number(value.toString());
    if (Array.isArray(value)) return value.map((item) => this.plain(item));
    if (!isRecord(value) || value instanceof Date) return value;
    if ('_bsontype' in value) return String(value);
    return Object.fromEntries(Object.entries(value).map(([key, child]) => [key, this.plain(child)]));
  }
}
