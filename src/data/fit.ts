/** Whether a data set, and a collection that a check names, fit the app's connections. */
import { suggest } from '../base/text/nearest.js';
import { listOf, quote, show } from '../base/text/wording.js';
import { describePosition, type FileProblem } from '../base/yaml/source.js';
import type { AppIndex } from '../lowdefy/config/app-index.js';
import {
  type Connection,
  type Connections,
  connectionsOf,
  databaseKey,
  hasKnownDatabase,
  pipelineTargets,
} from './connections.js';
import type { DataSet } from './data-set.js';
import { canonical } from './markers.js';

/** The connection, or why its database cannot be reached by this id. */
function findConnection({ mongo, all, gap }: Connections, id: string): Connection | string {
  const connection = mongo.find((each) => each.id === id);
  const other = all.find((each) => each.id === id);
  if (!connection && other)
    return `The connection ${quote(id)} is of type ${other.type}, not MongoDBCollection.`;
  if (!connection) {
    const near = suggest(
      id,
      mongo.map((each) => each.id),
      'Its MongoDB connections',
    );
    const caveat = gap ? ` that can be read: its config is computed at ${describePosition(gap)}` : '';
    return `The app has no connection ${quote(id)}${caveat}.${near}`;
  }
  const { label, databaseName: name } = connection;
  return name && !hasKnownDatabase(connection)
    ? `${label} computes its "databaseName" at ${describePosition(name.at)}, so its database is not known.`
    : connection;
}

function findProblems(set: DataSet, connections: Connections): FileProblem[] {
  const problems: FileProblem[] = [];
  const firstWithId = new Map<string, [id: string, position: number]>();
  for (const section of ['fixtures', 'indexes'] as const) {
    for (const id of Object.keys(set[section])) {
      const found = findConnection(connections, id);
      if (typeof found === 'string' || found.collection === undefined) {
        const message =
          typeof found === 'string'
            ? found
            : `${found.label} has no literal "collection", so there is no telling where its documents go.`;
        problems.push({ message, at: set.placeOf([section, id], true) });
        continue;
      }
      const collection = databaseKey(found) + found.collection;
      for (const [position, { _id }] of section === 'fixtures' ? (set.fixtures[id]?.entries() ?? []) : []) {
        if (_id === undefined) continue;
        const key = collection + JSON.stringify(canonical([_id]));
        const first = firstWithId.get(key);
        if (!first) firstWithId.set(key, [id, position]);
        else
          problems.push({
            message: `The _id ${show(_id, 60)} is repeated: it is already on line ${set.placeOf([section, ...first]).line}.`,
            at: set.placeOf([section, id, position, '_id']),
          });
      }
    }
  }
  return problems;
}

const judged = new WeakMap<DataSet, { index: AppIndex; problems: FileProblem[] }>();

/** All that is wrong with the set. Without the app's config, its connections are not checked. */
export function problemsOfSet(set: DataSet, index: AppIndex | undefined): FileProblem[] {
  if (!index || set.problems.length > 0) return set.problems;
  if (judged.get(set)?.index !== index)
    judged.set(set, { index, problems: findProblems(set, connectionsOf(index)) });
  return judged.get(set)?.problems ?? [];
}

export interface Located {
  /** One whose database holds the collection. */
  connection: Connection;
  /** Whether the config names the collection. If not, the app may still make it as it runs. */
  isDeclared: boolean;
}

/** Which database a check reads, or what is wrong with one of its keys. */
export function locateCollection(
  index: AppIndex,
  { collection, connectionId }: { collection: string; connectionId?: string },
): Located | { key: 'collection' | 'connectionId'; message: string } {
  const connections = connectionsOf(index);
  const named = connectionId === undefined ? undefined : findConnection(connections, connectionId);
  if (typeof named === 'string') return { key: 'connectionId', message: named };
  const candidates = connections.mongo.filter((each) => !named || databaseKey(each) === databaseKey(named));
  const namesOf = (each: Connection): string[] => [each.collection ?? [], each.changeLog ?? []].flat();
  const owners = candidates.filter((each) => namesOf(each).includes(collection));
  const isDeclared = owners.length > 0 || pipelineTargets(index.root).includes(collection);
  const possible = owners.length > 0 ? owners : candidates.filter((each) => isDeclared || !each.collection);
  const [connection] = possible;
  if (!connection) {
    const byId = candidates.find(({ id }) => id === collection)?.collection;
    const advice = byId
      ? ` That is the id of a connection, whose collection is ${quote(byId)}.`
      : suggest(collection, candidates.flatMap(namesOf), 'Collections');
    const whose = named ? `The database of ${quote(named.id)}` : 'The app';
    return { key: 'collection', message: `${whose} has no collection ${quote(collection)}.${advice}` };
  }
  if (new Set(possible.map(databaseKey)).size > 1)
    return {
      key: 'collection',
      message: `${quote(collection)} may be in several databases. Add "connectionId", one of: ${listOf(possible.map(({ id }) => id))}.`,
    };
  const reachable = connection.id ? findConnection(connections, connection.id) : connection;
  return typeof reachable === 'string'
    ? { key: 'collection', message: reachable }
    : { connection, isDeclared };
}
