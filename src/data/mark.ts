/** The mark by which a database of `--data-url` is known to hold nothing but data sets. */
import { isDeepStrictEqual } from 'node:util';
import type { Collection, CollectionInfo, Db, Document } from 'mongodb';
import { CannotRunError } from '../base/errors.js';
import { quote } from '../base/text/wording.js';
import { type Address, describeAddress } from './data-url.js';

export const OWN_COLLECTION = '_lowdefy_journeys';
const NOTE = 'lowdefy-journeys empties this database before each journey. Drop this collection to stop that.';

export const ownCollection = (db: Db): Collection<Document & { _id: string }> =>
  db.collection(OWN_COLLECTION);

export const listCollections = (db: Db, filter = {}): Promise<CollectionInfo[]> =>
  db.listCollections(filter, { nameOnly: false }).toArray();

/** Neither a view nor capped, and with no validator or collation. */
export const isPlain = ({ type, options = {} }: CollectionInfo): boolean =>
  type === 'collection' && Object.keys(options).length === 0;

/** A copy of the mark has another address, or lies in a collection with another UUID. */
async function identityOf(db: Db, address: Address): Promise<object> {
  const [own] = await listCollections(db, { name: OWN_COLLECTION });
  return { ...address, uuid: own?.info?.uuid?.toString('hex') ?? null };
}

/** Whether there is a mark. Throws when it was left somewhere else. */
async function isMarked(db: Db, address: Address): Promise<boolean> {
  const mark = await ownCollection(db).findOne({ _id: 'mark' });
  if (!mark) return false;
  if (isDeepStrictEqual(mark.leftIn, await identityOf(db, address))) return true;
  throw new CannotRunError(
    `The ${describeAddress(address)} bears a mark that was copied or restored into it, or left under another address, so nothing in it was touched. Name an empty database with --data-url.`,
  );
}

async function firstCollectionInUse(db: Db): Promise<string | undefined> {
  for (const info of await listCollections(db)) {
    const collection = db.collection(info.name);
    const isUsed =
      !isPlain(info) ||
      (await collection.findOne({}, { projection: { _id: 1 } })) !== null ||
      (await collection.indexes()).length > 1;
    if (isUsed) return info.name;
  }
  return undefined;
}

/** Returns only when the database may be emptied. One that is empty gets the mark. */
export async function claimDatabase(db: Db, address: Address): Promise<void> {
  if (await isMarked(db, address)) return;
  const inUse = await firstCollectionInUse(db);
  // Another command may have marked and filled it meanwhile.
  if (await isMarked(db, address)) return;
  if (inUse !== undefined)
    throw new CannotRunError(
      `The ${describeAddress(address)} is not empty (it has ${quote(inUse)}) and does not bear our mark, so nothing in it was touched. A data set erases its database: name an empty one with --data-url.`,
    );
  await db.createCollection(OWN_COLLECTION).catch((error) => {
    if (error.codeName !== 'NamespaceExists') throw error;
  });
  const mark = { note: NOTE, leftIn: await identityOf(db, address) };
  await ownCollection(db).updateOne({ _id: 'mark' }, { $setOnInsert: mark }, { upsert: true });
}
