/** Points each of the app's MongoDB connections at the data set's database, or refuses to run. */
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { CannotRunError } from '../base/errors.js';
import { quote } from '../base/text/wording.js';
import { describePosition, type Position } from '../base/yaml/source.js';
import type { Connection, Connections } from './connections.js';
import { type Address, describeAddress, isSystemDatabase, parseAddress } from './data-url.js';

export const variableOf = (secret: string): string => `LOWDEFY_SECRET_${secret}`;

/** `given` is the database of `--data-url`. Without it, the whole of a throw-away server is there to use. */
export function assertPointable(connections: Connections, given: Address | undefined): void {
  const { mongo, pipelineDatabases, gap } = connections;
  const refuse = (what: string, at: Position, advice: string): never => {
    throw new CannotRunError(
      `${what} at ${describePosition(at)}, so the app might write to a database that is not the data set's. ${advice}`,
    );
  };
  if (gap) refuse("The app's connections cannot all be read", gap, 'Write them as plain YAML.');
  for (const { text, at } of pipelineDatabases)
    if (given && text !== given.database)
      refuse(
        'A pipeline writes to another "db"',
        at,
        'Leave out --url and --data-url, to use a throw-away server.',
      );
  for (const { label, uri, databaseName: name } of mongo) {
    const useSecret = 'Write databaseUri: { _secret: MONGODB_URI }.';
    if (uri.text !== undefined) {
      const address = parseAddress(uri.text);
      const reached = address && { ...address, database: name?.text ?? address.database };
      if (!given || !isDeepStrictEqual(reached, given))
        refuse(`${label} has a literal "databaseUri"`, uri.at, useSecret);
    } else if (uri.secret === undefined) refuse(`${label} computes its "databaseUri"`, uri.at, useSecret);
    if (!name || name.secret !== undefined) continue;
    const has =
      name.text === undefined ? 'computes its "databaseName"' : `has the "databaseName" ${quote(name.text)}`;
    if (given && name.text !== given.database)
      refuse(`${label} ${has}`, name.at, `--data-url names the ${describeAddress(given)}.`);
    if (isSystemDatabase(name.text ?? '')) refuse(`${label} ${has}`, name.at, "That is MongoDB's own.");
  }
}

/** On a throw-away server, each secret stands for a database of its own. A name has at most 63 bytes. */
export const databaseOfSecret = (secret: string): string =>
  `journeys_${createHash('sha256').update(secret).digest('hex').slice(0, 8)}`;

export interface Naming {
  /** What a secret that holds a database's name, or its address, is set to. */
  database(secret: string): string;
  uri(secret: string): string;
}

export const databaseOf = ({ uri, databaseName }: Connection, naming: Naming): string =>
  databaseName?.text ?? naming.database(databaseName?.secret ?? uri.secret ?? '');

/** The variables from which Lowdefy reads the secrets that the connections name. */
export function secretVariables(connections: Connection[], naming: Naming): Record<string, string> {
  const variables: Record<string, string> = {};
  for (const { uri, databaseName } of connections) {
    if (uri.secret) variables[variableOf(uri.secret)] = naming.uri(uri.secret);
    if (databaseName?.secret)
      variables[variableOf(databaseName.secret)] = naming.database(databaseName.secret);
  }
  return variables;
}
