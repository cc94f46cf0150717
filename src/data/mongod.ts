/** A throw-away MongoDB server on loopback. It is a replica set of one, which transactions and change streams need. */
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import which from 'which';
import { CannotRunError } from '../base/errors.js';
import { clip, messageOf, quote } from '../base/text/wording.js';
import { claimPort } from '../dev-server/ports.js';
import { Supervised } from '../dev-server/supervised.js';
import type { Driver } from './driver.js';

const KEEPER = fileURLToPath(new URL('./mongod-keeper.js', import.meta.url));
const LONGEST_START_MS = 60_000;
const LOOK_EVERY_MS = 25;
const SMALL_AND_QUIET = [
  '--quiet',
  '--oplogSize=100',
  '--wiredTigerCacheSizeGB=0.5',
  '--setParameter=diagnosticDataCollectionEnabled=false',
  // The files of a dropped collection would otherwise be kept for five minutes.
  '--setParameter=minSnapshotHistoryWindowInSeconds=5',
  ...(process.platform === 'win32' ? [] : ['--nounixsocket']),
];

/** The driver refuses a server whose set has another name, so one that took over the port is never written to. */
export interface ThrowAway {
  host: string;
  replicaSet: string;
}

export const uriOf = ({ host, replicaSet }: ThrowAway, database = ''): string =>
  `mongodb://${host}/${database}?replicaSet=${replicaSet}`;

export function findMongod(given: string | undefined): string {
  const path = which.sync(given ?? 'mongod', { nothrow: true });
  if (path) return path;
  throw new CannotRunError(
    given
      ? `--mongod names ${quote(given)}, which is not a program.`
      : 'A data set needs mongod, and there is none on PATH. Install MongoDB, or name the program with --mongod, or an empty database with --data-url.',
  );
}

async function becomePrimary({ MongoClient }: Driver, server: ThrowAway, running: Supervised): Promise<void> {
  const { host, replicaSet } = server;
  const deadline = performance.now() + LONGEST_START_MS;
  const until = async (holds: () => boolean | Promise<boolean>): Promise<void> => {
    while (!(await holds())) {
      if (running.exitCode !== undefined) throw new Error(`it ended with code ${running.exitCode}`);
      if (performance.now() > deadline)
        throw new Error(`it was not ready within ${LONGEST_START_MS / 1000} s`);
      await sleep(LOOK_EVERY_MS);
    }
  };
  // Its own word that it has the port comes first, since what answers there before may be another server.
  await until(() => running.lines.some((line) => /waiting for connections/i.test(line)));
  const client = new MongoClient(`mongodb://${host}`, { directConnection: true });
  try {
    const admin = client.db('admin');
    const members = [{ _id: 0, host }];
    await admin.command({
      replSetInitiate: { _id: replicaSet, members, writeConcernMajorityJournalDefault: false },
    });
    await until(async () => (await admin.command({ hello: 1 })).isWritablePrimary);
  } finally {
    await client.close();
  }
}

export class Mongod {
  readonly ready: Promise<ThrowAway>;
  private running?: Supervised;
  private isStopped = false;

  constructor(driver: Driver, program: string, directory: string) {
    this.ready = this.start(driver, program, directory);
  }

  get hasEnded(): boolean {
    return this.running?.exitCode !== undefined;
  }

  async stop(): Promise<void> {
    this.isStopped = true;
    await this.running?.stop();
  }

  private async start(driver: Driver, program: string, directory: string): Promise<ThrowAway> {
    const port = await claimPort();
    if (this.isStopped) throw new CannotRunError('The runner has been closed.');
    const server = { host: `127.0.0.1:${port}`, replicaSet: `journeys-${randomBytes(6).toString('hex')}` };
    const flags = [
      '--bind_ip=127.0.0.1',
      `--port=${port}`,
      `--replSet=${server.replicaSet}`,
      ...SMALL_AND_QUIET,
    ];
    const running = new Supervised(`"${process.execPath}"`, [KEEPER, program, ...flags], directory, {});
    this.running = running;
    try {
      await becomePrimary(driver, server, running);
      return server;
    } catch (error) {
      await running.stop();
      // It logs JSON, in which "I" marks what is only information.
      const said = running.lines.filter((line) => !/"s":"I"/.test(line)).slice(-5);
      const lines = [
        `${program} did not start: ${messageOf(error)}.`,
        ...said.map((line) => clip(line, 400)),
      ];
      throw new CannotRunError(lines.join('\n'));
    }
  }
}
