/** Makes a database hold a data set and nothing else. */
import type { CollectionInfo, Db, Document, IndexDescription, MongoBulkWriteError } from 'mongodb';
import { InvalidInputError } from '../base/errors.js';
import type { Path } from '../base/schema/problem.js';
import { sentence } from '../base/text/wording.js';
import { describeProblem } from '../base/yaml/source.js';
import type { DataSet } from './data-set.js';
import type { Driver } from './driver.js';
import { isPlain, listCollections, OWN_COLLECTION } from './mark.js';
import { revive } from './markers.js';

/** Above this many documents, a new collection is quicker than deleting them. */
const MOST_DELETED = 2000;

/** By collection, the ids of the connections that name it. */
export type Layout = Map<string, string[]>;

const stored = ({ ObjectId }: Driver, written: object[]): Document[] =>
  revive(written, (hex) => new ObjectId(hex)) as Document[];

const identified = new WeakMap<object, Document[]>();

/** Ids made within one second have no order across processes. Older ones put fixtures before what the app adds. */
function withIds(driver: Driver, written: object[]): Document[] {
  const { ObjectId } = driver;
  const aMinuteAgo = Math.floor(Date.now() / 1000) - 60;
  if (!identified.has(written))
    identified.set(
      written,
      stored(driver, written).map((document) => ({
        ...document,
        _id: document._id ?? new ObjectId(ObjectId.generate(aMinuteAgo)),
      })),
    );
  return identified.get(written) as Document[];
}

/** Keeps what it last made, so that a collection whose indexes are still right is only emptied. */
export class Loader {
  private readonly made = new Map<string, string>();

  constructor(private readonly driver: Driver) {}

  async load(db: Db, layout: Layout, set: DataSet): Promise<void> {
    const present = (await listCollections(db)).filter(
      ({ name }) => name !== OWN_COLLECTION && !name.startsWith('system.'),
    );
    const infoOf = (name: string): CollectionInfo | undefined => present.find((each) => each.name === name);
    const outcomes = await Promise.allSettled([
      ...present.filter(({ name }) => !layout.has(name)).map(({ name }) => db.dropCollection(name)),
      ...Array.from(layout, async ([name, ids]) => {
        await this.empty(db, name, infoOf(name), ids, set);
        for (const id of ids) await this.insert(db, name, id, set);
      }),
    ]);
    // Only now, so that nothing of this load is still on its way when the next begins.
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  private async empty(
    db: Db,
    name: string,
    info: CollectionInfo | undefined,
    ids: string[],
    set: DataSet,
  ): Promise<void> {
    const collection = db.collection(name);
    const wanted = ids.flatMap((id) =>
      stored(this.driver, set.indexes[id] ?? []).map((index, position) => ({
        index,
        path: ['indexes', id, position],
      })),
    );
    const state = async (): Promise<string> =>
      JSON.stringify([wanted.map(({ index }) => index), await collection.indexes()]);
    if (info && isPlain(info)) {
      const [now, held] = await Promise.all([state(), collection.estimatedDocumentCount()]);
      if (now === this.made.get(collection.namespace) && held <= MOST_DELETED) {
        await collection.deleteMany();
        return;
      }
    }
    if (info) await collection.drop();
    await db.createCollection(name);
    // Of two with one key, the later counts.
    for (const { index, path } of new Map(
      wanted.map((each) => [JSON.stringify(each.index.key), each]),
    ).values()) {
      // A time to live would delete old fixtures in the middle of a run.
      const { expireAfterSeconds: _ttl, v: _version, ns: _namespace, ...rest } = index;
      if (JSON.stringify(index.key) === '{"_id":1}') continue;
      await collection.createIndexes([rest as IndexDescription]).catch((error) => {
        throw this.blame(error, 'index', set, path);
      });
    }
    this.made.set(collection.namespace, await state());
  }

  private async insert(db: Db, name: string, id: string, set: DataSet): Promise<void> {
    const documents = withIds(this.driver, set.fixtures[id] ?? []);
    if (documents.length === 0) return;
    await db
      .collection(name)
      .insertMany(documents)
      .catch((error: MongoBulkWriteError) => {
        const [first] = [error.writeErrors ?? []].flat();
        throw first ? this.blame(error, 'document', set, ['fixtures', id, first.index]) : error;
      });
  }

  private blame(error: Error, what: string, set: DataSet, path: Path): Error {
    if (!(error instanceof this.driver.MongoServerError)) return error;
    const message = sentence(`MongoDB refused this ${what}: ${error.message}`);
    return new InvalidInputError(describeProblem({ message, at: set.placeOf(path) }));
  }
}
