/** One run at a time in a database that several processes may name. The turn is a document there, timed by its clock. */
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Db } from 'mongodb';
import { CannotRunError } from '../base/errors.js';
import { ownCollection } from './mark.js';

/** The turn of a process that was killed passes on after this long. */
const LASTS_MS = 20_000;
const RENEW_EVERY_MS = 2000;
const LOOK_EVERY_MS = 50;
const LONGEST_WAIT_MINUTES = 15;
const DUPLICATE_KEY = 11000;

/** Aborts the controller when the turn is lost. */
export async function withTurn<T>(db: Db, controller: AbortController, work: () => Promise<T>): Promise<T> {
  const turns = ownCollection(db);
  const mine = { _id: 'turn', holder: randomUUID() };
  const stampIt = { $set: { holder: mine.holder }, $currentDate: { renewedAt: true as const } };
  const isOver = { $expr: { $lt: [{ $add: ['$renewedAt', LASTS_MS] }, '$$NOW'] } };
  const take = async (): Promise<boolean> => {
    try {
      await turns.updateOne(mine, stampIt, { upsert: true });
      return true;
    } catch (error) {
      if ((error as { code?: unknown }).code !== DUPLICATE_KEY) throw error;
      return (await turns.updateOne({ _id: 'turn', ...isOver }, stampIt)).matchedCount > 0;
    }
  };
  const deadline = performance.now() + LONGEST_WAIT_MINUTES * 60_000;
  while (!(await take())) {
    if (performance.now() > deadline)
      throw new CannotRunError(
        `Other commands have used the database of --data-url for ${LONGEST_WAIT_MINUTES} minutes. Give each its own.`,
      );
    await sleep(LOOK_EVERY_MS);
    controller.signal.throwIfAborted();
  }
  const lose = (): void =>
    controller.abort(
      new CannotRunError('The journey lost its turn at the database, so there is no verdict. Run it again.'),
    );
  const renewing = setInterval(
    () => turns.updateOne(mine, stampIt).then(({ matchedCount }) => matchedCount > 0 || lose(), lose),
    RENEW_EVERY_MS,
  );
  try {
    return await work();
  } finally {
    clearInterval(renewing);
    // If this fails, the turn passes on by itself.
    await turns.deleteOne(mine).catch(() => {});
  }
}
