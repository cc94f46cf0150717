import type { Collection } from 'mongodb';

/** Tells whether anybody else has read or written some collections, by MongoDB's own counts. */
export class UseMeter {
  private last = 0;
  /** What one reading adds to the counts, which differs between releases. */
  private ownShare?: number;

  constructor(private readonly collections: Collection[]) {}

  /** Forgets all use until now. */
  async reset(): Promise<void> {
    this.last = await this.read();
    if (this.ownShare !== undefined) return;
    const again = await this.read();
    this.ownShare = again - this.last;
    this.last = again;
  }

  /** Since the last call. Undefined when the server does not give its counts. */
  async wasUsed(): Promise<boolean | undefined> {
    const before = this.last;
    this.last = await this.read();
    const others = this.last - before - (this.ownShare ?? 0);
    return Number.isNaN(others) ? undefined : others > 0;
  }

  private async read(): Promise<number> {
    const pipeline = [{ $collStats: { latencyStats: {} } }];
    try {
      const shards = await Promise.all(this.collections.map((each) => each.aggregate(pipeline).toArray()));
      return shards
        .flat()
        .reduce((sum, { latencyStats: { reads, writes } }) => sum + reads.ops + writes.ops, 0);
    } catch {
      return Number.NaN;
    }
  }
}
